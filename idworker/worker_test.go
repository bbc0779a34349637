package idworker_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/idworker"
)

const stateKey = "idworker:order"

var noon = time.Date(2027, 1, 11, 12, 0, 0, 0, time.UTC)

// embedded returns a miniredis whose clock stands at noon.
func embedded(t *testing.T) (*miniredis.Miniredis, *redis.Client) {
	t.Helper()
	server := miniredis.RunT(t)
	server.SetTime(noon)
	return server, connect(t, &redis.Options{Addr: server.Addr()})
}

func connect(t testing.TB, options *redis.Options) *redis.Client {
	t.Helper()
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func newWorker(client redis.UniversalClient) *idworker.Worker {
	return idworker.New(client, idworker.WithTimeout(time.Minute))
}

func onEveryRedis(t *testing.T, test func(t *testing.T, client redis.UniversalClient)) {
	t.Run("embedded", func(t *testing.T) { test(t, connect(t, &redis.Options{Addr: miniredis.RunT(t).Addr()})) })
	t.Run("standalone", func(t *testing.T) { test(t, startRedis(t).client) })
	t.Run("sentinel", func(t *testing.T) { test(t, startSentinel(t)) })
	t.Run("cluster", func(t *testing.T) {
		t.Parallel() // A cluster takes two seconds to form.
		test(t, startCluster(t))
	})
}

// ledger takes IDs and checks that each is larger than all before it.
type ledger struct {
	t    *testing.T
	last int64
}

// take returns the parts of the first of 100 IDs.
func (l *ledger) take(worker *idworker.Worker) idworker.Parts {
	l.t.Helper()
	ids, err := worker.NextN(l.t.Context(), "order", 100)
	require.NoError(l.t, err)
	require.Greater(l.t, ids[0], l.last)
	l.last = ids[99]
	parts, err := idworker.Decode(ids[0], idworker.DefaultEpoch)
	require.NoError(l.t, err)
	return parts
}

func count(t *testing.T, worker *idworker.Worker, prefix string, day time.Time) int64 {
	t.Helper()
	n, err := worker.Count(t.Context(), prefix, day)
	require.NoError(t, err)
	return n
}

func TestFiveHundredGoroutinesOnTwoInstancesGetDistinctIncreasingIDs(t *testing.T) {
	onEveryRedis(t, func(t *testing.T, client redis.UniversalClient) {
		workers := []*idworker.Worker{newWorker(client), newWorker(client)}
		ids := make([]int64, 50_000)
		var returned atomic.Int64
		var wg sync.WaitGroup
		for g := range 500 {
			wg.Go(func() {
				for i := range 100 {
					earlier := returned.Load()
					id, err := workers[g%2].Next(t.Context(), "order")
					if !assert.NoError(t, err) || !assert.Greater(t, id, earlier) {
						return
					}
					returned.Store(id)
					ids[g*100+i] = id
				}
			})
		}
		wg.Wait()
		slices.Sort(ids)
		require.Zero(t, len(ids)-len(slices.Compact(ids)), "repeated IDs")

		var tally int64
		for days := -1; days <= 1; days++ {
			tally += count(t, workers[0], "order", time.Now().AddDate(0, 0, days))
		}
		assert.EqualValues(t, 50_000, tally)
	})
}

func TestIDsIncreaseWhenRedisIsEmptiedAgainAndAgain(t *testing.T) {
	onEveryRedis(t, func(t *testing.T, client redis.UniversalClient) {
		ids, old := ledger{t: t}, newWorker(client)
		for range 20 {
			ids.take(old)
			require.NoError(t, client.FlushAll(t.Context()).Err())
			parts := ids.take(newWorker(client))
			require.LessOrEqual(t, parts.Time.Unix(), time.Now().Unix()+1, "losses must not push IDs ever further ahead")
			require.NoError(t, client.FlushAll(t.Context()).Err())
		}
	})
}

func TestTheSequenceCountsByOneFromARandomStartEachSecond(t *testing.T) {
	server, client := embedded(t)
	ids, worker := ledger{t: t}, newWorker(client)
	ids.take(worker)
	var starts []uint32
	for i := range 40 {
		now := noon.Add(time.Duration(2+i) * time.Second)
		server.SetTime(now)
		first := ids.take(worker)
		assert.Equal(t, now, first.Time)
		assert.LessOrEqual(t, first.Sequence, uint32(1<<31))
		assert.Equal(t, idworker.Parts{Time: now, Sequence: first.Sequence + 100}, ids.take(worker))
		starts = append(starts, first.Sequence)
	}
	assert.False(t, slices.IsSorted(starts))
	assert.Greater(t, slices.Max(starts)-slices.Min(starts), uint32(1<<28))
}

func TestAFullSecondSpillsIntoTheNext(t *testing.T) {
	server, client := embedded(t)
	ids, worker := ledger{t: t}, newWorker(client)
	second := ids.take(worker).Time
	server.HSet(stateKey, "sequence", "4294967195")
	assert.Equal(t, idworker.Parts{Time: second, Sequence: 4294967196}, ids.take(worker))
	assert.Equal(t, second.Add(time.Second), ids.take(worker).Time)
}

func TestIDsIncreaseAndAreTalliedByUTCDayWhenTheClockStepsBackAcrossMidnight(t *testing.T) {
	server, client := embedded(t)
	ids, a, b := ledger{t: t}, newWorker(client), newWorker(client)
	midnight := noon.Add(12 * time.Hour)
	for _, offset := range []time.Duration{-time.Minute, time.Second, -time.Hour, time.Minute} {
		server.SetTime(midnight.Add(offset))
		ids.take(a)
		ids.take(b)
	}
	server.CheckGet(t, "icr:order:2027:01:11", "200")
	server.CheckGet(t, "icr:order:2027:01:12", "600")
	assert.EqualValues(t, 600, count(t, a, "order", midnight.In(time.FixedZone("", -5*3600))))
	assert.Zero(t, count(t, a, "refund", midnight))
}

func TestIDsIncreaseWhenRedisIsEmptiedWhileItsClockIsBehind(t *testing.T) {
	server, client := embedded(t)
	ids, worker := ledger{t: t}, newWorker(client)
	ids.take(worker)
	server.SetTime(noon.Add(-time.Hour))
	server.FlushAll()
	ids.take(worker)
}

func TestIDsIncreaseWhenOlderStateComesBack(t *testing.T) {
	for _, witness := range []string{"the instance that went on", "a new instance", "an idle instance that finds its script gone"} {
		t.Run(witness, func(t *testing.T) {
			server, client := embedded(t)
			ids, idle, busy := ledger{t: t}, newWorker(client), newWorker(client)
			ids.take(idle)
			ids.take(busy)
			old := server.HGet(stateKey, "sequence")
			ids.take(busy)
			server.HSet(stateKey, "sequence", old)

			switch witness {
			case "the instance that went on":
				ids.take(busy)
			case "a new instance":
				ids.take(newWorker(client))
			default:
				require.NoError(t, client.ScriptFlush(t.Context()).Err())
				_, err := busy.Next(t.Context(), "refund")
				require.NoError(t, err)
				ids.take(idle)
			}
		})
	}
}

func TestAClockOutsideTheEpochIsAnErrorThatLeavesNoTrace(t *testing.T) {
	server, client := embedded(t)
	ids, worker := ledger{t: t}, newWorker(client)
	ids.take(worker)
	for _, unix := range []int64{idworker.DefaultEpoch - 1, idworker.DefaultEpoch + 1<<31} {
		server.SetTime(time.Unix(unix, 0))
		_, err := worker.Next(t.Context(), "order")
		require.ErrorIs(t, err, idworker.ErrClock)
	}
	server.SetTime(noon.Add(time.Minute))
	assert.Equal(t, noon.Add(time.Minute), ids.take(worker).Time)
	assert.EqualValues(t, 200, count(t, worker, "order", noon))

	last := time.Unix(idworker.DefaultEpoch+1<<31-1, 0).UTC()
	server.SetTime(last)
	assert.Equal(t, last, ids.take(worker).Time)
}

func TestAnotherEpochDecodesToTheSameTime(t *testing.T) {
	const epoch = 1672531200
	_, client := embedded(t)
	id, err := idworker.New(client, idworker.WithEpoch(epoch), idworker.WithTimeout(time.Minute)).Next(t.Context(), "order")
	require.NoError(t, err)
	parts, err := idworker.Decode(id, epoch)
	require.NoError(t, err)
	assert.WithinDuration(t, noon, parts.Time, time.Second)
}

func TestBadInputIsRefusedBeforeRedisIsTouched(t *testing.T) {
	server, client := embedded(t)
	worker := newWorker(client)
	for _, prefix := range []string{"", "an order", "{order}", "order\n", "\xff", strings.Repeat("a", 65)} {
		_, err := worker.Next(t.Context(), prefix)
		assert.ErrorIs(t, err, idworker.ErrPrefix, prefix)
		_, err = worker.Count(t.Context(), prefix, noon)
		assert.ErrorIs(t, err, idworker.ErrPrefix, prefix)
	}
	for _, n := range []int{-1, 0, idworker.MaxCount + 1} {
		_, err := worker.NextN(t.Context(), "order", n)
		assert.ErrorIs(t, err, idworker.ErrCount, n)
	}
	for _, id := range []int64{0, -1} {
		_, err := idworker.Decode(id, idworker.DefaultEpoch)
		assert.ErrorIs(t, err, idworker.ErrID, id)
	}
	assert.Zero(t, server.CommandCount())

	ids, err := worker.NextN(t.Context(), "shop-7:订单", idworker.MaxCount)
	require.NoError(t, err)
	assert.Len(t, ids, idworker.MaxCount)
}

func TestABrokenTallyHoldsBackNoID(t *testing.T) {
	server, client := embedded(t)
	require.NoError(t, server.Set("icr:order:2027:01:11", "not a number"))
	ids, worker := ledger{t: t}, newWorker(client)
	ids.take(worker)
	ids.take(worker)
	_, err := worker.Count(t.Context(), "order", noon)
	assert.Error(t, err)
}

// countedConn counts writes, of which a round trip makes one.
type countedConn struct {
	net.Conn
	writes *atomic.Int64
}

func (c countedConn) Write(b []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(b)
}

func TestACallIsOneRoundTrip(t *testing.T) {
	var writes atomic.Int64
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		return countedConn{conn, &writes}, err
	}
	server, _ := embedded(t)
	ids, worker := ledger{t: t}, newWorker(connect(t, &redis.Options{Addr: server.Addr(), Dialer: dial}))
	ids.take(worker)
	ids.take(worker) // go-redis may open another connection for pipelines.
	writes.Store(0)
	for i := range 10 {
		server.SetTime(noon.Add(time.Duration(i) * time.Second / 2))
		ids.take(worker)
	}
	assert.EqualValues(t, 10, writes.Load())
}

func TestTheTimeoutHoldsWhenRedisIsSilentAndTheClientWouldWaitForever(t *testing.T) {
	silent, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = silent.Close() })
	client := connect(t, &redis.Options{Addr: silent.Addr().String(), ReadTimeout: -1})

	_, err = idworker.New(client, idworker.WithTimeout(200*time.Millisecond)).Next(t.Context(), "order")
	if !errors.Is(err, idworker.ErrBusy) { // A stalled machine can refuse the call before it begins.
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	}
}
