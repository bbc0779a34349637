package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const storePassword = "p@ss:w/rd?#1"

// One test, because a database server takes seconds to install.
func TestOnStoresThatDemandTLSAndPasswords(t *testing.T) {
	t.Parallel()
	certificate, key := loopbackCertificate(t)
	db := teststore.StartDatabase(t, "--ssl-cert="+certificate, "--ssl-key="+key, "--ssl-ca="+certificate,
		"--log-bin=binlog", "--sync-binlog=1", "--server-id=1")
	db.Exec(fmt.Sprintf(`CREATE DATABASE seckill; CREATE USER seckill@'127.0.0.1' IDENTIFIED BY '%s' REQUIRE SSL;
		GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX ON seckill.* TO seckill@'127.0.0.1'`, storePassword))
	redisAddr := teststore.FreeAddr(t)
	_, redisPort, _ := net.SplitHostPort(redisAddr)
	teststore.StartRedis(t, "--port", "0", "--tls-port", redisPort, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no",
		"--user", "default", "off", "--user", "seckill", "on", ">"+storePassword, "~*", "+@all", "-@dangerous", "+info")

	cfg := apptest.Config(t)
	cfg.MySQLDSN, cfg.MySQLCAFile = fmt.Sprintf("seckill:%s@tcp(%s)/seckill", storePassword, db.Addr), certificate
	cfg.Redis = config.Redis{Addrs: []string{redisAddr}, Username: "seckill", Password: storePassword, TLS: true, CAFile: certificate}

	t.Run("a sale runs, whatever the server's mode and the DSN's options", func(t *testing.T) {
		db.Exec("SET GLOBAL sql_mode = " + map[bool]string{true: "'EMPTY_STRING_IS_NULL'", false: "'ANSI'"}[db.MariaDB])
		borrowed := cfg
		borrowed.MySQLDSN += "?columnsWithAlias=true&tinyInt1IsBool=true"
		site := apptest.StartOn(t, borrowed)
		site.Notify(apptest.Data[string](site.Buy(site.Sale(1, nil), site.Shopper())), "paid-1", apptest.Price).OK()
		site.AssertBalanced()
	})

	t.Run("a connection to a primary that turned read-only is dropped", func(t *testing.T) {
		watched := cfg
		withMetrics(&watched)
		site := apptest.StartOn(t, watched)
		db.Exec("SET GLOBAL read_only = ON")
		defer db.Exec("SET GLOBAL read_only = OFF")
		apptest.Connect(t, site.URLs[0]).Post("/shop", apptest.OwnerKey, apptest.JSON{"name": "Noodle house"}).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
		metrics := string(apptest.Connect(t, site.Servers[0].MetricsURL).Get("/metrics", "").Body)
		assert.Contains(t, metrics, `go_sql_open_connections{db_name="writer"} 0`)
		assert.Contains(t, metrics, `seckill_store_errors_total{store="database"} 1`)
	})

	t.Run("a wrong password or certificate stops the start", func(t *testing.T) {
		stranger, _ := loopbackCertificate(t)
		for _, c := range []struct {
			spoil func(*config.Config)
			says  string
		}{
			{func(c *config.Config) { c.MySQLDSN = strings.Replace(c.MySQLDSN, "#1", "#2", 1) }, "MySQL.*Access denied"},
			{func(c *config.Config) { c.MySQLCAFile = "" }, "MySQL.*Access denied"},
			{func(c *config.Config) { c.MySQLCAFile = stranger }, "MySQL.*unknown authority"},
			{func(c *config.Config) { c.MySQLDSN = strings.Replace(c.MySQLDSN, "127.0.0.1", "localhost", 1) }, "MySQL.*certificate.*localhost"},
			{func(c *config.Config) { c.Redis.Password += "2" }, "Redis.*WRONGPASS"},
			{func(c *config.Config) { c.Redis.CAFile = stranger }, "Redis.*unknown authority"},
			{func(c *config.Config) { c.Redis.TLS = false }, "Redis"},
		} {
			spoilt := cfg
			c.spoil(&spoilt)
			_, err := tryStart(t, spoilt)
			require.Error(t, err, c.says)
			assert.Regexp(t, c.says, err.Error())
			assert.NotContains(t, err.Error(), "w/rd")
		}
	})

	t.Run("a certificate to trust rules out plain text", func(t *testing.T) {
		plain := apptest.Config(t)
		plain.MySQLDSN, plain.MySQLCAFile = plain.MySQLDSN+"?tls=preferred", certificate
		_, err := tryStart(t, plain)
		assert.ErrorContains(t, err, "connect to MySQL")
	})

	t.Run("a setting that can lose a committed order stops the start", func(t *testing.T) {
		type risk struct{ on, off, says string }
		risks := []risk{
			{"SET GLOBAL innodb_flush_log_at_trx_commit = 2", "SET GLOBAL innodb_flush_log_at_trx_commit = 1", "innodb_flush_log_at_trx_commit is 2 and must be 1"},
			{"SET GLOBAL sync_binlog = 0", "SET GLOBAL sync_binlog = 1", "sync_binlog is 0 and must be 1"},
			{"ALTER TABLE seckill.tb_voucher_order ENGINE = MyISAM", "ALTER TABLE seckill.tb_voucher_order ENGINE = InnoDB", "tb_voucher_order has no transactions"},
		}
		if !db.MariaDB {
			risks = append(risks, risk{"ALTER INSTANCE DISABLE INNODB REDO_LOG", "ALTER INSTANCE ENABLE INNODB REDO_LOG", "the redo log is off"})
		}
		accepting := cfg
		accepting.AllowUnsafeCommits = true
		for _, r := range risks {
			db.Exec(r.on)
			_, err := tryStart(t, cfg)
			assert.ErrorContains(t, err, r.says)
			log, err := tryStart(t, accepting)
			assert.NoError(t, err)
			assert.Contains(t, log, r.says)
			db.Exec(r.off)
		}
		log, err := tryStart(t, cfg)
		assert.NoError(t, err)
		assert.NotContains(t, log, "WARN")
	})

	t.Run("a binary log of statements does not stop sales unexplained", func(t *testing.T) {
		db.Exec("SET GLOBAL binlog_format = STATEMENT")
		_, err := tryStart(t, cfg)
		assert.ErrorContains(t, err, "binlog_format is STATEMENT")
	})
}

// tryStart starts an instance, and stops it at once.
func tryStart(t *testing.T, cfg config.Config) (log string, err error) {
	var console apptest.Console
	a, err := app.Open(t.Context(), cfg, &console)
	if err != nil {
		return console.String(), err
	}
	defer a.Close()
	server, err := a.Listen(t.Context())
	if err == nil {
		err = serveInBackground(server)()
	}
	return console.String(), err
}

// loopbackCertificate writes a self-signed certificate for 127.0.0.1, and its key.
func loopbackCertificate(t *testing.T) (certificateFile, keyFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "a store"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	write := func(kind string) func([]byte, error) string {
		return func(der []byte, err error) string {
			require.NoError(t, err)
			path := filepath.Join(t.TempDir(), "file.pem")
			require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
			return path
		}
	}
	return write("CERTIFICATE")(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)),
		write("PRIVATE KEY")(x509.MarshalPKCS8PrivateKey(key))
}

func TestADatabaseThatSaysNothingStopsTheStart(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	cfg := config.Default()
	cfg.MySQLDSN = fmt.Sprintf("root@tcp(%s)/seckill", silent.Addr())
	_, err = tryStart(t, cfg)
	assert.ErrorContains(t, err, "connect to MySQL at "+silent.Addr().String())
}
