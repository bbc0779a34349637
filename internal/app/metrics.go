package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/repository"
)

// watchStores turns metrics on, if they have an address.
func (a *App) watchStores() error {
	if a.Config.MetricsAddr == "" {
		return nil
	}
	a.metrics = metrics.New()
	repository.WatchRedis(a.Redis, a.metrics)
	return a.DB.Watch(a.metrics)
}

// serveMetrics answers until the App closes, so that a drain can be watched to its end.
func (s *Server) serveMetrics(ctx context.Context) error {
	if s.metrics == nil {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Config.MetricsAddr)
	if err != nil {
		return fmt.Errorf("SECKILL_METRICS_ADDR: %w", err)
	}
	server := &http.Server{Handler: s.metrics.Handler(), ReadHeaderTimeout: 5 * time.Second, IdleTimeout: 2 * time.Minute}
	s.closers = append(s.closers, server)
	s.MetricsURL = localURL(listener)
	go func() { _ = server.Serve(listener) }() // ends with Close
	s.Log.Info("serving metrics and pprof", "url", s.MetricsURL)
	return nil
}
