package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var roomy = Limits{Size: 100, Queue: 100, PerKey: 1, Brisk: 4, Running: 8, Timeout: 2 * time.Second}

// rig is a Group whose batches take 10 ms and double their inputs. Keys name other behaviours.
type rig struct {
	*Group[string, int, int]

	mu      sync.Mutex
	keys    []string
	batches [][]int
}

type answer struct {
	out  int
	err  error
	took time.Duration
}

const batchTime = 10 * time.Millisecond

var errStore = errors.New("the store is away")

// inBubble runs test on a fake clock, which also fails it if a goroutine is left, and checks that the Group ends empty.
func inBubble(t *testing.T, limits Limits, test func(t *testing.T, r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{}
		r.Group = New(limits, r.double)
		test(t, r)

		time.Sleep(2 * limits.Timeout)
		r.Group.mu.Lock()
		defer r.Group.mu.Unlock()
		assert.Empty(t, r.lanes)
		assert.Empty(t, r.turns)
		assert.Equal(t, []int{0, 0, 0}, []int{r.waiting, r.brisk, r.running})
		assert.False(t, r.sweeping)
	})
}

func (r *rig) double(ctx context.Context, key string, in []int) ([]int, error) {
	r.mu.Lock()
	r.keys, r.batches = append(r.keys, key), append(r.batches, slices.Clone(in))
	r.mu.Unlock()
	time.Sleep(batchTime)
	switch key {
	case "stuck", "stuck too":
		<-ctx.Done()
	case "failing":
		return nil, errStore
	case "panicking":
		panic("a bug")
	case "short":
		return nil, nil
	}
	out := make([]int, len(in))
	for i, n := range in {
		out[i] = 2 * n
	}
	return out, ctx.Err()
}

// call returns once the call has joined, so calls join in the order of the test's lines.
func (r *rig) call(ctx context.Context, key string, in int) <-chan answer {
	return r.callSince(ctx, time.Now(), key, in)
}

func (r *rig) callSince(ctx context.Context, arrived time.Time, key string, in int) <-chan answer {
	done := make(chan answer, 1)
	go func() {
		out, err := r.Do(ctx, arrived, key, in)
		done <- answer{out, err, time.Since(arrived)}
	}()
	synctest.Wait()
	return done
}

func (r *rig) callMany(ctx context.Context, key string, n int) []<-chan answer {
	answers := make([]<-chan answer, n)
	for i := range answers {
		answers[i] = r.call(ctx, key, i)
	}
	return answers
}

func requireDoubled(t *testing.T, answers []<-chan answer) {
	t.Helper()
	for i, done := range answers {
		got := <-done
		require.NoError(t, got.err)
		require.Equal(t, 2*i, got.out)
	}
}

func TestALoneCallerWaitsForNobody(t *testing.T) {
	inBubble(t, roomy, func(t *testing.T, r *rig) {
		assert.Equal(t, answer{out: 42, took: batchTime}, <-r.call(t.Context(), "a", 21))
	})
}

func TestCallersWhoArriveDuringABatchShareTheNextInOrder(t *testing.T) {
	limits := roomy
	limits.Size = 3
	inBubble(t, limits, func(t *testing.T, r *rig) {
		answers := r.callMany(t.Context(), "a", 6)
		assert.Equal(t, 5, r.Waiting())
		requireDoubled(t, answers)
		assert.Equal(t, [][]int{{0}, {1, 2, 3}, {4, 5}}, r.batches)
	})
}

func TestAKeyHasAtMostPerKeyBatchesInFlightAndOverlapsOnlySizeableOnes(t *testing.T) {
	limits := roomy
	limits.PerKey, limits.Size = 2, 8
	inBubble(t, limits, func(t *testing.T, r *rig) {
		requireDoubled(t, r.callMany(t.Context(), "a", 6))
		assert.Equal(t, [][]int{{0}, {1, 2}, {3, 4, 5}}, r.batches)
	})
}

func TestFullQueuesRefuseAtOnce(t *testing.T) {
	limits := roomy
	limits.Queue, limits.Brisk = 2, 1
	inBubble(t, limits, func(t *testing.T, r *rig) {
		a := r.callMany(t.Context(), "a", 3)
		assert.Equal(t, answer{err: ErrBusy}, <-r.call(t.Context(), "a", 9), "one key's queue")
		b := r.callMany(t.Context(), "b", 2)
		assert.Equal(t, answer{err: ErrBusy}, <-r.call(t.Context(), "c", 9), "all queues")
		requireDoubled(t, a)
		requireDoubled(t, b)
	})
}

