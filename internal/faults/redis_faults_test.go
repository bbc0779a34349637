//go:build linux

package faults

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"
)

// killRedis saves first, so that every older login must outlive the outage.
func killRedis(r *rig) {
	s, saved := r.redises[0], now()
	s.do("SAVE")
	r.losingLogins(saved, func() {
		s.kill()
		r.expectRefusals(now())
		s.start()
	})
	r.expectRecovery()
}

func restoreOldSnapshot(r *rig) {
	s, saved := r.redises[0], now()
	s.do("SET", marker, "old")
	s.do("SAVE")
	time.Sleep(time.Duration(r.dice.IntN(1200)) * time.Millisecond) // IDs go on, in this second or the next
	r.expectRecovery()
	s.do("SET", marker, "new")
	r.losingLogins(saved, func() {
		s.kill()
		s.start()
	})
	r.expectRecovery()
	require.Equal(r.t, "old", s.Get(background, marker).Val())
}

func emptyRedis(r *rig) {
	start := now()
	r.losingLogins(0, func() { r.redises[0].do("FLUSHALL") })
	r.awaitCall("a shopper to be logged out", start, func(c call) bool { return c.status == http.StatusUnauthorized })
	r.expectRecovery()
}

func starveRedis(r *rig) {
	s := r.redises[0]
	s.do("CONFIG", "RESETSTAT")
	s.do("CONFIG", "SET", "maxmemory", "1")
	r.expectRefusals(now())
	require.NotEmpty(r.t, s.info("errorstat_OOM"))
	s.do("CONFIG", "SET", "maxmemory", "0")
	r.expectRecovery()
}

func flushScripts(r *rig) {
	s := r.redises[0]
	s.do("CONFIG", "RESETSTAT")
	s.do("SCRIPT", "FLUSH")
	r.expectRecovery()
	require.NotEmpty(r.t, s.info("errorstat_NOSCRIPT"))
}

func silenceRedis(r *rig) {
	r.redisLink.replies.shut.Store(true)
	r.expectRefusals(now())
	r.redisLink.reset()
	r.expectRecovery()
}

// loseMaster ends the master that issues IDs: SIGKILL closes its connections, and SIGSTOP leaves them silent, as a
// lost machine does. Sales must resume while it is still away.
func (r *rig) loseMaster(how syscall.Signal) (lost, promoted *redisServer) {
	inStep := now()
	lost, promoted = r.idMaster()
	r.losingLogins(inStep, func() {
		lost.signal(how)
		start := now()
		r.expectRefusals(start)
		r.await("the replica's promotion", func() bool { return promoted.info("role") == "master" })
		r.t.Log("the replica was promoted after", (now() - start).Round(time.Millisecond))
	})
	r.expectRecovery()
	if how != syscall.SIGKILL {
		lost.kill()
	}
	<-lost.ended
	return lost, promoted
}

func killSentinelMaster(r *rig) {
	r.rejoin(r.loseMaster(syscall.SIGKILL))
}

// silenceMasterAndSentinel loses a machine that runs both. The sentinel is one that an instance relies on.
func silenceMasterAndSentinel(r *rig) {
	n := slices.IndexFunc(r.sentinels, func(s *redisServer) bool { return strings.Contains(s.ClientList(background).Val(), " sub=2 ") })
	require.GreaterOrEqual(r.t, n, 0, "no instance listens to a sentinel")
	r.sentinels[n].signal(syscall.SIGSTOP)
	lost, promoted := r.loseMaster(syscall.SIGSTOP)
	r.sentinels[n].kill()
	r.sentinels[n].start()
	r.rejoin(lost, promoted)
}

func (r *rig) rejoin(lost, promoted *redisServer) {
	lost.start("--replicaof", "127.0.0.1", portOf(promoted.addr))
	lost.awaitReplicating()
	r.awaitSentinels(promoted)
}

func failOverCluster(how syscall.Signal) func(*rig) {
	return func(r *rig) {
		lost, _ := r.loseMaster(how)
		lost.start()
		lost.awaitReplicating()
		r.awaitCluster()
	}
}
