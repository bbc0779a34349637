// Package apptest starts the real service for tests, and calls it over HTTP as its users do.
package apptest

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

// The secrets of every Site.
const (
	OwnerKey      = "an-owner-key-for-tests"
	PaymentSecret = "whsec_YS1wYXltZW50LXNlY3JldC1mb3ItdGVzdHM="
)

// Site is a deployment on fresh stores: one instance on the embedded ones, two on real ones.
// Calls go to each instance in turn.
type Site struct {
	Config  config.Config
	Servers []*app.Server
	URLs    []string
	Console Console

	t        testing.TB
	client   *http.Client
	turn     atomic.Int64
	shoppers atomic.Int64
}

// Config is teststore.Config with the secrets above, and login codes on the console.
func Config(t testing.TB) config.Config {
	cfg := teststore.Config(t)
	cfg.AdminKey, cfg.PaymentSecret, cfg.SMS = OwnerKey, PaymentSecret, "console"
	return cfg
}

// Start serves until the test ends, and then fails it unless the books balance.
func Start(t testing.TB, adjust ...func(*config.Config)) *Site {
	t.Helper()
	cfg := Config(t)
	for _, change := range adjust {
		change(&cfg)
	}
	s := StartOn(t, cfg)
	t.Cleanup(s.AssertBalanced)
	return s
}

// StartOn serves on given stores until the test ends.
func StartOn(t testing.TB, cfg config.Config) *Site {
	t.Helper()
	s := Connect(t)
	s.Config = cfg
	s.startInstance()
	if !cfg.Embedded() {
		s.startInstance()
	}
	// Before the servers stop: they would wait for connections that were opened and never used.
	t.Cleanup(s.client.CloseIdleConnections)
	return s
}

// Connect calls instances that the test started in some other way.
func Connect(t testing.TB, urls ...string) *Site {
	s := &Site{t: t, URLs: urls, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}}
	t.Cleanup(s.client.CloseIdleConnections)
	return s
}

func (s *Site) startInstance() {
	a, err := app.Open(s.t.Context(), s.Config, &s.Console)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { assert.NoError(s.t, a.Close()) })
	server, err := a.Listen(s.t.Context())
	require.NoError(s.t, err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	s.t.Cleanup(func() {
		stop()
		assert.NoError(s.t, <-stopped)
		if s.t.Failed() {
			log := s.Console.String()
			s.t.Log(log[:min(len(log), 4000)])
		}
	})
	s.Servers, s.URLs = append(s.Servers, server), append(s.URLs, server.URL())
}

// AssertBalanced runs the checks of `seckill verify`.
func (s *Site) AssertBalanced() {
	verdict, err := s.Servers[0].DB.Verify(context.Background())
	require.NoError(s.t, err)
	for _, check := range verdict.Checks {
		assert.Empty(s.t, check.Breaches, check.Promise)
	}
}

// Console collects the instances' logs and login codes.
type Console struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (c *Console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text.Write(p)
}

func (c *Console) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text.String()
}
