package app

import (
	"bytes"
	"context"
	"net"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
)

// embeddedRedis is a client of a Redis inside this process, which opens no port.
type embeddedRedis struct {
	*redis.Client
	server *miniredis.Miniredis
	stop   context.CancelFunc
}

func startEmbeddedRedis() *embeddedRedis {
	server := miniredis.NewMiniRedis()
	ctx, stop := context.WithCancel(context.Background())
	go expireKeys(ctx, server)
	return &embeddedRedis{server: server, stop: stop, Client: redis.NewClient(&redis.Options{
		ContextTimeoutEnabled: true, Protocol: 2, DisableIdentity: true,
		Dialer: func(context.Context, string, string) (net.Conn, error) {
			conn, err := server.Dial()
			return &eagerConn{Conn: conn}, err
		},
	})}
}

func (e *embeddedRedis) Close() error {
	e.stop()
	defer e.server.Close()
	return e.Client.Close()
}

// expireKeys moves miniredis's clock, which stands still by itself. Each move visits every key,
// so moves grow rarer as they grow dearer.
func expireKeys(ctx context.Context, server *miniredis.Miniredis) {
	for last, wait := time.Now(), time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case now := <-time.After(wait):
			server.FastForward(now.Sub(last))
			last, wait = now, min(max(time.Second, 50*time.Since(now)), 30*time.Second)
		}
	}
}

// eagerConn lets a pipeline's replies be read while it is still being written. The connection has no
// buffer, so client and server would otherwise wait for each other.
type eagerConn struct {
	net.Conn
	written chan struct{} // closed when the latest write is through
}

// Write reports no error: one that fails leaves the next Read without a reply.
func (c *eagerConn) Write(p []byte) (int, error) {
	earlier, written, data := c.written, make(chan struct{}), bytes.Clone(p)
	c.written = written
	go func() {
		defer close(written)
		if earlier != nil {
			<-earlier
		}
		_, _ = c.Conn.Write(data)
	}()
	return len(p), nil
}
