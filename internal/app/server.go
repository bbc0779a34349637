package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/seckill/seckill/handler"
)

const (
	drainTimeout   = 15 * time.Second
	readTimeout    = 10 * time.Second // for a request's headers and body
	maxHeaderBytes = 8 << 10          // net/http allows 4 KB more
)

// Server is an App that has its address and is ready to serve.
type Server struct {
	*App
	Handler *handler.Handler
	// FirstKey is the owner key that this start made, if it made one. It cannot be read again.
	FirstKey string
	// MetricsURL is empty when metrics are off.
	MetricsURL string

	listener *doorman
}

// Listen readies the stores and takes the address.
func (a *App) Listen(ctx context.Context) (s *Server, err error) {
	cfg := a.Config
	if err := a.lockDataDir(); err != nil {
		return nil, err
	}
	if err := a.Redis.Ping(ctx).Err(); err != nil {
		return nil, fmt.Errorf("connect to Redis: %w", err)
	}
	if err := a.CheckDurability(ctx); err != nil {
		return nil, err
	}
	applied, err := a.DB.Migrate(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range applied {
		a.Log.Info("migrated", "file", name)
	}
	s = &Server{App: a}
	s.Handler, err = handler.New(handler.Options{
		Service: a.Service, Log: a.Log, Metrics: a.metrics, Zone: cfg.TimeZone, Currency: cfg.Currency, IDEpoch: cfg.IDEpoch,
		PaymentSecret: cfg.PaymentSecret, CORSOrigins: cfg.CORSOrigins, TrustedProxies: cfg.TrustedProxies,
	})
	if err != nil {
		return nil, err
	}
	if err := s.serveMetrics(ctx); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cfg.HTTPAddr)
	if err != nil {
		return nil, fmt.Errorf("SECKILL_HTTP_ADDR (--http-addr): %w", err)
	}
	tcp, _ := listener.(*net.TCPListener)
	s.listener = newDoorman(tcp, cfg.MaxConnections, cfg.PurchaseTimeout+time.Second)
	a.metrics.WatchConnections(s.listener.count, cfg.MaxConnections)
	// Last, so that a start that fails never leaves a key that nobody saw.
	if s.FirstKey, err = a.Service.CreateFirstKey(ctx); err != nil {
		return nil, errors.Join(err, s.listener.Close())
	}
	return s, nil
}

// lockDataDir keeps out a second server, which would have other logins and other IDs.
func (a *App) lockDataDir() error {
	if !a.Config.Embedded() {
		return nil
	}
	lock := flock.New(filepath.Join(a.Config.DataDir, "server.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return fmt.Errorf("another server is using %s: several instances need SECKILL_MYSQL_DSN and SECKILL_REDIS_ADDRS", a.Config.DataDir)
	}
	a.closers = append(a.closers, lock)
	return nil
}

// URL reaches the server from this machine.
func (s *Server) URL() string { return localURL(s.listener) }

func localURL(listener net.Listener) string {
	addr, _ := listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", addr.Port)
	}
	return "http://" + addr.String()
}

// Serve runs until ctx ends, then answers the requests in flight and returns.
func (s *Server) Serve(ctx context.Context) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	background.Go(func() { s.Service.Run(ctx) })

	server := &http.Server{
		Handler: s.Handler, ConnState: trackState, MaxHeaderBytes: maxHeaderBytes, ReadTimeout: readTimeout, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	serving, served := context.WithCancel(context.WithoutCancel(ctx))
	defer served()
	background.Go(func() { s.listener.enforceDeadlines(serving) })
	failed := make(chan error, 1)
	background.Go(func() { failed <- server.Serve(s.listener) })
	s.Log.Info("serving", "url", s.URL(), "embedded", s.Config.Embedded())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.Log.Info("draining")
	s.Handler.Drain()
	if !s.Config.Embedded() {
		time.Sleep(s.Config.DrainDelay) // for load balancers to see /readyz fail, and for clients to move
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), max(drainTimeout, s.Config.PurchaseTimeout))
	defer cancel()
	if server.Shutdown(drain) != nil {
		s.Log.Warn("closing the connections that outlasted the drain")
		return server.Close()
	}
	return nil
}
