//go:build linux

package faults

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/stretchr/testify/require"
)

// process is a program that a rig runs in a folder of its own, which also takes its log.
type process struct {
	rig  *rig
	name string
	dir  string
	args []string
	env  []string
	user *syscall.Credential

	cmd   *exec.Cmd
	ended chan struct{}
}

func (r *rig) newProcess(name string) *process {
	p := &process{rig: r, name: name, dir: filepath.Join(r.dir, name)}
	require.NoError(r.t, os.Mkdir(p.dir, 0o755))
	r.processes = append(r.processes, p)
	return p
}

func (p *process) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), p.env...)
	// The group takes its children along. The signal covers a suite that dies without cleaning up.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, Credential: p.user}
	return cmd
}

// run runs another program to its end, in the process's folder and with its settings.
func (p *process) run(args ...string) {
	output, err := p.command(args...).CombinedOutput()
	require.NoError(p.rig.t, err, "%v\n%s", args, output)
}

// launch starts the program, with more arguments for this once, and does not wait for it to be ready.
func (p *process) launch(more ...string) {
	log, err := os.OpenFile(filepath.Join(p.dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	require.NoError(p.rig.t, err)
	defer log.Close()
	cmd, ended := p.command(p.args...), make(chan struct{})
	cmd.Args = append(cmd.Args, more...)
	cmd.Stdout, cmd.Stderr = log, log
	require.NoError(p.rig.t, cmd.Start())
	p.cmd, p.ended = cmd, ended
	go func() {
		_ = cmd.Wait() // ProcessState has the result
		close(ended)
	}()
}

// awaitReady fails at once if the program ends instead.
func (p *process) awaitReady(ready func() bool) {
	p.rig.t.Helper()
	p.rig.await(p.name+" to be ready", func() bool {
		require.True(p.rig.t, p.running(), "%s ended; see its log", p.name)
		return ready()
	})
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return p.cmd != nil
	}
}

func (p *process) signal(s syscall.Signal) {
	require.True(p.rig.t, p.running(), "%s ended by itself; see its log", p.name)
	require.NoError(p.rig.t, syscall.Kill(-p.cmd.Process.Pid, s))
}

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

// Ports lie below those of outgoing connections, one of which could take a dead server's port before it is back.
var lastPort = 20000 + rand.IntN(100)*100

func freeAddr() string {
	for {
		lastPort++
		addr := fmt.Sprint("127.0.0.1:", lastPort)
		if listener, err := net.Listen("tcp", addr); err == nil {
			_ = listener.Close()
			return addr
		}
	}
}

func portOf(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	return port
}
