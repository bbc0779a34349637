//go:build linux

package faults

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const (
	ownerKey      = "an-owner-key-for-faults"
	paymentSecret = "whsec_YS1wYXltZW50LXNlY3JldC1mb3ItZmF1bHRz"
)

// instance is a process of the service, with the default settings but for its addresses, secrets and drain delay.
type instance struct {
	*process
	number   int
	url      string
	database *link
	draining atomic.Bool
}

// addInstance starts one on a database and a Redis, or with nil on the embedded stores.
func (r *rig) addInstance(db *mariadb, redis config.Redis) {
	cfg := config.Default()
	cfg.HTTPAddr, cfg.AdminKey, cfg.PaymentSecret, cfg.Redis = freeAddr(), ownerKey, paymentSecret, redis
	cfg.DrainDelay = 100 * time.Millisecond // the crowd does not watch /readyz
	number := len(r.instances)
	i := &instance{process: r.newProcess(fmt.Sprint("instance-", number)), number: number, url: "http://" + cfg.HTTPAddr}
	if db != nil {
		i.database = r.newLink(db.addr)
		cfg.MySQLDSN = fmt.Sprintf("seckill@tcp(%s)/seckill", i.database.Listen)
	}
	i.args, i.env = []string{*binary}, teststore.Env(cfg)
	r.instances = append(r.instances, i)
	i.start()
}

func (i *instance) start() {
	i.launch()
	i.awaitReady(func() bool {
		response, err := http.Get(i.url + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	i.draining.Store(false)
}

// stop ends the instance in good order.
func (i *instance) stop() {
	i.draining.Store(true)
	i.signal(syscall.SIGTERM)
	i.rig.await(i.name+" to stop", func() bool { return !i.running() })
	require.True(i.rig.t, i.cmd.ProcessState.Success(), "%s: %v", i.name, i.cmd.ProcessState)
}
