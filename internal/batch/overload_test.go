package batch

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// On a fake clock, so the figures are exact.
func TestTenTimesTooManyCallsKeepASlowStoreBusyAndTheRestHearSoon(t *testing.T) {
	for _, commit := range []time.Duration{100 * time.Millisecond, 300 * time.Millisecond, 450 * time.Millisecond, 600 * time.Millisecond, 900 * time.Millisecond} {
		t.Run(commit.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				const size, warmUp, span = 10, 5 * time.Second, 20 * time.Second
				group := New(Limits{Size: size, Queue: 16 * size, PerKey: 2, Brisk: 4, Running: 12, Timeout: 1400 * time.Millisecond}, lockedFor(commit))
				var mu sync.Mutex
				var callers sync.WaitGroup
				var served, failed int
				var slowestRefusal time.Duration
				for start := time.Now(); time.Since(start) < warmUp+span+warmUp; time.Sleep(commit / size / 10) {
					callers.Go(func() {
						arrived := time.Now()
						_, err := group.Do(t.Context(), arrived, 0, 0)
						mu.Lock()
						defer mu.Unlock()
						switch {
						case arrived.Sub(start) < warmUp || arrived.Sub(start) >= warmUp+span:
						case err == nil:
							served++
						case err == ErrBusy: //nolint:errorlint // a refusal is never wrapped
							slowestRefusal = max(slowestRefusal, time.Since(arrived))
						default:
							failed++
						}
					})
				}
				callers.Wait()
				assert.GreaterOrEqual(t, served, int(size*span/commit)*9/10)
				assert.Zero(t, failed)
				assert.Less(t, slowestRefusal, 250*time.Millisecond)
			})
		})
	}
}

// lockedFor serves one batch at a time, each in the same time, as a row's lock and a slow disk do.
func lockedFor(commit time.Duration) Func[int, int, int] {
	lock := make(chan struct{}, 1)
	return func(ctx context.Context, _ int, in []int) ([]int, error) {
		lock <- struct{}{}
		defer func() { <-lock }()
		select {
		case <-time.After(commit):
			return in, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
