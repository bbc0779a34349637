package repository

import (
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"net"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
	gormmysql "gorm.io/driver/mysql"
	"gorm.io/gorm"
)

var mysqlDialect = dialect{
	migrations: "mysql",
	goose:      goose.DialectMySQL,
	gorm: func(pool *sql.DB) gorm.Dialector {
		return gormmysql.New(gormmysql.Config{Conn: pool, SkipInitializeWithVersion: true})
	},
	begin:     "BEGIN",
	forUpdate: " FOR UPDATE",
	// NOW() would be the moment before the wait for a lock; SYSDATE() is the moment after.
	nowMillis:  "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', SYSDATE(3)) DIV 1000",
	useIndex:   func(name string) string { return "FORCE INDEX (" + name + ")" },
	timeLayout: "2006-01-02 15:04:05.999",
	remote:     true,
	pipelined:  true,
}

// OpenMySQL connects to MySQL or MariaDB. A secure of nil leaves TLS to the DSN.
func OpenMySQL(ctx context.Context, dsn string, secure *tls.Config) (*Database, error) {
	cfg, err := mysqlConfig(dsn, secure)
	if err != nil {
		return nil, err
	}
	d := &Database{dialect: mysqlDialect}
	if err := d.connectMySQL(ctx, cfg); err != nil {
		return nil, errors.Join(fmt.Errorf("connect to MySQL at %s: %w", cfg.Addr, err), d.Close())
	}
	return d, nil
}

func mysqlConfig(dsn string, secure *tls.Config) (*mysql.Config, error) {
	cfg, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	if secure != nil {
		cfg.TLS = secure.Clone()
		cfg.TLS.ServerName, _, _ = net.SplitHostPort(cfg.Addr)
		cfg.AllowFallbackToPlaintext = false // tls=preferred sets it
	}
	cfg.ParseTime, cfg.Loc = true, time.UTC
	cfg.InterpolateParams, cfg.MultiStatements = true, true
	cfg.ColumnsWithAlias, cfg.ClientFoundRows = false, false // a DSN copied from another program may set them
	cfg.Logger = &mysql.NopLogger{}                          // its errors reach our own log
	cfg.Params = with(cfg.Params, sessionVariables{
		"time_zone": "'+00:00'", "autocommit": "1",
		"sql_mode": "'STRICT_TRANS_TABLES,NO_ENGINE_SUBSTITUTION'", // a server's own may cut values short in silence, or store '' as NULL
	})
	return cfg, cfg.Apply(mysql.Charset("utf8mb4", "utf8mb4_general_ci"), mysql.TinyInt1IsBool(false))
}

type sessionVariables = map[string]string

func with(base, more sessionVariables) sessionVariables {
	merged := sessionVariables{}
	maps.Copy(merged, base)
	maps.Copy(merged, more)
	return merged
}

func (d *Database) connectMySQL(ctx context.Context, cfg *mysql.Config) (err error) {
	open := func(variables sessionVariables, size int) (*gorm.DB, error) {
		own := cfg.Clone()
		own.Params = with(cfg.Params, variables)
		connector, err := mysql.NewConnector(own)
		if err != nil {
			return nil, err
		}
		pool := sql.OpenDB(boundedConnector{connector})
		pool.SetConnMaxLifetime(connectionLife)
		pool.SetConnMaxIdleTime(time.Second) // well within wait_timeout
		return d.attach(pool, size)
	}
	if d.patient, err = open(nil, patients); err != nil {
		return err
	}
	server, err := d.serverVariables(ctx, "transaction_isolation", "optimizer_switch", "wsrep_on", "log_bin", "binlog_format")
	if err != nil {
		return err
	}
	if server["log_bin"] == "ON" && server["binlog_format"] == "STATEMENT" {
		return errors.New("binlog_format is STATEMENT and must be ROW or MIXED: InnoDB refuses every write at READ COMMITTED")
	}
	variables := sessionVariables{
		// A frozen instance loses its locks, and a wait that we gave up on ends on the server too.
		"wait_timeout": "3", "net_write_timeout": "3", "innodb_lock_wait_timeout": "1", "lock_wait_timeout": "1",
		// Always probe the index for an IN list. By a young table's statistics, a batch's shoppers would be found by a scan.
		"eq_range_index_dive_limit": "0",
	}
	if _, ok := server["transaction_isolation"]; ok {
		variables["transaction_isolation"] = "'READ-COMMITTED'"
	} else {
		variables["tx_isolation"] = "'READ-COMMITTED'" // MariaDB before 11.1
	}
	if strings.Contains(server["optimizer_switch"], "block_nested_loop") {
		// MySQL would hash-join a small table, such as the vouchers, and then sort every order to find one page.
		variables["optimizer_switch"] = "'block_nested_loop=off'"
	}
	if server["wsrep_on"] == "ON" {
		variables["wsrep_sync_wait"] = "1" // see what other Galera nodes have committed
		// When another node aborts a transaction between two statements of one round trip, the server
		// reports nothing, and commits those that follow without those before.
		d.dialect.pipelined = false
	}
	if d.reader, err = open(variables, readers); err != nil {
		return err
	}
	if d.crowd, err = open(variables, crowdReaders); err != nil {
		return err
	}
	d.writer, err = open(variables, writers)
	return err
}

// serverVariables reads those of the named variables that the server has.
func (d *Database) serverVariables(ctx context.Context, names ...string) (sessionVariables, error) {
	var rows []struct {
		Name  string `gorm:"column:Variable_name"`
		Value string
	}
	err := d.patient.WithContext(ctx).Raw("SHOW GLOBAL VARIABLES WHERE Variable_name IN ?", names).Scan(&rows).Error
	variables := sessionVariables{}
	for _, row := range rows {
		variables[row.Name] = row.Value
	}
	return variables, err
}
