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
	if err := d.refuseUnadopted(ctx); err != nil {
		return nil, err
	}
	var options []goose.ProviderOption
	if d.dialect.remote {
		// A short lease lets the next start go on soon after a crash.
		locker, err := lock.NewMySQLTableLocker(lock.WithTableLeaseDuration(10*time.Second),
			lock.WithTableHeartbeatInterval(2*time.Second), lock.WithTableLockTimeout(time.Second, 600))
		if err != nil {
			return nil, err
		}
		options = append(options, goose.WithLocker(locker))
	}
	if applied, err = d.up(ctx, options...); err != nil {
		return nil, err
	}
	return applied, d.CheckSchema(ctx)
}

func (d *Database) up(ctx context.Context, options ...goose.ProviderOption) (applied []string, err error) {
	migrator, err := d.migrator(options...)
	if err != nil {
		return nil, err
	}
	// goose makes its own tables before it locks, so the loser of a race can fail once or twice.
	// It fails for good on a version table that a crash left without its first row.
	const firstRow = "INSERT INTO " + goose.DefaultTablename + " (version_id, is_applied) SELECT 0, TRUE FROM (SELECT 1) one " +
		"WHERE NOT EXISTS (SELECT 1 FROM " + goose.DefaultTablename + ")"
	var results []*goose.MigrationResult
	for range 3 {
		if results, err = migrator.Up(ctx); err == nil {
			break
		}
		d.patient.WithContext(ctx).Exec(firstRow) // if this fails, so does the next try
	}
	if err != nil {
		return nil, fmt.Errorf("migrate: %w", err)
	}
	for _, result := range results {
		applied = append(applied, result.Source.Path)
	}
	return applied, nil
}

// CheckSchema fails unless the schema is the one that this build knows. It changes nothing.
func (d *Database) CheckSchema(ctx context.Context) error {
	if err := d.refuseUnadopted(ctx); err != nil {
		return err
	}
	have, want, err := d.SchemaVersions(ctx)
	switch {
	case err != nil:
		return err
	case have < want:
		return fmt.Errorf("the database has schema version %d and this build needs %d: run `seckill migrate`", have, want)
	case have > want:
		return fmt.Errorf("the database has schema version %d, newer than this build's %d: upgrade seckill", have, want)
	}
	return nil
}

// SchemaVersions returns the database's version and this build's.
func (d *Database) SchemaVersions(ctx context.Context) (have, want int64, err error) {
	migrator, err := d.migrator()
	if err != nil {
		return 0, 0, err
	}
	if db := d.patient.WithContext(ctx); db.Migrator().HasTable(goose.DefaultTablename) {
		err = db.Table(goose.DefaultTablename).Select("COALESCE(MAX(version_id), 0)").Scan(&have).Error
	}
	sources := migrator.ListSources()
	return have, sources[len(sources)-1].Version, err
}

func (d *Database) migrator(options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Sub(schema.Migrations, d.dialect.migrations)
	if err != nil {
		return nil, err
	}
	pool, err := d.patient.DB()
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(d.dialect.goose, pool, files, options...)
}
