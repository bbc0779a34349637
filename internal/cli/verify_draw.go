package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/seckill/seckill/model"
)

const (
	drawFetchTimeout = 30 * time.Second
	maxDrawAnswer    = 4 << 20 // a page of tickets is a tenth of this
)

// drawCheck is an outsider's check of a draw: where it is, and what they noted before it was made.
type drawCheck struct {
	url, seedHash, ticket string
}

func (c drawCheck) run(ctx context.Context, out io.Writer) error {
	address, err := drawAddress(c.url)
	if err != nil {
		return err
	}
	var own model.Ticket
	if c.ticket != "" {
		if err := own.UnmarshalText([]byte(c.ticket)); err != nil {
			return fmt.Errorf("--ticket: %w", err)
		}
	}
	result, tickets, err := fetchDraw(ctx, address)
	if err != nil {
		return err
	}
	if c.seedHash != "" && !strings.EqualFold(strings.TrimSpace(c.seedHash), result.SeedHash) {
		return fmt.Errorf("the draw is not sound: its seed hash is now %q", result.SeedHash)
	}
	if err := model.CheckDraw(result, tickets); err != nil {
		return fmt.Errorf("the draw is not sound: %w", err)
	}
	rank := slices.Index(tickets, own) + 1
	if c.ticket != "" && rank == 0 {
		return errors.New("the ticket is not in the draw")
	}
	fmt.Fprintf(out, "The order of all %d tickets follows from them and from the seed with hash %s.\n", result.Tickets, result.SeedHash)
	fmt.Fprintf(out, "The first %d won. The site says that it has made %d orders, from a stock of %d.\n", *result.Winners, result.Served, result.TotalStock)
	if result.EndTime.Before(result.AnnouncedEndTime) {
		fmt.Fprintf(out, "Staff closed the draw at %s, though it was to run until %s.\n", result.EndTime.Format(time.RFC3339), result.AnnouncedEndTime.Format(time.RFC3339))
	}
	if c.ticket != "" {
		fmt.Fprintf(out, "The ticket has rank %d.\n", rank)
	}
	return nil
}

// drawAddress takes the URL of a draw, or of its voucher.
func drawAddress(text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("--draw: must be a URL like https://shop.example/voucher/12/draw")
	}
	u.Path, u.RawQuery, u.Fragment = strings.TrimSuffix(path.Clean("/"+u.Path), "/draw")+"/draw", "", ""
	return u.String(), nil
}

func fetchDraw(ctx context.Context, address string) (result model.DrawResult, tickets []model.Ticket, err error) {
	if result, err = fetchData[model.DrawResult](ctx, address); err != nil {
		return result, nil, err
	}
	if result.Pages == nil || result.Winners == nil {
		return result, nil, fmt.Errorf("the draw is not made yet: it closes at %s. Note its seed hash, %q", result.EndTime.Format(time.RFC3339), result.SeedHash)
	}
	for page := range *result.Pages {
		more, err := fetchData[[]model.Ticket](ctx, fmt.Sprintf("%s/tickets?page=%d", address, page+1))
		if err != nil || len(more) == 0 {
			return result, tickets, err
		}
		tickets = append(tickets, more...)
	}
	return result, tickets, nil
}

func fetchData[Data any](ctx context.Context, address string) (data Data, err error) {
	ctx, cancel := context.WithTimeout(ctx, drawFetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return data, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return data, err
	}
	defer response.Body.Close()
	var answer struct {
		Success  bool
		Data     Data
		ErrorMsg string
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDrawAnswer)).Decode(&answer); err != nil {
		return data, fmt.Errorf("%s answered %s, and not with a draw: %w", address, response.Status, err)
	}
	if !answer.Success {
		return data, fmt.Errorf("%s answered %q", address, answer.ErrorMsg)
	}
	return answer.Data, nil
}
