package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
)

// wire is the connection under a transaction's GORM calls. Statements whose results nobody reads wait
// for the next one and share its round trip. The server stops at the first that fails, so a COMMIT
// behind them never commits part of the work.
type wire struct {
	*sql.Conn
	shared    bool // the driver takes several statements at once
	writeOnly bool // from here on, nobody reads a write's result
	committed bool
	queued    strings.Builder
	args      []any
}

func (w *wire) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if w.writeOnly {
		return driver.RowsAffected(0), w.post(ctx, query, args...)
	}
	query, args = w.behindQueued(query, args)
	return w.Conn.ExecContext(ctx, query, args...)
}

func (w *wire) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	query, args = w.behindQueued(query, args)
	return w.Conn.QueryContext(ctx, query, args...)
}

func (w *wire) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	query, args = w.behindQueued(query, args)
	return w.Conn.QueryRowContext(ctx, query, args...)
}

func (w *wire) post(ctx context.Context, query string, args ...any) error {
	if !w.shared {
		_, err := w.Conn.ExecContext(ctx, query, args...)
		return err
	}
	w.queued.WriteString(query)
	w.queued.WriteByte(';')
	w.args = append(w.args, args...)
	return nil
}

func (w *wire) behindQueued(query string, args []any) (string, []any) {
	if w.queued.Len() == 0 {
		return query, args
	}
	w.queued.WriteString(query)
	query, args = w.queued.String(), append(w.args, args...)
	w.queued.Reset()
	w.args = nil
	return query, args
}

func (w *wire) commit(ctx context.Context) error {
	w.writeOnly = false
	_, err := w.ExecContext(ctx, "COMMIT")
	w.committed = err == nil
	return err
}

// release never lets a connection with an open transaction back into the pool, nor one to a server that
// takes no writes: after a failover, a new connection may reach the new primary.
func (w *wire) release(ctx context.Context, failure error) {
	if !w.committed {
		if _, err := w.Conn.ExecContext(ctx, "ROLLBACK"); err != nil || w.shared && errors.Is(failure, errUnwritable) {
			_ = w.Raw(func(any) error { return driver.ErrBadConn })
		}
	}
	_ = w.Close()
}
