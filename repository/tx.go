package repository

import (
	"context"
	"errors"
	"fmt"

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

// insert adds rows, if there are any, without reading their IDs back.
func insert[Row any](tx *Tx, table string, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.db.Table(table).Create(&rows).Error
}
