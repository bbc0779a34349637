package teststore

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var errPortTaken = errors.New("the port is taken")

// process is a server that belongs to one test.
type process struct{ cmd *exec.Cmd }

// Kill ends the server as a crash would.
func (p *process) Kill() {
	if p.cmd != nil {
		_ = p.cmd.Process.Kill() // fails only if it has ended already
		_ = p.cmd.Wait()         // reports the kill
		p.cmd = nil
	}
}

// launch waits for the server's own word that it is ready: an answer on the port might come from another test's server.
func (p *process) launch(ready, program string, args ...string) error {
	cmd := exec.Command(program, args...) //nolint:noctx // it must outlive the test's context, for other cleanups
	dieWithParent(cmd)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd = cmd

	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), ready) {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return nil
		}
		fmt.Fprintln(&log, lines.Text())
	}
	p.Kill()
	if strings.Contains(log.String(), "already in use") {
		return errPortTaken
	}
	return fmt.Errorf("%s did not start:\n%s", program, &log)
}

// onFreeAddr tries again if another process takes a free port before the server does.
func onFreeAddr(t testing.TB, start func(addr string) error) (addr string) {
	t.Helper()
	err := errPortTaken
	for tries := 0; errors.Is(err, errPortTaken) && tries < 10; tries++ {
		addr = FreeAddr(t)
		err = start(addr)
	}
	require.NoError(t, err)
	return addr
}
