//go:build linux

package faults

import (
	"syscall"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func killInstance(r *rig) {
	i, start := r.anyInstance(), now()
	i.kill()
	r.awaitOutcome(i, start, noAnswer)
	r.expectSales(r.allBut(i), now(), resumeWithin)
	i.start()
	r.expectRecovery()
}

// killEmbedded takes the in-process Redis along.
func killEmbedded(r *rig) {
	r.losingLogins(0, func() { killInstance(r) })
}

// killEverything leaves nobody who remembers the last ID.
func killEverything(r *rig) {
	start := now()
	r.losingLogins(0, func() {
		for _, p := range r.processes {
			p.kill()
		}
		r.redises[0].start()
	})
	r.databases[0].start()
	for _, i := range r.instances {
		r.awaitOutcome(i, start, noAnswer)
		i.start()
	}
	r.expectRecovery()
}

// restartInTurn signals each instance while it has a COMMIT on the way. Shoppers do not retry a purchase
// that a stopping instance leaves unanswered, so the checker would find its order.
func restartInTurn(r *rig) {
	for _, i := range r.instances {
		commit := r.catchCommit(i)
		time.AfterFunc(300*time.Millisecond, commit.release)
		i.stop()
		answer := r.firstAnswer(i, commit)
		require.NotZero(r.t, answer.status, "%v", answer)
		i.start()
		r.expectRecovery()
	}
}

// freezeInstance stops one between a batch's lock and its COMMIT.
func freezeInstance(r *rig) {
	i := r.anyInstance()
	commit := r.catchCommit(i)
	frozen := now()
	i.signal(syscall.SIGSTOP)
	_, err := r.databases[0].root.Exec("SELECT id FROM seckill.tb_voucher WHERE id = ? FOR UPDATE NOWAIT", r.crowd.mainSale())
	require.ErrorContains(r.t, err, "Lock wait timeout", "the frozen instance holds no lock")

	r.expectSales(r.allBut(i), frozen, unlockWithin)
	commit.release()
	i.signal(syscall.SIGCONT)
	r.crowd.freezes = append(r.crowd.freezes, freeze{i.number, span{frozen, now()}})
	require.False(r.t, r.wasStored(commit), "the frozen batch was committed after all")
	r.expectRecovery()
}

// fillDisk makes the kernel refuse every write to a file, which unlike a small file system needs no privilege.
func fillDisk(r *rig) {
	i := r.instances[0]
	var usual unix.Rlimit
	require.NoError(r.t, unix.Prlimit(i.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	require.NoError(r.t, unix.Prlimit(i.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil))
	full := now()
	r.expectRefusals(full)
	r.awaitOutcome(i, full, "UNAVAILABLE") // a write that failed leaves no doubt
	require.NoError(r.t, unix.Prlimit(i.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	r.expectRecovery()
}
