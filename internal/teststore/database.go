package teststore

import (
	"database/sql"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Database is a MySQL or MariaDB process that belongs to one test, which may therefore change its settings.
type Database struct {
	Addr    string
	MariaDB bool

	t    testing.TB
	root string // a DSN
}

// StartDatabase starts the same program as the server in SECKILL_TEST_MYSQL, with args added to its command line,
// and kills it when the test ends. It skips the test unless that server runs on this machine.
func StartDatabase(t testing.TB, args ...string) *Database {
	t.Helper()
	if !Real() {
		t.Skip("needs a database server: set " + MySQLVariable)
	}
	version, home := installation(t)
	d := &Database{t: t, MariaDB: strings.Contains(version, "MariaDB")}
	server, install := filepath.Join(home, "bin", "mysqld"), []string{"--initialize-insecure"}
	installer := server
	if d.MariaDB {
		server, installer = filepath.Join(home, "sbin", "mariadbd"), filepath.Join(home, "bin", "mariadb-install-db")
		// Without --rpm the script changes the owner of a system folder when root runs it.
		install = []string{"--rpm", "--auth-root-authentication-method=normal", "--skip-test-db"}
	}
	if _, err := os.Stat(server); err != nil {
		t.Skipf("the server in %s is not installed on this machine: %v", MySQLVariable, err)
	}

	dir, err := os.MkdirTemp("", "seckill-db") //nolint:usetesting // a test's own folder makes too long a path for the socket
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	files := []string{"--no-defaults", "--datadir=" + filepath.Join(dir, "data"), "--tmpdir=" + dir}
	if os.Geteuid() == 0 {
		files = append(files, "--user=root")
	}
	output, err := exec.CommandContext(t.Context(), installer, slices.Concat(files, install)...).CombinedOutput()
	require.NoError(t, err, "%s", output)

	var running process
	t.Cleanup(running.Kill)
	socket := filepath.Join(dir, "socket")
	d.root = "root@unix(" + socket + ")/?multiStatements=true"
	d.Addr = onFreeAddr(t, func(addr string) error {
		host, port, _ := net.SplitHostPort(addr)
		listen := []string{"--socket=" + socket, "--bind-address=" + host, "--port=" + port, "--skip-name-resolve", "--loose-mysqlx=off"}
		return running.launch("ready for connections", server, slices.Concat(files, listen, args)...)
	})
	return d
}

// Exec runs statements as root.
func (d *Database) Exec(statements string) {
	d.t.Helper()
	require.NoError(d.t, execute(d.root, statements), statements)
}

func installation(t testing.TB) (version, home string) {
	db, err := sql.Open("mysql", os.Getenv(MySQLVariable))
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.QueryRowContext(t.Context(), "SELECT @@version, @@basedir").Scan(&version, &home))
	return version, home
}
