package repository

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	gormsqlite "github.com/libtnb/sqlite"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

var sqliteDialect = dialect{
	migrations: "sqlite",
	goose:      goose.DialectSQLite3,
	gorm:       func(pool *sql.DB) gorm.Dialector { return gormsqlite.New(gormsqlite.Config{Conn: pool}) },
	begin:      "BEGIN IMMEDIATE", // locks the whole file, in place of FOR UPDATE
	nowMillis:  "CAST(ROUND(unixepoch('subsec') * 1000) AS INTEGER)",
	useIndex:   func(name string) string { return "INDEXED BY " + name },
	timeLayout: "2006-01-02 15:04:05.999999999-07:00",
}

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
