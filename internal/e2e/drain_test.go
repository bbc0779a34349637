package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/teststore"
)

// serveInBackground returns the function that stops the server as SIGTERM does, and waits for it.
func serveInBackground(server *app.Server) (stop func() error) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(ctx) }()
	return func() error {
		cancel()
		return <-stopped
	}
}

func TestADrainingInstanceTurnsLoadBalancersAwayAndStillSells(t *testing.T) {
	t.Parallel()
	if !teststore.Real() {
		t.Skip("the embedded stores have one instance: set " + teststore.MySQLVariable)
	}
	cfg := apptest.Config(t)
	cfg.DrainDelay = 8 * time.Second
	a, err := app.Open(t.Context(), cfg, io.Discard)
	require.NoError(t, err)
	defer a.Close()
	server, err := a.Listen(t.Context())
	require.NoError(t, err)
	stop, site := serveInBackground(server), apptest.Connect(t, server.URL())
	sale, token := site.Sale(1, nil), site.Shopper()
	site.Get("/readyz", "").OK()

	stopped := make(chan error)
	go func() { stopped <- stop() }()
	for site.Get("/readyz", "").Success {
		time.Sleep(time.Millisecond)
	}
	site.Get("/readyz", "").Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	site.Get("/healthz", "").OK()
	purchase := dialRaw(t, server.URL(), fmt.Sprintf("POST /voucher-order/seckill/%d HTTP/1.1\r\nHost: shop\r\nAuthorization: %s\r\n\r\n", sale, token))
	answer := untilClosed(t, purchase)
	assert.Contains(t, answer, `"success":true`)
	assert.Contains(t, answer, "Connection: close")
	assert.NoError(t, <-stopped)
}
