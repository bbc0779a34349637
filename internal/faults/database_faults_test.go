//go:build linux

package faults

import (
	"syscall"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func killDatabase(r *rig) {
	r.databases[0].kill()
	r.expectRefusals(now())
	r.databases[0].start()
	r.expectRecovery()
}

// killStalledDatabase catches a service that answers before COMMIT, which a plain kill seldom does.
func killStalledDatabase(r *rig) {
	db := r.databases[0]
	commit := r.catchCommit(r.anyInstance())
	defer db.stallCommits()()
	commit.release()
	db.awaitStalledCommit()
	time.Sleep(200 * time.Millisecond) // for a hasty answer to arrive
	killDatabase(r)
}

// stallDatabase outlasts the deadline, so that statements which the service gave up on would pile up on the server.
func stallDatabase(r *rig) {
	db := r.databases[0]
	turnedAway := db.status("connection_errors_max_connections")
	resume := db.stallCommits()
	db.awaitStalledCommit()
	stalled, overdue := now(), answerWithin+*slack
	r.expectRefusals(stalled)
	time.Sleep(stalled + overdue + time.Second - now())
	assert.Zero(r.t, db.number("SELECT COUNT(*) FROM information_schema.processlist WHERE user = 'seckill' AND command = 'Query' AND time_ms > ?",
		overdue.Milliseconds()), "statements that the service gave up on still wait")
	resume()
	r.expectRecovery()
	assert.Equal(r.t, turnedAway, db.status("connection_errors_max_connections"), "the service used up the server's connections")
}

// slowDatabase leaves room for two round trips before the deadline, and a purchase needs more.
func slowDatabase(r *rig) {
	for _, i := range r.instances {
		i.database.replies.slow(600 * time.Millisecond)
	}
	r.expectRefusals(now())
	for _, i := range r.instances {
		i.database.replies.slow(0)
	}
	r.expectRecovery()
}

func silenceDatabase(r *rig) {
	for _, i := range r.instances {
		i.database.requests.shut.Store(true)
		i.database.replies.shut.Store(true)
	}
	r.expectRefusals(now())
	for _, i := range r.instances {
		i.database.reset()
	}
	r.expectRecovery()
}

// freezeDatabase is silence after which the server still works through all that it was sent.
func freezeDatabase(r *rig) {
	r.databases[0].signal(syscall.SIGSTOP)
	r.expectRefusals(now())
	r.databases[0].signal(syscall.SIGCONT)
	r.expectRecovery()
}

// makeReadOnly does so between a batch's lock and its writes. The server then says no, which leaves no doubt.
func makeReadOnly(r *rig) {
	i, db := r.anyInstance(), r.databases[0]
	commit := r.catchCommit(i)
	r.await("the switch to read-only", func() bool {
		_, err := db.root.Exec("SET STATEMENT lock_wait_timeout = 0 FOR SET GLOBAL read_only = 1")
		if err != nil { // those who wait for the batch's lock are in the way
			db.exec("KILL QUERY USER seckill@'127.0.0.1'")
		}
		return err == nil
	})
	switched := now()
	commit.release()
	if answer := r.firstAnswer(i, commit); switched-answer.from < answerWithin/2 { // or else its deadline may have come first
		assert.Equal(r.t, "UNAVAILABLE", answer.outcome)
	}
	r.expectRefusals(switched)
	db.exec("SET GLOBAL read_only = 0")
	r.expectRecovery()
}

func exhaustConnections(r *rig) {
	const limit = 10 // the least that the server takes
	db := r.databases[0]
	hogs := db.connect("")
	var held []func() error
	for range limit {
		hog, err := hogs.Conn(background)
		require.NoError(r.t, err)
		held = append(held, hog.Close)
	}
	usual, turnedAway := db.number("SELECT @@max_connections"), db.status("connection_errors_max_connections")
	db.exec("SET GLOBAL max_connections = 10")
	for _, i := range r.instances {
		i.database.reset()
	}
	r.expectRefusals(now())
	require.Greater(r.t, db.status("connection_errors_max_connections"), turnedAway)
	_, err := db.root.Exec("SET GLOBAL max_connections = ?", usual)
	require.NoError(r.t, err)
	for _, release := range append(held, hogs.Close) {
		require.NoError(r.t, release())
	}
	r.expectRecovery()
}

// contendOnGalera lets the nodes abort each other's transactions, at any point of which that can happen.
func contendOnGalera(r *rig) {
	aborts := func() (n int64) {
		for _, node := range r.databases {
			n += node.status("wsrep_local_bf_aborts")
		}
		return n
	}
	enough := aborts() + 500
	r.await("conflicts between the nodes", func() bool {
		time.Sleep(100 * time.Millisecond)
		return aborts() >= enough
	})
	r.expectRecovery()
}

// loseGaleraNode kills one in mid-sale. Its instance then moves to another, as behind a balancer.
func loseGaleraNode(r *rig) {
	i := r.anyInstance()
	lost, other := r.databases[i.number], r.databases[(i.number+1)%len(r.databases)]
	lost.kill()
	killed := now()
	r.awaitOutcome(i, killed, "UNAVAILABLE", "OUTCOME_UNKNOWN")
	i.database.moveTo(other.addr)
	r.await("the cluster to drop the node", func() bool { return other.status("wsrep_cluster_size") == 2 })
	r.t.Log("the cluster dropped the node after", (now() - killed).Round(time.Millisecond))
	r.expectRecovery()

	lost.launch()
	r.awaitGalera()
	i.database.moveTo(lost.addr)
	r.expectRecovery()
}
