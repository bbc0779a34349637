package app

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// How often one place in the code may warn or report an error.
const (
	logBurst = 10
	logEvery = time.Second
)

func newLog(console io.Writer, level slog.Level) *slog.Logger {
	return slog.New(calm{Handler: slog.NewTextHandler(console, &slog.HandlerOptions{Level: level}), sources: new(sync.Map)})
}

// calm keeps an outage from flooding the log. Each place in the code has its own allowance, so a failure
// of every request hides no rarer line, and a line says how many like it were skipped since the last.
type calm struct {
	slog.Handler
	sources *sync.Map // a *logSource for each program counter
}

type logSource struct {
	mu      sync.Mutex
	allowed *rate.Limiter
	skipped int
}

func (c calm) Handle(ctx context.Context, line slog.Record) error {
	if line.Level >= slog.LevelWarn {
		skipped, ok := c.source(line.PC).admit(line.Time)
		if !ok {
			return nil
		}
		if skipped > 0 {
			line = line.Clone()
			line.AddAttrs(slog.Int("skipped", skipped))
		}
	}
	return c.Handler.Handle(ctx, line)
}

func (c calm) WithAttrs(attrs []slog.Attr) slog.Handler {
	return calm{c.Handler.WithAttrs(attrs), c.sources}
}

func (c calm) WithGroup(name string) slog.Handler {
	return calm{c.Handler.WithGroup(name), c.sources}
}

func (c calm) source(pc uintptr) *logSource {
	known, ok := c.sources.Load(pc)
	if !ok {
		known, _ = c.sources.LoadOrStore(pc, &logSource{allowed: rate.NewLimiter(rate.Every(logEvery), logBurst)})
	}
	source, _ := known.(*logSource)
	return source
}

func (s *logSource) admit(now time.Time) (skipped int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.allowed.AllowN(now, 1) {
		s.skipped++
		return 0, false
	}
	skipped, s.skipped = s.skipped, 0
	return skipped, true
}
