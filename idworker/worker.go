// Package idworker issues unique, increasing int64 IDs from Redis: a zero sign
// bit, 31 bits of seconds since an epoch and 32 bits of sequence. Each prefix
// names a series, which any number of processes may share.
package idworker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/redis/go-redis/v9"

	"github.com/seckill/seckill/internal/batch"
)

// MaxCount is the most IDs that one call can take.
const MaxCount = 10000

const (
	maxPrefixLength = 64
	defaultTimeout  = 3 * time.Second
)

// Errors to match with errors.Is. Any other is Redis's or the context's.
var (
	ErrPrefix = fmt.Errorf(`a prefix is 1 to %d letters, digits or "_-.:", such as "order"`, maxPrefixLength)
	ErrCount  = fmt.Errorf("a call takes 1 to %d IDs", MaxCount)
	ErrClock  = errors.New("the time is outside the range of IDs")
	ErrBusy   = batch.ErrBusy
)

// Worker issues IDs. It is safe for concurrent use and needs no closing.
type Worker struct {
	client  redis.UniversalClient
	epoch   int64
	timeout time.Duration
	calls   *batch.Group[string, int, int64]

	mu     sync.Mutex
	series map[string]*series
}

// Option changes a default of New.
type Option func(*Worker)

// WithEpoch sets the time from which IDs count their seconds.
// All workers of a series must use the same one, for good.
func WithEpoch(unixSeconds int64) Option {
	return func(w *Worker) { w.epoch = unixSeconds }
}

// WithTimeout bounds each call for IDs. Unless d is positive, the bound is 3 seconds.
func WithTimeout(d time.Duration) Option {
	return func(w *Worker) { w.timeout = d }
}

// New returns a Worker on a standalone, Sentinel or Cluster client.
func New(client redis.UniversalClient, options ...Option) *Worker {
	w := &Worker{client: client, epoch: DefaultEpoch, series: map[string]*series{}}
	for _, option := range options {
		option(w)
	}
	if w.timeout <= 0 {
		w.timeout = defaultTimeout
	}
	limits := batch.Limits{Size: 1000, Queue: 100_000, PerKey: 1, Brisk: 16, Running: 64, Timeout: w.timeout}
	w.calls = batch.New(limits, w.serve)
	return w
}

// Next returns an ID larger than all that were returned for prefix before the call.
func (w *Worker) Next(ctx context.Context, prefix string) (int64, error) {
	return w.take(ctx, prefix, 1)
}

// NextN returns n consecutive IDs at the cost of one.
func (w *Worker) NextN(ctx context.Context, prefix string, n int) ([]int64, error) {
	first, err := w.take(ctx, prefix, n)
	if err != nil {
		return nil, err
	}
	ids := make([]int64, n)
	for i := range ids {
		ids[i] = first + int64(i)
	}
	return ids, nil
}

// Count returns the tally of IDs issued for prefix on the UTC day that holds the instant day.
func (w *Worker) Count(ctx context.Context, prefix string, day time.Time) (int64, error) {
	if err := checkPrefix(prefix); err != nil {
		return 0, err
	}
	count, err := w.client.Get(ctx, tallyKey(prefix, day)).Int64()
	if err != nil && !errors.Is(err, redis.Nil) {
		return 0, fmt.Errorf("count %s IDs: %w", prefix, err)
	}
	return count, nil
}

// take returns the first of n consecutive IDs.
func (w *Worker) take(ctx context.Context, prefix string, n int) (int64, error) {
	if err := checkPrefix(prefix); err != nil {
		return 0, err
	}
	if n < 1 || n > MaxCount {
		return 0, fmt.Errorf("%w, not %d", ErrCount, n)
	}
	first, err := w.calls.Do(ctx, time.Now(), prefix, n)
	if err != nil {
		return 0, fmt.Errorf("take %s IDs: %w", prefix, err)
	}
	return first, nil
}

// serve reserves one run of IDs for a batch and returns where each caller's share begins.
func (w *Worker) serve(ctx context.Context, prefix string, counts []int) ([]int64, error) {
	var total int64
	for _, n := range counts {
		total += int64(n)
	}

	// By default go-redis reads past a context's deadline, so it waits on a goroutine of its own.
	var last position
	done := make(chan error, 1)
	go func() {
		var err error
		last, err = w.seriesOf(prefix).reserve(ctx, total)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}

	next := last.id(w.epoch) - total + 1
	firsts := make([]int64, len(counts))
	for i, n := range counts {
		firsts[i] = next
		next += int64(n)
	}
	return firsts, nil
}

func (w *Worker) seriesOf(prefix string) *series {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.series[prefix] == nil {
		w.series[prefix] = newSeries(w.client, prefix, w.epoch)
	}
	return w.series[prefix]
}

func checkPrefix(prefix string) error {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:", r)
	}
	if prefix == "" || utf8.RuneCountInString(prefix) > maxPrefixLength || strings.ContainsFunc(prefix, foreign) {
		return ErrPrefix
	}
	return nil
}
