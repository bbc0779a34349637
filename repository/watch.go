package repository

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"

	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/model"
)

// Watch reports the database's pools and failures. Call it before the database is in use.
func (d *Database) Watch(m *metrics.Metrics) error {
	for name, db := range map[string]*gorm.DB{"reader": d.reader, "crowd": d.crowd, "writer": d.writer} {
		pool, err := db.DB()
		if err != nil {
			return err
		}
		m.WatchPool(name, pool)
	}
	d.countError = m.StoreErrors("database")
	return errors.Join(d.watchReads(d.reader), d.watchReads(d.crowd))
}

func (d *Database) watchReads(db *gorm.DB) error {
	afterRead, reads := func(read *gorm.DB) { d.note(read.Error) }, db.Callback()
	return errors.Join(reads.Query().Register("seckill:watch", afterRead), reads.Row().Register("seckill:watch", afterRead))
}

// note counts an error if it is the database's fault.
func (d *Database) note(err error) {
	if err == nil || d.countError == nil {
		return
	}
	_, refusal := errors.AsType[*model.Error](err)
	if !refusal && !errors.Is(err, gorm.ErrRecordNotFound) && !errors.Is(err, ErrDuplicate) && !errors.Is(err, context.Canceled) {
		d.countError()
	}
}

// overdue is how long ago the earliest time in an indexed column was, or 0.
func (d *Database) overdue(ctx context.Context, table, column string) (time.Duration, error) {
	now, err := d.Now(ctx)
	if err != nil {
		return 0, err
	}
	var earliest []time.Time
	if err := d.read(ctx).Table(table).Where(column+" <= ?", now).Order(column).Limit(1).Pluck(column, &earliest).Error; err != nil || len(earliest) == 0 {
		return 0, err
	}
	return now.Sub(earliest[0]), nil
}

// WatchRedis reports the failures of everyone who uses the client. A pipeline counts once.
func WatchRedis(client redis.UniversalClient, m *metrics.Metrics) {
	client.AddHook(redisWatch{countError: m.StoreErrors("redis")})
}

type redisWatch struct{ countError func() }

func (redisWatch) DialHook(next redis.DialHook) redis.DialHook { return next }

func (w redisWatch) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error { return w.note(cmd, next(ctx, cmd)) }
}

func (w redisWatch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error { return w.note(cmds[0], next(ctx, cmds)) }
}

func (w redisWatch) note(cmd redis.Cmder, err error) error {
	// A new connection tries features that the server may lack, and a script is sent whole when its hash is unknown.
	expected := cmd.Name() == "hello" || cmd.Name() == "client" || redis.HasErrorPrefix(err, "NOSCRIPT")
	if failed(err) && !expected && !errors.Is(err, context.Canceled) {
		w.countError()
	}
	return err
}
