package idworker_test

import (
	"context"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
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

// redisServer is a redis-server process that belongs to one test.
type redisServer struct {
	t       testing.TB
	args    []string
	process *exec.Cmd
	client  *redis.Client
}

func startRedis(t testing.TB, args ...string) *redisServer {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not on PATH")
	}
	port := freePort(t)
	s := &redisServer{
		t:      t,
		args:   append(args, "--bind", "127.0.0.1", "--port", port, "--dir", t.TempDir(), "--save", ""),
		client: connect(t, &redis.Options{Addr: "127.0.0.1:" + port}),
	}
	s.start()
	return s
}

func (s *redisServer) start() {
	s.process = exec.CommandContext(s.t.Context(), "redis-server", s.args...)
	require.NoError(s.t, s.process.Start())
	s.t.Cleanup(s.kill)
	s.await(func() bool { return s.client.Ping(s.t.Context()).Err() == nil })
}

func (s *redisServer) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *redisServer) await(condition func() bool) {
	require.Eventually(s.t, condition, time.Minute, 10*time.Millisecond)
}

func (s *redisServer) do(args ...any) {
	require.NoError(s.t, s.client.Do(s.t.Context(), args...).Err())
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	_, port, err := net.SplitHostPort(listener.Addr().String())
	require.NoError(t, err)
	return port
}

// startCluster starts one node with every slot, which still refuses commands that span slots.
func startCluster(t *testing.T) *redis.ClusterClient {
	t.Helper()
	s := startRedis(t, "--cluster-enabled", "yes", "--cluster-port", freePort(t), "--cluster-announce-ip", "127.0.0.1")
	s.do("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
	s.await(func() bool { return strings.Contains(s.client.ClusterInfo(t.Context()).Val(), "cluster_state:ok") })
	client := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{s.client.Options().Addr}})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func startSentinel(t *testing.T) *redis.Client {
	t.Helper()
	primary := strings.Replace(startRedis(t).client.Options().Addr, ":", " ", 1)
	config := filepath.Join(t.TempDir(), "sentinel.conf")
	require.NoError(t, os.WriteFile(config, []byte("sentinel monitor ids "+primary+" 1\n"), 0o600))
	sentinel := startRedis(t, config, "--sentinel").client.Options().Addr
	client := redis.NewFailoverClient(&redis.FailoverOptions{MasterName: "ids", SentinelAddrs: []string{sentinel}})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// runAhead leaves the series as a clock that stepped back an hour would,
// so that passing seconds cannot hide a repeated ID.
func (s *redisServer) runAhead() {
	s.do("HSET", stateKey, "second", time.Now().Add(time.Hour).Unix())
}

func TestIDsIncreaseWhenRedisRestartsFromAnOldSnapshot(t *testing.T) {
	for name, args := range map[string][]string{
		"with INFO":           nil,
		"with INFO forbidden": {"--user", "default", "on", "nopass", "~*", "+@all", "-info"},
		"with INFO removed":   {"--rename-command", "INFO", ""},
	} {
		t.Run(name, func(t *testing.T) {
			server := startRedis(t, args...)
			server.runAhead()
			ids := ledger{t: t}
			for _, witness := range []string{"busy", "idle", "new"} {
				workers := map[string]*idworker.Worker{
					"busy": newWorker(server.client), "idle": newWorker(server.client), "new": newWorker(server.client),
				}
				ids.take(workers["idle"])
				ids.take(workers["busy"])
				server.do("SAVE")
				ids.take(workers["busy"])
				server.kill()
				server.start()
				ids.take(workers[witness])
			}
		})
	}
}

func TestIDsIncreaseWhenALaggingReplicaThatKnowsTheScriptTakesOver(t *testing.T) {
	primary, replica := startRedis(t, "--repl-diskless-sync-delay", "0"), startRedis(t)
	_, err := newWorker(replica.client).Next(t.Context(), "order")
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(primary.client.Options().Addr)
	require.NoError(t, err)
	replica.do("REPLICAOF", host, port)
	replica.await(func() bool { return strings.Contains(replica.client.Info(t.Context()).Val(), "master_link_status:up") })

	// Like Sentinel's client, this one dials whichever server leads.
	var leader atomic.Pointer[redisServer]
	leader.Store(primary)
	client := connect(t, &redis.Options{Dialer: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, leader.Load().client.Options().Addr)
	}})
	ids, idle, busy := ledger{t: t}, newWorker(client), newWorker(client)
	primary.runAhead()
	ids.take(idle)
	ids.take(busy)
	state := primary.client.HGetAll(t.Context(), stateKey).Val()
	replica.await(func() bool { return maps.Equal(state, replica.client.HGetAll(t.Context(), stateKey).Val()) })
	replica.do("REPLICAOF", "NO", "ONE")
	ids.take(busy)

	leader.Store(replica)
	primary.kill()
	failed := time.Now().Unix()
	replica.await(func() bool { return time.Now().Unix() > failed }) // No failover is quicker.
	ids.take(idle)
}

// BenchmarkFiveHundredCallers sets the worker beside one INCR for each ID.
func BenchmarkFiveHundredCallers(b *testing.B) {
	client := startRedis(b).client
	worker := newWorker(client)
	run := func(name string, next func(context.Context) (int64, error)) {
		b.Run(name, func(b *testing.B) {
			var taken atomic.Int64
			var wg sync.WaitGroup
			for range 500 {
				wg.Go(func() {
					ctx, cancel := context.WithCancel(b.Context()) // as each request has its own
					defer cancel()
					for taken.Add(1) <= int64(b.N) {
						if _, err := next(ctx); err != nil {
							assert.NoError(b, err)
							return
						}
					}
				})
			}
			wg.Wait()
		})
	}
	run("Next", func(ctx context.Context) (int64, error) { return worker.Next(ctx, "order") })
	run("INCR", func(ctx context.Context) (int64, error) { return client.Incr(ctx, "counter").Result() })
}

// BenchmarkLoneCaller is what one round trip costs.
func BenchmarkLoneCaller(b *testing.B) {
	for name, start := range map[string]func(*testing.B) *redis.Client{
		"embedded":   func(b *testing.B) *redis.Client { return connect(b, &redis.Options{Addr: miniredis.RunT(b).Addr()}) },
		"standalone": func(b *testing.B) *redis.Client { return startRedis(b).client },
	} {
		b.Run(name, func(b *testing.B) {
			worker := newWorker(start(b))
			for b.Loop() {
				_, err := worker.NextN(b.Context(), "order", 100)
				require.NoError(b, err)
			}
		})
	}
}
