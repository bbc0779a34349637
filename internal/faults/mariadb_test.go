//go:build linux

package faults

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"
)

// mariadb is a server that flushes every commit and has the default limit on connections.
type mariadb struct {
	*process
	addr string
	root *sql.DB
}

func (r *rig) newMariaDB() *mariadb {
	m := &mariadb{process: r.newProcess(fmt.Sprint("mariadb-", len(r.databases))), addr: freeAddr()}
	if os.Geteuid() == 0 { // neither the server nor Galera's rsync works as root
		const nobody = 65534
		m.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		require.NoError(r.t, os.Chown(m.dir, nobody, nobody))
	}
	files := []string{"--no-defaults", "--datadir=" + filepath.Join(m.dir, "data"), "--tmpdir=" + m.dir, "--innodb-log-file-size=48M"}
	m.run(append(append([]string{"mariadb-install-db"}, files...), "--auth-root-authentication-method=normal", "--skip-test-db")...)
	m.args = append(append([]string{"mariadbd"}, files...), "--socket="+filepath.Join(m.dir, "socket"), "--skip-name-resolve",
		"--bind-address=127.0.0.1", "--port="+portOf(m.addr), "--innodb-buffer-pool-size=1G", "--innodb-flush-log-at-trx-commit=1")
	m.root = m.connect("")
	r.databases = append(r.databases, m)
	return m
}

func (m *mariadb) connect(schema string) *sql.DB {
	cfg := mysql.NewConfig()
	cfg.User, cfg.Net, cfg.Addr, cfg.DBName = "root", "tcp", m.addr, schema
	cfg.ParseTime, cfg.MultiStatements, cfg.ReadTimeout, cfg.Logger = true, true, patience, &mysql.NopLogger{}
	connector, err := mysql.NewConnector(cfg)
	require.NoError(m.rig.t, err)
	db := sql.OpenDB(connector)
	m.rig.t.Cleanup(func() { _ = db.Close() })
	return db
}

func (m *mariadb) start(more ...string) {
	m.launch(more...)
	m.awaitReady(func() bool { return m.root.Ping() == nil })
}

// createSchema gives the service an account that is subject to read_only and to the limit on connections.
func (m *mariadb) createSchema() {
	m.exec("CREATE DATABASE seckill; CREATE USER seckill@'127.0.0.1'; GRANT ALL ON seckill.* TO seckill@'127.0.0.1'")
}

func (m *mariadb) exec(statements string) {
	_, err := m.root.Exec(statements)
	require.NoError(m.rig.t, err, statements)
}

func (m *mariadb) number(query string, args ...any) (n int64) {
	require.NoError(m.rig.t, m.root.QueryRow(query, args...).Scan(&n), query)
	return n
}

func (m *mariadb) status(name string) int64 {
	return m.number("SELECT variable_value FROM information_schema.global_status WHERE variable_name = ?", name)
}

// sessions counts those of the service whose state is like a pattern.
func (m *mariadb) sessions(state string) int64 {
	return m.number("SELECT COUNT(*) FROM information_schema.processlist WHERE user = 'seckill' AND COALESCE(state, '') LIKE ?", state)
}

func (m *mariadb) orderCreated(id int64) (created time.Time) {
	require.NoError(m.rig.t, m.root.QueryRow("SELECT create_time FROM seckill.tb_voucher_order WHERE id = ?", id).Scan(&created), "order %d", id)
	return created
}

// stallCommits lets transactions run as far as COMMIT, where they wait.
func (m *mariadb) stallCommits() (release func()) {
	backup := m.connect("")
	_, err := backup.Exec("BACKUP STAGE START; BACKUP STAGE BLOCK_COMMIT")
	require.NoError(m.rig.t, err)
	return func() { _ = backup.Close() }
}

func (m *mariadb) awaitStalledCommit() {
	m.rig.await("a COMMIT to stall", func() bool { return m.sessions("Waiting for backup lock") > 0 })
}

// evictAfter is how long Galera waits for a node that has gone quiet. Its default is 5 s.
const evictAfter = 3 * time.Second

func (r *rig) startGalera() {
	peers := []string{freeAddr(), freeAddr(), freeAddr()}
	for _, peer := range peers {
		m := r.newMariaDB()
		m.args = append(m.args, "--wsrep-on", "--wsrep-provider="+*galeraLibrary, "--binlog-format=ROW", "--innodb-autoinc-lock-mode=2",
			"--wsrep-cluster-address=gcomm://"+strings.Join(peers, ","), "--wsrep-node-name="+m.name, "--wsrep-node-address="+peer,
			"--wsrep-sst-method=rsync", "--wsrep-sst-receive-address="+freeAddr(),
			fmt.Sprintf("--wsrep-provider-options=gmcast.listen_addr=tcp://%s;ist.recv_addr=%s;gcache.size=32M;evs.suspect_timeout=PT%.0fS",
				peer, freeAddr(), evictAfter.Seconds()))
	}
	r.databases[0].start("--wsrep-new-cluster")
	r.databases[1].launch()
	r.databases[2].launch()
	r.awaitGalera()
}

func (r *rig) awaitGalera() {
	const synced = 4
	for _, m := range r.databases {
		m.awaitReady(func() bool {
			return m.root.Ping() == nil && m.status("wsrep_local_state") == synced && m.status("wsrep_cluster_size") == 3
		})
	}
}
