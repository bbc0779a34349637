package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"gorm.io/gorm"
)

// How a transaction can fail. After any other error, too, nothing was stored.
var (
	ErrDuplicate = errors.New("a unique key refused a row")
	ErrContended = errors.New("another transaction was in the way")
	ErrInDoubt   = errors.New("COMMIT went unanswered")

	errUnwritable = errors.New("the database takes no writes")
)

// Tx is one transaction.
type Tx struct {
	db       *gorm.DB
	dialect  *dialect
	wire     *wire
	webhooks bool
}

// Transact commits what work did, or nothing if it fails. It sends its own BEGIN and COMMIT, because
// those of database/sql each cost a round trip, and its COMMIT would outlast the deadline.
func (d *Database) Transact(ctx context.Context, work func(*Tx) error) (err error) {
	defer func() { d.note(err) }()
	pool, err := d.writer.DB()
	if err != nil {
		return err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	w := &wire{Conn: conn, shared: d.dialect.pipelined}
	defer func() { w.release(ctx, err) }()
	tx := &Tx{db: d.writer.WithContext(ctx), dialect: &d.dialect, wire: w, webhooks: d.webhooks}
	tx.db.Statement.ConnPool = w

	if err := w.post(ctx, d.dialect.begin); err != nil {
		return classify(err)
	}
	if err := work(tx); err != nil {
		return classify(err)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	err = classify(w.commit(ctx))
	if err != nil && !errors.Is(err, ErrDuplicate) && !errors.Is(err, ErrContended) && !errors.Is(err, errUnwritable) {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return err
}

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

// insert adds rows, if there are any, without reading their IDs back.
func insert[Row any](tx *Tx, table string, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.db.Table(table).Create(&rows).Error
}
