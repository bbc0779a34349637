package repository

import (
	"cmp"
	"database/sql"
	"errors"
	"strings"

	"gorm.io/gorm"
)

// lookUp is a SELECT with no arguments, and what to do with each of its rows.
type lookUp struct {
	sql  string
	scan func(*sql.Rows) error
}

// lookUpAll runs SELECTs in order, in one round trip where there are round trips.
func (d *dialect) lookUpAll(db *gorm.DB, lookUps ...lookUp) error {
	if !d.pipelined && len(lookUps) > 1 {
		if err := d.lookUpAll(db, lookUps[0]); err != nil {
			return err
		}
		return d.lookUpAll(db, lookUps[1:]...)
	}
	statements := make([]string, len(lookUps))
	for i, l := range lookUps {
		statements[i] = l.sql
	}
	rows, err := db.Raw(strings.Join(statements, ";")).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for i, l := range lookUps {
		if i > 0 && !rows.NextResultSet() {
			return cmp.Or(rows.Err(), errors.New("the database left a SELECT unanswered"))
		}
		for rows.Next() {
			if err := l.scan(rows); err != nil {
				return err
			}
		}
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return nil
}
