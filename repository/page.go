package repository

import (
	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

type placed interface{ Cursor() model.Cursor }

// pageByTime reads one page, newest first, of the table that the query calls alias.
func pageByTime[Row placed](query *gorm.DB, alias string, paging model.Paging) (model.Page[Row], error) {
	at, id := alias+".create_time", alias+".id"
	if after := paging.After; after.ID != 0 {
		query = query.Where(at+" <= ? AND ("+at+" < ? OR "+id+" < ?)", after.Time, after.Time, after.ID)
	}
	return page[Row](query.Order(at+" DESC, "+id+" DESC"), paging.Limit)
}

// pageByID is pageByTime for a table with no index by time.
func pageByID[Row placed](query *gorm.DB, alias string, paging model.Paging) (model.Page[Row], error) {
	if paging.After.ID != 0 {
		query = query.Where(alias+".id < ?", paging.After.ID)
	}
	return page[Row](query.Order(alias+".id DESC"), paging.Limit)
}

func page[Row placed](query *gorm.DB, limit int) (model.Page[Row], error) {
	rows, err := all[Row](query.Limit(limit + 1))
	return cutPage(rows, limit), err
}

// cutPage takes a row past the limit to mean that there is a next page.
func cutPage[Row placed](rows []Row, limit int) model.Page[Row] {
	if len(rows) <= limit {
		return model.Page[Row]{Rows: rows}
	}
	return model.Page[Row]{Rows: rows[:limit], Next: rows[limit-1].Cursor()}
}

// whereSet filters by a column, unless the value is zero.
func whereSet[Value comparable](query *gorm.DB, column string, value Value) *gorm.DB {
	var unset Value
	if value == unset {
		return query
	}
	return query.Where(column+" = ?", value)
}

func whereWithin(query *gorm.DB, column string, period model.Period) *gorm.DB {
	if !period.From.IsZero() {
		query = query.Where(column+" >= ?", period.From)
	}
	if !period.To.IsZero() {
		query = query.Where(column+" < ?", period.To)
	}
	return query
}
