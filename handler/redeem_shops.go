package handler

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/seckill/seckill/model"
)

const allShops = "all"

func encodeRedeemShops(out *jsontext.Encoder, shops model.RedeemShops) error {
	if shops.All {
		return out.WriteToken(jsontext.String(allShops))
	}
	return json.MarshalEncode(out, shops.IDs)
}

func decodeRedeemShops(in *jsontext.Decoder, shops *model.RedeemShops) error {
	*shops = model.RedeemShops{}
	if in.PeekKind() != jsontext.KindBeginArray {
		if text, err := scalar(in); err != nil || text != allShops {
			return errors.New(`must be a list of shop IDs, or "all"`)
		}
		shops.All = true
		return nil
	}
	if err := json.UnmarshalDecode(in, &shops.IDs); err != nil {
		return err
	}
	shops.IDs = slices.Compact(slices.Sorted(slices.Values(shops.IDs)))
	if len(shops.IDs) > model.MaxRedeemShops || slices.Contains(shops.IDs, 0) {
		return fmt.Errorf("must list at most %d shop IDs, each above 0", model.MaxRedeemShops)
	}
	return nil
}
