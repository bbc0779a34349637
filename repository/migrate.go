package repository

import (
	"context"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	schema "github.com/seckill/seckill/sql"
)

// Migrate brings the schema up to date and returns the migrations that it ran.
// Several instances may call it at once.
func (d *Database) Migrate(ctx context.Context) (applied []string, err error) {
	migrator, err := d.migrator()
	if err != nil {
		return nil, err
	}
	// goose makes its own tables before it locks, so the loser of a race can fail once or twice.
	var results []*goose.MigrationResult
	for range 3 {
		if results, err = migrator.Up(ctx); err == nil {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("migrate: %w", err)
	}
	for _, result := range results {
		applied = append(applied, result.Source.Path)
	}
	return applied, d.CheckSchema(ctx)
}

// CheckSchema fails unless the schema is the one that this build knows. It changes nothing.
func (d *Database) CheckSchema(ctx context.Context) error {
	migrator, err := d.migrator()
	if err != nil {
		return err
	}
	sources := migrator.ListSources()
	want := sources[len(sources)-1].Version
	var have int64
	if db := d.patient.WithContext(ctx); db.Migrator().HasTable(goose.DefaultTablename) {
		if err := db.Table(goose.DefaultTablename).Select("COALESCE(MAX(version_id), 0)").Scan(&have).Error; err != nil {
			return err
		}
	}
	switch {
	case have < want:
		return fmt.Errorf("the database has schema version %d and this build needs %d: run `seckill migrate`", have, want)
	case have > want:
		return fmt.Errorf("the database has schema version %d, newer than this build's %d: upgrade seckill", have, want)
	}
	return nil
}

func (d *Database) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(schema.Migrations, d.dialect.migrations)
	if err != nil {
		return nil, err
	}
	pool, err := d.patient.DB()
	if err != nil {
		return nil, err
	}
	if !d.dialect.remote {
		return goose.NewProvider(d.dialect.goose, pool, files)
	}
	// A short lease lets the next start go on soon after a crash.
	locker, err := lock.NewMySQLTableLocker(lock.WithTableLeaseDuration(10*time.Second),
		lock.WithTableHeartbeatInterval(2*time.Second), lock.WithTableLockTimeout(time.Second, 600))
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(d.dialect.goose, pool, files, goose.WithLocker(locker))
}
