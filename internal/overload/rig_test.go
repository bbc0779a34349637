//go:build linux

package overload

import (
	"bytes"
	"database/sql"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

var (
	measure = flag.Bool("measure", false, "run the measurements, on the server in "+teststore.MySQLVariable)
	binary  = flag.String("seckill", "../../seckill", "the service's binary, which `make build` makes")
)

const (
	crowd       = 10_000
	memoryLimit = 600 << 20
)

// rig is the service with its default limits, in a process of its own so that its memory can be read.
type rig struct {
	*apptest.Site
	t    *testing.T
	addr string
	pid  int
	db   *sql.DB
}

func start(t *testing.T) *rig {
	if !*measure {
		t.Skip("runs only with -measure")
	}
	require.True(t, teststore.Real(), "set "+teststore.MySQLVariable)
	cfg := apptest.Config(t)
	cfg.HTTPAddr, cfg.PurchaseTimeout = teststore.FreeAddr(t), config.Default().PurchaseTimeout
	path, err := filepath.Abs(*binary)
	require.NoError(t, err)
	service := exec.CommandContext(t.Context(), path)
	service.Env, service.Stderr = append(os.Environ(), teststore.Env(cfg)...), os.Stderr
	require.NoError(t, service.Start())
	t.Cleanup(func() { _ = service.Wait() }) // reports the kill
	require.Eventually(t, func() bool {
		response, err := http.Get("http://" + cfg.HTTPAddr + "/readyz")
		return err == nil && response.Body.Close() == nil
	}, time.Minute, 10*time.Millisecond)

	db, err := sql.Open("mysql", cfg.MySQLDSN)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return &rig{Site: apptest.Connect(t, "http://"+cfg.HTTPAddr), t: t, addr: cfg.HTTPAddr, pid: service.Process.Pid, db: db}
}

func (r *rig) assertMemory() {
	process, err := procfs.NewProc(r.pid)
	require.NoError(r.t, err)
	status, err := process.NewStatus()
	require.NoError(r.t, err)
	r.t.Logf("peak memory: %d MB", status.VmHWM>>20)
	assert.Less(r.t, status.VmHWM, uint64(memoryLimit))
}

// assertStaffCanPause uses a stored key and a new connection, as someone who has just been called in would.
func (r *rig) assertStaffCanPause(sale int64, key string) {
	began := time.Now()
	apptest.Connect(r.t, r.URLs...).Post(fmt.Sprintf("/admin/vouchers/%d/pause", sale), key, nil).OK()
	r.t.Logf("staff paused the sale in %v", time.Since(began).Round(time.Millisecond))
}

// caller speaks just enough HTTP to leave the processors to the service.
type caller struct {
	net.Conn
	buffer [1024]byte
	answers
}

func (r *rig) connect(n int) []*caller {
	callers := make([]*caller, n)
	for i := range callers {
		conn, err := net.Dial("tcp", r.addr)
		require.NoError(r.t, err)
		r.t.Cleanup(func() { _ = conn.Close() })
		callers[i] = &caller{Conn: conn, answers: answers{}}
	}
	return callers
}

// each runs work for all callers at once, and returns the function that waits for them and adds up their answers.
func each(callers []*caller, work func(i int, c *caller)) (wait func() answers) {
	var running sync.WaitGroup
	for i, c := range callers {
		running.Go(func() { work(i, c) })
	}
	return func() answers {
		running.Wait()
		all := answers{}
		for _, c := range callers {
			for outcome, times := range c.answers {
				all[outcome] = append(all[outcome], times...)
			}
		}
		return all
	}
}

// ask sends a request and records its outcome, with the time since it was due.
func (c *caller) ask(due time.Time, request, credential string) {
	_, err := c.Write(fmt.Appendf(c.buffer[:0], "%s HTTP/1.1\r\nHost: shop\r\nAuthorization: %s\r\n\r\n", request, credential))
	answer := c.buffer[:0]
	for err == nil && !bytes.HasSuffix(answer, []byte("}")) {
		var n int
		n, err = c.Read(c.buffer[len(answer):])
		answer = answer[:len(answer)+n]
	}
	outcome := "OK"
	if _, rest, refused := bytes.Cut(answer, []byte(`"code":"`)); err != nil {
		outcome = "NO_ANSWER"
	} else if refused {
		outcome = string(rest[:bytes.IndexByte(rest, '"')])
	}
	c.answers[outcome] = append(c.answers[outcome], time.Since(due))
}

func purchase(sale int64) string { return fmt.Sprint("POST /voucher-order/seckill/", sale) }

// answers holds the time of each answer, by outcome.
type answers map[string][]time.Duration

func (a answers) count() (n int) {
	for _, times := range a {
		n += len(times)
	}
	return n
}

func (a answers) percentile(outcome string, p int) time.Duration {
	times := a[outcome]
	slices.Sort(times)
	return times[(len(times)-1)*p/100].Round(time.Millisecond)
}

func (a answers) log(t *testing.T, who string) {
	for outcome, times := range a {
		t.Logf("%s: %d %s, median %v, p99 %v", who, len(times), outcome, a.percentile(outcome, 50), a.percentile(outcome, 99))
	}
}
