package batch

import (
	"context"
	"sync"
	"sync/atomic"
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
				group.crowded = func() bool { return false }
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

func TestRefusalsWaitWhileTheProcessorsAreCrowded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const timeout = time.Second
		group := New(Limits{Size: 1, Queue: 1, PerKey: 1, Brisk: 1, Running: 1, Timeout: timeout}, lockedFor(300*time.Millisecond))
		var crowded atomic.Bool
		group.crowded = crowded.Load
		refusalAfter := func(load time.Duration) time.Duration {
			for start := time.Now(); time.Since(start) < load; time.Sleep(7 * time.Millisecond) {
				group.Go(t.Context(), time.Now(), 0, 0, func(int, error) {})
			}
			group.Go(t.Context(), time.Now(), 0, 0, func(int, error) {})
			arrived := time.Now()
			_, err := group.Do(t.Context(), arrived, 0, 0)
			assert.ErrorIs(t, err, ErrBusy)
			return time.Since(arrived)
		}
		assert.Zero(t, refusalAfter(time.Second))
		crowded.Store(true)
		assert.InDelta(t, 0.7*float64(timeout), float64(refusalAfter(time.Second)), 0.2*float64(timeout))
		crowded.Store(false)
		assert.Zero(t, refusalAfter(crowdedFor+time.Second))
		time.Sleep(2 * timeout)
	})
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
