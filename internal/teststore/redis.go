package teststore

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var errPortTaken = errors.New("the port is taken")

// Redis is a redis-server process that belongs to one test.
type Redis struct {
	Addr string

	t    testing.TB
	dir  string
	args []string
	cmd  *exec.Cmd
}

// StartRedis starts a server on a free loopback port, with args added to its command line, and kills it when the test
// ends. It saves nothing unless told to. Without redis-server the test is skipped, unless real stores were asked for.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil && !Real() {
		t.Skip("redis-server is not installed")
	}
	r := &Redis{t: t, dir: t.TempDir(), args: args}
	t.Cleanup(r.Kill)

	err := errPortTaken // another process may take a free port before Redis does
	for tries := 0; errors.Is(err, errPortTaken) && tries < 10; tries++ {
		r.Addr = FreeAddr(t)
		err = r.start()
	}
	require.NoError(t, err)
	return r
}

// Kill ends the server as a crash would.
func (r *Redis) Kill() {
	if r.cmd != nil {
		_ = r.cmd.Process.Kill() // fails only if it has ended already
		_ = r.cmd.Wait()         // reports the kill
		r.cmd = nil
	}
}

// Restart kills the server if it runs, and starts it on the same address with whatever it last saved.
func (r *Redis) Restart() {
	r.t.Helper()
	r.Kill()
	require.NoError(r.t, r.start())
}

// start waits for the server's own word that it is ready: an answer on the port might come from another test's server.
func (r *Redis) start() error {
	host, port, err := net.SplitHostPort(r.Addr)
	if err != nil {
		return err
	}
	args := append([]string{"--bind", host, "--port", port, "--dir", r.dir, "--save", ""}, r.args...)
	cmd := exec.Command("redis-server", args...) //nolint:noctx // it must outlive the test's context, for other cleanups
	dieWithParent(cmd)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	r.cmd = cmd

	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), "Ready to accept connections") {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return nil
		}
		fmt.Fprintln(&log, lines.Text())
	}
	r.Kill()
	if strings.Contains(log.String(), "already in use") {
		return errPortTaken
	}
	return fmt.Errorf("redis-server did not start:\n%s", &log)
}

// FreeAddr returns a loopback address that nothing listened on a moment ago.
func FreeAddr(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
