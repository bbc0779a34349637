//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

var signer = must(standardwebhooks.NewWebhook(signingSecret))

type envelope[Data any] struct {
	Success  bool
	Code     string
	ErrorMsg string
	Data     Data
}

// client has a connection for each caller of a crowd.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}

// fetch signs every body, as a payment notice must be.
func (b *bench) fetch(to *server, credential, method, path string, body any, into io.Writer) (status int) {
	var payload []byte
	if body != nil {
		payload = must(json.Marshal(body))
	}
	request := must(http.NewRequestWithContext(b.ctx, method, to.url()+path, bytes.NewReader(payload)))
	request.Header.Set("Authorization", credential)
	if now := time.Now(); body != nil {
		request.Header.Set("Webhook-Id", "1")
		request.Header.Set("Webhook-Timestamp", strconv.FormatInt(now.Unix(), 10))
		request.Header.Set("Webhook-Signature", must(signer.Sign("1", now, payload)))
	}
	response, err := client.Do(request)
	check(err)
	defer response.Body.Close()
	must(io.Copy(into, response.Body))
	return response.StatusCode
}

func call[Data any](b *bench, to *server, credential, method, path string, body any) (answer envelope[Data]) {
	var text bytes.Buffer
	b.fetch(to, credential, method, path, body, &text)
	check(json.Unmarshal(text.Bytes(), &answer))
	return answer
}

// succeed makes a call that must not be refused.
func succeed[Data any](s *site, credential, method, path string, body any) Data {
	answer := call[Data](s.bench, s.servers[0], credential, method, path, body)
	if !answer.Success {
		panic(fmt.Errorf("%s %s: %s", method, path, answer.ErrorMsg))
	}
	return answer.Data
}

func staff[Data any](s *site, method, path string, body any) Data {
	return succeed[Data](s, ownerKey, method, path, body)
}
