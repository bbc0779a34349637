package teststore

import (
	"net"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// Redis is a redis-server process that belongs to one test.
type Redis struct {
	process
	Addr string

	t    testing.TB
	dir  string
	args []string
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

	r.Addr = onFreeAddr(t, r.start)
	return r
}

// Restart kills the server if it runs, and starts it on the same address with whatever it last saved.
func (r *Redis) Restart() {
	r.t.Helper()
	r.Kill()
	require.NoError(r.t, r.start(r.Addr))
}

func (r *Redis) start(addr string) error {
	host, port, _ := net.SplitHostPort(addr)
	args := append([]string{"--bind", host, "--port", port, "--dir", r.dir, "--save", ""}, r.args...)
	return r.launch("Ready to accept connections", "redis-server", args...)
}

// FreeAddr returns a loopback address that nothing listened on a moment ago.
func FreeAddr(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
