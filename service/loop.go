package service

import (
	"context"
	"time"
)

const (
	loopPause   = 200 * time.Millisecond
	passTimeout = 30 * time.Second
)

// repeat runs pass until ctx ends: at once while it reports more work, otherwise after a pause.
// It logs only the start and the end of a run of failures.
func (s *Service) repeat(ctx context.Context, job string, pass func(context.Context) (more bool, err error)) {
	failing := false
	for {
		passCtx, cancel := context.WithTimeout(ctx, passTimeout)
		more, err := pass(passCtx)
		cancel()
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			s.log.Error("background job is failing", "job", job, "error", err)
		case err == nil && failing:
			s.log.Info("background job works again", "job", job)
		}
		if failing = err != nil; failing || !more {
			pause(ctx, loopPause)
		}
	}
}

// pause sleeps, and reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
