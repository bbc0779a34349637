// Package repository holds all SQL, and the Redis keys for logins and limits. It knows no rule.
package repository

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Pool sizes. Three instances fit in the servers' default of 151 connections.
const (
	readers      = 14
	crowdReaders = 6
	writers      = 24
	patients     = 3
)

// Database is MySQL, MariaDB or the embedded SQLite.
type Database struct {
	dialect dialect

	// Separate pools, so that neither readers nor transactions can starve the other.
	reader, writer *gorm.DB
	// crowd takes the reads that anyone can ask for and that no batch bounds.
	crowd *gorm.DB
	// patient has no time limits, for migrations and checks that scan tables.
	patient *gorm.DB

	pools      []*sql.DB
	countError func() // nil until Watch
	webhooks   bool   // see RecordWebhooks
}

// Close waits for the statements in flight and disconnects.
func (d *Database) Close() error {
	var errs []error
	for _, pool := range d.pools {
		errs = append(errs, pool.Close())
	}
	return errors.Join(errs...)
}

func (d *Database) attach(pool *sql.DB, size int) (*gorm.DB, error) {
	d.pools = append(d.pools, pool)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	// GORM's log would print values, such as phone numbers.
	return gorm.Open(d.dialect.gorm(pool), &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true})
}

type crowdKey struct{}

// ForCrowd sends a context's reads to the crowd's pool.
func ForCrowd(ctx context.Context) context.Context {
	return context.WithValue(ctx, crowdKey{}, crowdKey{})
}

func (d *Database) read(ctx context.Context) *gorm.DB {
	if ctx.Value(crowdKey{}) != nil {
		return d.crowd.WithContext(ctx)
	}
	return d.reader.WithContext(ctx)
}

// Now is the database's clock, which all instances share.
func (d *Database) Now(ctx context.Context) (time.Time, error) {
	var millis int64
	err := d.read(ctx).Raw("SELECT " + d.dialect.nowMillis).Scan(&millis).Error
	return time.UnixMilli(millis).UTC(), err
}

// one reads a single row, or returns missing.
func one[Row any](query *gorm.DB, missing error) (row Row, err error) {
	if err = query.Take(&row).Error; errors.Is(err, gorm.ErrRecordNotFound) {
		err = missing
	}
	return row, err
}

func all[Row any](query *gorm.DB) (rows []Row, err error) {
	err = query.Find(&rows).Error
	return rows, err
}
