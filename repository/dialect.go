package repository

import (
	"database/sql"
	"errors"
	"fmt"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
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
