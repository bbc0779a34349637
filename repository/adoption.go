package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// ErrNeedsAdoption keeps every command but one away from the tables of the Java hmdp service.
var ErrNeedsAdoption = errors.New("the database has tables of the Java hmdp service that are not adopted yet: " +
	"back it up, stop that service and run `seckill migrate` (see docs/hmdp.md)")

// Adoption sets hmdp's tables aside under this prefix, lets the migrations make ours, copies the rows,
// and drops the old tables once the copy is checked. Until then they never change.
const (
	aside        = "hmdp_"
	journalTable = "hmdp_journal" // what is done; it exists just while an adoption is under way
	rankTable    = "hmdp_order_rank"
)

// Entries of the journal, besides one for each step.
const (
	journalZone    = "time zone"
	journalChecked = "checked"
)

// Adoption is the one connection that may take over an hmdp database.
type Adoption struct {
	database *Database
	conn     *sql.Conn
	db       *gorm.DB
	zone     *time.Location // the Java service's

	journal  map[string]string
	setAside bool
}

// NeedsAdoption reports whether the database is hmdp's, or its adoption was cut short.
func (d *Database) NeedsAdoption(ctx context.Context) (bool, error) {
	if !d.dialect.remote {
		return false, nil
	}
	return lacksOurColumns(d.patient.WithContext(ctx), "tb_voucher", "tb_user", journalTable)
}

// lacksOurColumns reports whether one of the tables is there without the columns that mark our tb_voucher and tb_user.
func lacksOurColumns(db *gorm.DB, tables ...string) (lacks bool, err error) {
	err = db.Raw(`SELECT EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name IN ?
		GROUP BY table_name HAVING SUM(column_name IN ('publish_key', 'external_id')) = 0)`, tables).Scan(&lacks).Error
	return lacks, err
}

func (d *Database) refuseUnadopted(ctx context.Context) error {
	needs, err := d.NeedsAdoption(ctx)
	if needs {
		return ErrNeedsAdoption
	}
	return err
}

// OpenAdoption waits for any other adoption of the database to end. It changes nothing.
func (d *Database) OpenAdoption(ctx context.Context, zone *time.Location) (*Adoption, error) {
	pool, err := d.patient.DB()
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	a := &Adoption{database: d, conn: conn, db: d.patient.WithContext(ctx), zone: zone, journal: map[string]string{}}
	a.db.Statement.ConnPool = conn
	if err := a.open(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *Adoption) open() error {
	if err := a.refuseOldServer(); err != nil {
		return err
	}
	// The lock goes with the connection, so it also outlasts the last statement of a run that was killed.
	var locked bool
	if err := a.db.Raw("SELECT GET_LOCK(LEFT(CONCAT('adopt ', DATABASE()), 64), 600)").Scan(&locked).Error; err != nil {
		return err
	} else if !locked {
		return errors.New("another `seckill migrate` is still adopting this database")
	}
	// Times read as they did for the Java service. Zero dates are readable, and no value is cut to fit.
	err := a.db.Exec("SET time_zone = @@global.time_zone, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO', sql_quote_show_create = 1").Error
	if err != nil {
		return err
	}
	begun, err := a.tablesAmong(journalTable)
	if err != nil || len(begun) == 0 {
		return err
	}
	entries, err := all[struct{ Name, Value string }](a.db.Table(journalTable))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		a.journal[entry.Name] = entry.Value
	}
	if began, ok := a.journal[journalZone]; ok && began != a.zone.String() {
		return fmt.Errorf("this adoption began with SECKILL_TIME_ZONE=%s: finish it with that zone, or start again from the backup", began)
	}
	moved, err := a.tablesAmong(aside + hmdpOrders.name)
	a.setAside = len(moved) > 0
	if err != nil {
		return err
	}
	return a.refuseRestored()
}

// refuseOldServer stops where the copy would fail halfway, for want of window functions. hmdp often runs on MySQL 5.
func (a *Adoption) refuseOldServer() error {
	var version string
	var old bool
	err := a.db.Raw("SELECT VERSION(), SUBSTRING_INDEX(VERSION(), '.', 1) < 8 OR SUBSTRING_INDEX(VERSION(), '.', 2) IN ('10.0', '10.1')").Row().Scan(&version, &old)
	if old {
		return fmt.Errorf("the database server's version, %s, is too old, and nothing was changed: load the backup into MySQL 8.4 or MariaDB 10.11, and adopt it there", version)
	}
	return err
}

