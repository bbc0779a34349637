//go:build linux

package faults

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/config"
)

const (
	// downAfterMillis is how long sentinels and cluster nodes wait for a master that has gone quiet.
	downAfterMillis = "2000"
	masterName      = "seckill"
	// marker is a key in the same cluster slot as the state of the orders' IDs.
	marker = "{idworker:order}marker"
)

var background = context.Background()

func init() { logging.Disable() }

// redisServer saves only when told to.
type redisServer struct {
	*process
	*redis.Client
	addr string
}

func (r *rig) newRedis(name string, args ...string) *redisServer {
	s := &redisServer{process: r.newProcess(name), addr: freeAddr()}
	s.args = slices.Concat([]string{"redis-server"}, args, []string{"--bind", "127.0.0.1", "--port", portOf(s.addr)})
	s.Client = redis.NewClient(&redis.Options{Addr: s.addr, PoolSize: 1, DialerRetries: 1, ReadTimeout: patience, Protocol: 2})
	r.t.Cleanup(func() { _ = s.Close() })
	return s
}

func (r *rig) addRedis(args ...string) *redisServer {
	s := r.newRedis(fmt.Sprint("redis-", len(r.redises)), append(args, "--save", "", "--repl-diskless-sync-delay", "0")...)
	r.redises = append(r.redises, s)
	s.start()
	return s
}

func (s *redisServer) start(more ...string) {
	s.launch(more...)
	s.awaitReady(func() bool {
		fresh := redis.NewClient(&redis.Options{Addr: s.addr, DialerRetries: 1, MaxRetries: -1}) // a used one backs off
		defer fresh.Close()
		return fresh.Ping(background).Err() == nil
	})
}

func (s *redisServer) do(args ...any) {
	require.NoError(s.rig.t, s.Do(background, args...).Err(), args)
}

// info reads one field of INFO, or "" if there is none.
func (s *redisServer) info(field string) string {
	_, rest, _ := strings.Cut(s.Info(background).Val(), "\n"+field+":")
	value, _, _ := strings.Cut(rest, "\r")
	return value
}

func (s *redisServer) awaitReplicating() {
	s.awaitReady(func() bool { return s.info("master_link_status") == "up" })
}

// startSentinel starts a master, its replica and three sentinels.
func (r *rig) startSentinel() config.Redis {
	master := r.addRedis()
	replica := r.addRedis()
	replica.do("REPLICAOF", "127.0.0.1", portOf(master.addr))
	replica.awaitReplicating()
	settings := config.Redis{SentinelMaster: masterName}
	for n := range 3 {
		s := r.newRedis(fmt.Sprint("sentinel-", n), "sentinel.conf", "--sentinel")
		conf := fmt.Sprintf("sentinel monitor %[1]s 127.0.0.1 %[2]s 2\nsentinel down-after-milliseconds %[1]s %[3]s\nsentinel failover-timeout %[1]s 3000\n",
			masterName, portOf(master.addr), downAfterMillis)
		require.NoError(r.t, os.WriteFile(filepath.Join(s.dir, "sentinel.conf"), []byte(conf), 0o600))
		s.start()
		r.sentinels, settings.Addrs = append(r.sentinels, s), append(settings.Addrs, s.addr)
	}
	r.awaitSentinels(master)
	return settings
}

func (r *rig) awaitSentinels(master *redisServer) {
	for _, s := range r.sentinels {
		s.awaitReady(func() bool {
			return strings.HasSuffix(s.info("master0"), "status=ok,address="+master.addr+",slaves=1,sentinels=3")
		})
	}
}

// startCluster starts three masters with a replica each.
func (r *rig) startCluster() config.Redis {
	settings := config.Redis{Cluster: true}
	for range 6 {
		s := r.addRedis("--cluster-enabled", "yes", "--cluster-port", portOf(freeAddr()), "--cluster-node-timeout", downAfterMillis)
		settings.Addrs = append(settings.Addrs, s.addr)
	}
	r.redises[0].run(slices.Concat([]string{"redis-cli", "--cluster", "create"}, settings.Addrs, []string{"--cluster-replicas", "1", "--cluster-yes"})...)
	r.awaitCluster()
	return settings
}

func (r *rig) awaitCluster() {
	for _, s := range r.redises {
		s.awaitReady(func() bool {
			nodes := s.ClusterNodes(background).Val()
			return strings.Contains(s.ClusterInfo(background).Val(), "cluster_state:ok") && strings.Count(nodes, "slave") == 3 && !strings.Contains(nodes, "fail")
		})
	}
}

// idMaster finds the master that issues order IDs, and its replica, which by then has all that the master had.
func (r *rig) idMaster() (master, replica *redisServer) {
	r.await("a master with a replica in step", func() bool {
		for _, master = range r.redises {
			if master.Set(background, marker, 1, 0).Err() != nil {
				continue
			}
			for _, replica = range r.redises {
				if replica.info("master_port") == portOf(master.addr) {
					return master.Wait(background, 1, patience).Val() == 1
				}
			}
		}
		return false
	})
	return master, replica
}
