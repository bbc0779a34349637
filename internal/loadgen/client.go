package loadgen

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/seckill/seckill/model"
)

const (
	callTimeout = time.Minute + 5*time.Second // past the longest purchase_timeout
	maxAnswer   = 8 << 20
)

// Client calls a running service as its owner.
type Client struct {
	url  string
	key  string
	http *http.Client
}

// answer is an envelope. A page that is none, such as a proxy's, gets a code from its status.
type answer struct {
	Success    bool            `json:"success"`
	Data       json.RawMessage `json:"data"`
	NextCursor string          `json:"nextCursor"`
	Code       string          `json:"code"`
	ErrorMsg   string          `json:"errorMsg"`
}

// Connect makes sure that the service is at address, and only then shows it the key, which must be an owner's.
func Connect(ctx context.Context, address, key string) (*Client, error) {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || base.User != nil || strings.ContainsAny(address, "?#") {
		return nil, errors.New("the URL must be the service's, such as http://127.0.0.1:8081, with no password or query")
	}
	c := &Client{url: strings.TrimRight(base.String(), "/"), key: key, http: newConnection()}
	if err := c.check(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	health, err := c.send(ctx, c.http, http.MethodGet, "/healthz", "", nil)
	if err != nil {
		return fmt.Errorf("cannot reach %s: %w", c.url, err)
	}
	if !health.Success {
		return fmt.Errorf("%s is not the URL of a seckill service: /healthz answered %s", c.url, health.Code)
	}
	var key struct{ Role model.Role }
	if _, err := c.call(ctx, http.MethodGet, "/admin/me", nil, &key); err != nil {
		return fmt.Errorf("%s did not accept the key: %w", c.url, err)
	}
	if key.Role != model.RoleOwner {
		return fmt.Errorf("the key has the role %s, and a load test needs an owner key", key.Role)
	}
	return nil
}

// Close hangs up.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Create posts a shop or a voucher and returns its ID.
func (c *Client) Create(ctx context.Context, path string, form any) (id int64, err error) {
	_, err = c.call(ctx, http.MethodPost, path, form, &id)
	return id, err
}

// call is a staff call that must succeed. It reads the answer's data, unless into is nil.
func (c *Client) call(ctx context.Context, method, path string, form, into any) (nextCursor string, err error) {
	var body []byte
	if form != nil {
		if body, err = json.Marshal(form); err != nil {
			return "", err
		}
	}
	a, err := c.send(ctx, c.http, method, path, c.key, body)
	if err == nil && !a.Success {
		err = fmt.Errorf("%s (%s)", cmp.Or(a.ErrorMsg, "the answer is not the service's"), a.Code)
	}
	if err == nil && into != nil {
		err = json.Unmarshal(a.Data, into)
	}
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", method, path, err)
	}
	return a.NextCursor, nil
}

func (c *Client) send(ctx context.Context, via *http.Client, method, path, credential string, body []byte) (a answer, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return a, err
	}
	if credential != "" {
		request.Header.Set("Authorization", credential)
	}
	response, err := via.Do(request)
	if err != nil {
		return a, errors.Unwrap(err) // without the URL, which callers name
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return a, err
	}
	if json.Unmarshal(text, &a) != nil || !a.Success && a.Code == "" {
		a = answer{Code: fmt.Sprint(foreignPrefix, response.StatusCode)}
	}
	return a, nil
}

// newConnection has a transport of its own, so that it is one connection even over HTTP/2.
func newConnection() *http.Client {
	return &http.Client{
		Timeout:       callTimeout,
		Transport:     &http.Transport{MaxConnsPerHost: 1, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
