package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Receiver is a URL of the operator's that takes JSON, signed in the Standard Webhooks way.
type Receiver struct {
	url    string
	signer *standardwebhooks.Webhook
	client *http.Client
}

// NewReceiver takes a secret of the form whsec_....
func NewReceiver(address, secret string) (*Receiver, error) {
	signer, err := standardwebhooks.NewWebhook(secret)
	return &Receiver{url: address, signer: signer, client: &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 32, IdleConnTimeout: 30 * time.Second},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, err
}

// post succeeds on a 2xx answer. Its errors leave out the URL, which may hold a secret.
func (r *Receiver) post(ctx context.Context, messageID string, body []byte) error {
	sent := time.Now()
	signature, err := r.signer.Sign(messageID, sent, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url, bytes.NewReader(body))
	if err != nil {
		return errors.Unwrap(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Webhook-Id", messageID)
	request.Header.Set("Webhook-Timestamp", strconv.FormatInt(sent.Unix(), 10))
	request.Header.Set("Webhook-Signature", signature)
	response, err := r.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // lets the connection be used again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d", response.StatusCode)
	}
	return nil
}
