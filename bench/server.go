//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// server is a process that answers HTTP on loopback.
type server struct {
	port string
	cmd  *exec.Cmd
}

func (s *server) url() string { return "http://127.0.0.1:" + s.port }

// start runs the command that launch makes for a free port, and waits until it listens.
func (b *bench) start(launch func(port string) *exec.Cmd) *server {
	free := must(new(net.ListenConfig).Listen(b.ctx, "tcp", "127.0.0.1:0"))
	_, port, _ := net.SplitHostPort(free.Addr().String())
	check(free.Close())

	s := &server{port: port, cmd: launch(port)}
	log := must(os.Create(filepath.Join(b.dir, port+".log")))
	defer log.Close()
	s.cmd.Dir, s.cmd.Stderr = b.dir, log
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(s.cmd.Start())
	for began := time.Now(); time.Since(began) < time.Minute && b.ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(b.ctx, "tcp", free.Addr().String()); err == nil {
			check(conn.Close())
			return s
		}
	}
	panic(fmt.Errorf("%s did not start: %s", s.cmd.Path, must(os.ReadFile(log.Name()))))
}

func (s *server) stop() {
	_ = s.cmd.Process.Kill() // fails only if it has ended already
	_ = s.cmd.Wait()         // reports the kill
}

func (s *server) peakBytes() int64 {
	return int64(must(must(procfs.NewProc(s.cmd.Process.Pid)).NewStatus()).VmHWM)
}

// cpuTimes say where the processors' time went.
type cpuTimes struct{ service, database, redis, wrk time.Duration }

func (b *bench) cpuTimes(servers []*server) (t cpuTimes) {
	of := func(pid int) time.Duration {
		return time.Duration(must(must(procfs.NewProc(pid)).Stat()).CPUTime() * float64(time.Second))
	}
	ofStore := func(name string) time.Duration {
		return of(must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(b.storesDir, name, "pid"))))))))
	}
	for _, s := range servers {
		t.service += of(s.cmd.Process.Pid)
	}
	t.database, t.redis = ofStore("mariadb")+ofStore("mysql"), ofStore("redis")
	return t
}

func (t cpuTimes) since(before cpuTimes) cpuTimes {
	return cpuTimes{service: t.service - before.service, database: t.database - before.database, redis: t.redis - before.redis}
}