func TestAHotKeyTakesTurnsWithOthers(t *testing.T) {
	limits := roomy
	limits.Size, limits.Brisk = 1, 1
	inBubble(t, limits, func(t *testing.T, r *rig) {
		hot, cold := r.callMany(t.Context(), "hot", 4), r.callMany(t.Context(), "cold", 2)
		requireDoubled(t, hot)
		requireDoubled(t, cold)
		assert.Equal(t, []string{"hot", "cold", "hot", "cold", "hot", "hot"}, r.keys)
	})
}

func TestAStuckKeyGivesUpItsTurnAndEndsAtTheTimeout(t *testing.T) {
	limits := roomy
	limits.Brisk = 1
	inBubble(t, limits, func(t *testing.T, r *rig) {
		stuck := r.call(t.Context(), "stuck", 1)
		assert.Equal(t, answer{out: 2, took: patience + batchTime}, <-r.call(t.Context(), "a", 1))
		assert.Equal(t, answer{out: 2, took: batchTime}, <-r.call(t.Context(), "a", 1))
		assert.Equal(t, answer{err: context.DeadlineExceeded, took: limits.Timeout}, <-stuck)
	})
}

func TestCallsThatCannotBeginInTimeAreRefusedUnserved(t *testing.T) {
	limits := roomy
	limits.Running = 2
	inBubble(t, limits, func(t *testing.T, r *rig) {
		r.call(t.Context(), "stuck", 1)
		r.call(t.Context(), "stuck too", 2)
		behindItsKey, behindAllKeys := r.call(t.Context(), "stuck", 3), r.call(t.Context(), "a", 4)
		for _, got := range []answer{<-behindItsKey, <-behindAllKeys} {
			assert.ErrorIs(t, got.err, ErrBusy)
			assert.InDelta(t, limits.Timeout/2, got.took, float64(limits.Timeout/10))
		}
		assert.Equal(t, [][]int{{1}, {2}}, r.batches)
	})
}

func TestAStaleCallIsRefusedAndCostsItsBatchNothing(t *testing.T) {
	inBubble(t, roomy, func(t *testing.T, r *rig) {
		longAgo := time.Now().Add(-roomy.Timeout)
		assert.ErrorIs(t, (<-r.callSince(t.Context(), longAgo, "a", 9)).err, ErrBusy)

		answers := r.callMany(t.Context(), "a", 2)
		behindAFreshCall := r.callSince(t.Context(), longAgo, "a", 9)
		requireDoubled(t, answers)
		assert.ErrorIs(t, (<-behindAFreshCall).err, ErrBusy)
		assert.Equal(t, [][]int{{0}, {1}}, r.batches)
	})
}

func TestACallerWhoHangsUpIsReleasedAloneAndDroppedIfNotYetServed(t *testing.T) {
	inBubble(t, roomy, func(t *testing.T, r *rig) {
		ctx, hangUp := context.WithCancel(t.Context())
		served, dropped, patient := r.call(ctx, "a", 1), r.call(ctx, "a", 2), r.call(t.Context(), "a", 3)
		hangUp()
		assert.Equal(t, answer{err: context.Canceled}, <-served)
		assert.Equal(t, answer{err: context.Canceled}, <-dropped)
		assert.Equal(t, answer{out: 6, took: 2 * batchTime}, <-patient)

		assert.ErrorIs(t, (<-r.call(ctx, "a", 4)).err, context.Canceled)
		assert.Equal(t, [][]int{{1}, {3}}, r.batches)
	})
}

func TestAFaultInABatchReachesItsCallersAndNobodyElse(t *testing.T) {
	for key, want := range map[string]string{"failing": errStore.Error(), "panicking": "a bug", "short": "0 results"} {
		inBubble(t, roomy, func(t *testing.T, r *rig) {
			faulty, sound := r.callMany(t.Context(), key, 3), r.callMany(t.Context(), "a", 3)
			for _, done := range faulty {
				assert.ErrorContains(t, (<-done).err, want)
			}
			requireDoubled(t, sound)
		})
	}
}

func TestACrowdWithHangUpsGetsOnlyItsOwnResults(t *testing.T) {
	limits := Limits{Size: 16, Queue: 500, PerKey: 2, Brisk: 3, Running: 4, Timeout: time.Minute}
	inBubble(t, limits, func(t *testing.T, r *rig) {
		var wg sync.WaitGroup
		for g := range 200 {
			wg.Go(func() {
				for i := range 20 {
					n := g*20 + i
					ctx, cancel := context.WithTimeout(t.Context(), time.Duration(n%7)*3*batchTime)
					out, err := r.Do(ctx, time.Now(), string(rune('a'+n%5)), n)
					if err == nil {
						assert.Equal(t, 2*n, out)
					} else if !errors.Is(err, ErrBusy) {
						assert.Equal(t, ctx.Err(), err)
					}
					cancel()
				}
			})
		}
		wg.Wait()
		assert.NotEmpty(t, r.batches)
	})
}