// refuseRestored stops where a backup was loaded over an unfinished adoption, whose journal then speaks of other rows.
func (a *Adoption) refuseRestored() error {
	if !a.setAside && !a.Copied() {
		return nil
	}
	restored, err := lacksOurColumns(a.db, "tb_voucher", "tb_user")
	if restored {
		return errors.New("hmdp's tables were put back over an adoption that was cut short, and nothing was changed: " +
			"dump them without the tables named " + aside + "* and those that seckill made, load that into an empty database, and adopt it there")
	}
	return err
}

// Close ends the connection, with its lock and its settings.
func (a *Adoption) Close() {
	_ = a.conn.Raw(func(any) error { return driver.ErrBadConn })
}

// Copied reports whether all that is left is to drop the old tables.
func (a *Adoption) Copied() bool { return a.journal[journalChecked] != "" }

// Run adopts a database whose survey found no obstacle. Cut short after any statement, it goes on when run again.
func (a *Adoption) Run(ctx context.Context, progress model.Progress) error {
	if !a.Copied() {
		if err := a.replaceTables(ctx); err != nil {
			return err
		}
		if err := a.fillTables(progress); err != nil {
			return err
		}
		progress("checking the copy", 0, 0)
		if err := a.checkCopy(ctx); err != nil {
			return err
		}
	}
	if err := a.db.Exec("DROP TABLE IF EXISTS " + strings.Join(append(hmdpTableNames(aside), rankTable), ", ")).Error; err != nil {
		return err
	}
	return a.db.Exec("DROP TABLE " + journalTable).Error
}

func (a *Adoption) replaceTables(ctx context.Context) error {
	if !a.setAside {
		var renames []string
		for _, name := range hmdpTableNames("") {
			renames = append(renames, name+" TO "+aside+name)
		}
		if err := a.db.Exec("CREATE TABLE IF NOT EXISTS " + journalTable + " (name VARCHAR(64) PRIMARY KEY, value VARCHAR(64) NOT NULL) ENGINE = InnoDB").Error; err != nil {
			return err
		}
		if err := a.commit(journalZone, a.zone.String(), func(*gorm.DB) error { return nil }); err != nil {
			return err
		}
		if err := a.db.Exec("RENAME TABLE " + strings.Join(renames, ", ")).Error; err != nil {
			return err
		}
		a.setAside = true
	}
	// Our own lock keeps others out, and unlike a lease it does not make the next run wait.
	if _, err := a.database.up(ctx); err != nil {
		return err
	}
	for _, table := range hmdpTables {
		if err := a.makeRoom(table); err != nil {
			return fmt.Errorf("prepare %s: %w", table.name, err)
		}
	}
	return a.db.Exec("CREATE TABLE IF NOT EXISTS " + rankTable + ` (id BIGINT PRIMARY KEY, ordinal BIGINT NOT NULL DEFAULT 0,
		held BIGINT NOT NULL DEFAULT 0, code VARBINARY(12) NOT NULL DEFAULT '') ENGINE = InnoDB`).Error
}

func (a *Adoption) checkCopy(ctx context.Context) error {
	const advice = "; hmdp's own rows are unchanged in the tables named " + aside + "*. Was the Java service still running?"
	for _, t := range hmdpTables {
		var lost int64
		query := fmt.Sprintf("SELECT COUNT(*) FROM %s%s o LEFT JOIN %[2]s n USING (%s) WHERE n.%[3]s IS NULL", aside, t.name, t.key)
		if err := a.db.Raw(query).Scan(&lost).Error; err != nil {
			return err
		} else if lost > 0 {
			return fmt.Errorf("%s lacks %d rows%s", t.name, lost, advice)
		}
	}
	verdict, err := a.database.Verify(ctx)
	if err != nil {
		return err
	}
	for _, check := range verdict.Checks {
		if len(check.Breaches) > 0 {
			return fmt.Errorf("the copy breaks the promise that %s (%s %v)%s", check.Promise, check.Subject, check.Breaches, advice)
		}
	}
	return a.commit(journalChecked, "done", func(*gorm.DB) error { return nil })
}

// commit stores some work together with the journal's entry for it.
func (a *Adoption) commit(name, value string, work func(tx *gorm.DB) error) error {
	return a.db.Transaction(func(tx *gorm.DB) error {
		if err := work(tx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return tx.Exec("REPLACE INTO "+journalTable+" VALUES (?, ?)", name, value).Error
	})
}

// tablesAmong returns those of the names that are taken.
func (a *Adoption) tablesAmong(names ...string) (taken []string, err error) {
	err = a.db.Raw("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name IN ? ORDER BY 1", names).Scan(&taken).Error
	return taken, err
}

// old points SQL that names the set-aside tables at wherever they are now.
func (a *Adoption) old(query string) string {
	if a.setAside {
		return query
	}
	return strings.ReplaceAll(query, aside+"tb_", "tb_")
}
