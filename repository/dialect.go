package repository

import (
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	gormsqlite "github.com/libtnb/sqlite"
	"github.com/pressly/goose/v3"
	gormmysql "gorm.io/driver/mysql"
	"gorm.io/gorm"
	"modernc.org/sqlite"
	sqlitecode "modernc.org/sqlite/lib"
)

// dialect is all that differs between the databases.
type dialect struct {
	migrations string // the folder in sql/
	goose      goose.Dialect
	gorm       func(*sql.DB) gorm.Dialector

	begin      string
	forUpdate  string
	nowMillis  string
	useIndex   func(name string) string // follows a table's name
	timeLayout string                   // as the driver writes a time
	// remote: a server, which other instances may migrate at the same time.
	remote bool
	// pipelined: a transaction's statements share round trips.
	pipelined bool
}

var sqliteDialect = dialect{
	migrations: "sqlite",
	goose:      goose.DialectSQLite3,
	gorm:       func(pool *sql.DB) gorm.Dialector { return gormsqlite.New(gormsqlite.Config{Conn: pool}) },
	begin:      "BEGIN IMMEDIATE", // locks the whole file, in place of FOR UPDATE
	nowMillis:  "CAST(ROUND(unixepoch('subsec') * 1000) AS INTEGER)",
	useIndex:   func(name string) string { return "INDEXED BY " + name },
	timeLayout: "2006-01-02 15:04:05.999999999-07:00",
}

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

// Pool sizes. Three instances fit in the servers' default of 151 connections.
const (
	readers      = 14
	crowdReaders = 6
	writers      = 24
	patients     = 3
)

// OpenSQLite opens, or creates, the embedded database in a folder.
func OpenSQLite(dir string) (*Database, error) {
	path, err := filepath.Abs(filepath.Join(dir, "seckill.db"))
	if err != nil {
		return nil, err
	}
	dsn := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_time_format=sqlite&_timezone=UTC" +
		"&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=fullfsync(1)" // on macOS a plain fsync leaves the data in the drive's cache
	d := &Database{dialect: sqliteDialect}
	open := func(options string, size int) (*gorm.DB, error) {
		pool, err := sql.Open(gormsqlite.DriverName, dsn+options)
		if err != nil {
			return nil, err
		}
		return d.attach(pool, size)
	}
	// SQLite has one writer at a time. Waiting for the connection is cheaper than polling for its lock.
	if d.writer, err = open("&_pragma=cache_size(-32768)", 1); err == nil {
		d.reader, err = open("", readers)
	}
	if err == nil {
		d.crowd, err = open("", crowdReaders)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), d.Close())
	}
	d.patient = d.reader
	return d, nil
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
		// Or the planner would probe the index for each shopper of a batch before the query does.
		"eq_range_index_dive_limit": "5",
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

// classify marks the errors after which a transaction is sure to be undone.
func classify(err error) error {
	if server, ok := errors.AsType[*mysql.MySQLError](err); ok {
		switch server.Number {
		case 1062:
			return fmt.Errorf("%w: %w", ErrDuplicate, err)
		case 1205, 1213: // lock wait timeout; deadlock, or a conflict between Galera nodes
			return fmt.Errorf("%w: %w", ErrContended, err)
		case 1290, 1836, 1114: // read-only, in two ways; a table is full
			return fmt.Errorf("%w: %w", errUnwritable, err)
		}
	}
	if embedded, ok := errors.AsType[*sqlite.Error](err); ok {
		switch embedded.Code() {
		case sqlitecode.SQLITE_CONSTRAINT_PRIMARYKEY, sqlitecode.SQLITE_CONSTRAINT_UNIQUE:
			return fmt.Errorf("%w: %w", ErrDuplicate, err)
		case sqlitecode.SQLITE_BUSY:
			return fmt.Errorf("%w: %w", ErrContended, err)
		case sqlitecode.SQLITE_FULL, sqlitecode.SQLITE_IOERR_WRITE: // the log never got its commit record
			return fmt.Errorf("%w: %w", errUnwritable, err)
		}
	}
	return err
}
