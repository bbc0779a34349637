package cli

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const (
	asProgram = "SECKILL_TEST_AS_PROGRAM"
	patience  = 2 * time.Minute
)

// TestMain lets this test binary be the program, so that tests can signal a real process and build nothing.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // ends if the test dies without its cleanups
		os.Exit(3)
	}()
	os.Exit(Main())
}

type process struct {
	stdout, stderr apptest.Console

	t      *testing.T
	cmd    *exec.Cmd
	exited chan struct{}
}

// launch starts a command line in an empty folder, and kills it when the test ends.
func launch(t *testing.T, env []string, name string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.Command(name, args...), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = t.TempDir(), &p.stdout, &p.stderr
	p.cmd.Env = append(append(os.Environ(), asProgram+"=1", "GORACE=atexit_sleep_ms=0"), env...)
	_, err := p.cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // status reads the result
		close(p.exited)
	}()
	t.Cleanup(p.kill)
	return p
}

func program(t *testing.T) string {
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

func seckill(t *testing.T, cfg config.Config, args ...string) *process {
	t.Helper()
	return launch(t, teststore.Env(cfg), program(t), args...)
}

func needs(t *testing.T, programs ...string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither SIGTERM nor a POSIX shell")
	}
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil {
			t.Skip(name, "is not installed")
		}
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails only if it has ended already
	<-p.exited
}

func (p *process) terminate() *process {
	require.NoError(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	return p
}

func (p *process) output() string { return p.stdout.String() + p.stderr.String() }

func (p *process) exits(status int) {
	p.t.Helper()
	select {
	case <-p.exited:
		require.Equal(p.t, status, p.cmd.ProcessState.ExitCode(), "%v\n%s", p.cmd.Args[1:], p.output())
	case <-time.After(patience):
		require.FailNow(p.t, "it did not exit", p.output())
	}
}

// succeeds returns the standard output.
func (p *process) succeeds() string {
	p.t.Helper()
	p.exits(0)
	return p.stdout.String()
}

// fails returns the standard error.
func (p *process) fails() string {
	p.t.Helper()
	p.exits(1)
	return p.stderr.String()
}

// prints waits for output that matches a pattern, and returns its last group.
func (p *process) prints(pattern string) string {
	p.t.Helper()
	wanted, deadline := regexp.MustCompile(pattern), time.After(patience)
	for over := false; ; {
		if match := wanted.FindStringSubmatch(p.output()); match != nil {
			return match[len(match)-1]
		}
		require.False(p.t, over, "it never printed %s:\n%s", pattern, p.output())
		select {
		case <-p.exited:
			over = true
		case <-deadline:
			over = true
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func (p *process) url() string {
	p.t.Helper()
	return p.prints(`msg=serving url=(\S+) `)
}

// deploy starts one instance on the embedded stores, and two at once on real ones.
func deploy(t *testing.T, cfg config.Config) (*apptest.Site, []*process) {
	t.Helper()
	instances := []*process{seckill(t, cfg)}
	if !cfg.Embedded() {
		instances = append(instances, seckill(t, cfg, "serve"))
	}
	site := apptest.Connect(t)
	for _, instance := range instances {
		site.URLs = append(site.URLs, instance.url())
	}
	return site, instances
}
