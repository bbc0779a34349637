//go:build linux

package faults

import (
	"bytes"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// drawLease is how long other instances leave a small draw to the one that began it.
const drawLease = 3 * time.Second

// killDrawer kills the instance that has sealed a draw, just before it would store the result.
func killDrawer(r *rig) {
	traps := make([]<-chan commit, len(r.instances))
	for n, i := range r.instances {
		traps[n] = i.trapCommit(func(sql []byte) (int64, bool) {
			return 0, bytes.Contains(sql, []byte("tb_line_part")) && bytes.Contains(sql, []byte("tb_draw"))
		})
	}
	var drawer *instance
	r.await("a draw", func() bool {
		for n, caught := range traps {
			if len(caught) > 0 {
				drawer = r.instances[n]
			}
		}
		return drawer != nil
	})
	for _, i := range r.instances {
		i.database.requests.trap.Store(nil)
	}
	drawer.kill()
	drawer.database.reset()
	killed := now()
	(<-traps[drawer.number]).release()

	unfinished := func() int64 {
		return r.databases[0].number("SELECT COUNT(*) FROM seckill.tb_draw WHERE lease_end_time IS NOT NULL AND draw_time IS NULL")
	}
	require.NotZero(r.t, unfinished(), "the draw was not cut short")
	r.await("another instance to make the draw", func() bool { return unfinished() == 0 })
	assert.Less(r.t, now()-killed, drawLease+resumeWithin+*slack)
	drawer.start()
	r.expectRecovery()
}
