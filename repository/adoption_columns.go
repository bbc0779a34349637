package repository

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	schema "github.com/seckill/seckill/sql"
)

type column struct {
	Name      string
	Type      string
	Length    int64 // 0 unless it holds text
	Nullable  bool
	Generated bool
}

// columnsOf lists the columns of some tables, with their names in lower case.
func (a *Adoption) columnsOf(tables ...string) (columns []column, err error) {
	err = a.db.Raw(`SELECT LOWER(column_name) AS name, data_type AS type, COALESCE(character_maximum_length, 0) AS length,
		is_nullable = 'YES' AS nullable, COALESCE(generation_expression, '') <> '' AS `+"`generated`"+`
		FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name IN ? ORDER BY ordinal_position`, tables).Scan(&columns).Error
	return columns, err
}

func findColumn(columns []column, name string) (column, bool) {
	i := slices.IndexFunc(columns, func(c column) bool { return c.Name == name })
	if i < 0 {
		return column{}, false
	}
	return columns[i], true
}

// addedBySite picks the columns that hmdp does not have.
func (t hmdpTable) addedBySite(old []column) []column {
	return slices.DeleteFunc(slices.Clone(old), func(c column) bool { return slices.Contains(t.columns(), c.Name) })
}

// carriedName is what a column that the site added is called in our table.
func (t hmdpTable) carriedName(name string) string {
	for _, other := range hmdpTables {
		if (other.name == t.name || other.joined && t.joined) && slices.Contains(ourTables()[other.name], name) {
			return aside + name
		}
	}
	return name
}

// ourTables reads the names of our tables and their columns off the migrations, before any of them ran.
var ourTables = sync.OnceValue(func() map[string][]string {
	tables := map[string][]string{}
	files, _ := fs.Glob(schema.Migrations, mysqlDialect.migrations+"/*.sql") // they are embedded
	for _, file := range files {
		text, _ := fs.ReadFile(schema.Migrations, file)
		for _, table := range regexp.MustCompile(`(?ms)^CREATE TABLE IF NOT EXISTS (\w+) \((.*?)^\)`).FindAllStringSubmatch(string(text), -1) {
			for _, column := range regexp.MustCompile(`(?m)^ +([a-z]\w*) `).FindAllStringSubmatch(table[2], -1) {
				tables[table[1]] = append(tables[table[1]], column[1])
			}
		}
	}
	return tables
})

// Parts of what SHOW CREATE TABLE prints.
var (
	nextID = regexp.MustCompile(`(?m)^\).* AUTO_INCREMENT=(\d+)`)
	// demandsValue would make our own inserts fail, since they leave the column out.
	demandsValue = regexp.MustCompile(`^((?:[^']|'[^']*')*?) NOT NULL(?: AUTO_INCREMENT| DEFAULT '0000-00-00[^']*')?`)
)

// makeRoom gives our table the columns that the site added or widened, and never hands out a deleted row's ID again.
func (a *Adoption) makeRoom(t hmdpTable) error {
	old, oldText, err := a.describe(aside + t.name)
	if err != nil {
		return err
	}
	ours, ourText, err := a.describe(t.name)
	if err != nil {
		return err
	}
	var changes []string
	for _, c := range old {
		_, definition, _ := strings.Cut(regexp.MustCompile("(?im)^ +"+regexp.QuoteMeta(quoted(c.Name))+" .*$").FindString(oldText), "` ")
		definition = demandsValue.ReplaceAllString(strings.TrimSuffix(definition, ","), "$1 NULL")
		if slices.Contains(t.columns(), c.Name) {
			if our, _ := findColumn(ours, c.Name); our.Length > 0 && our.Length < c.Length {
				changes = append(changes, "MODIFY "+quoted(c.Name)+" "+definition)
			}
		} else if _, added := findColumn(ours, t.carriedName(c.Name)); !added {
			changes = append(changes, "ADD "+quoted(t.carriedName(c.Name))+" "+definition)
		}
	}
	if next := nextIDIn(oldText); next > nextIDIn(ourText) {
		changes = append(changes, fmt.Sprint("AUTO_INCREMENT = ", next))
	}
	if len(changes) == 0 {
		return nil
	}
	return a.db.Exec("ALTER TABLE " + t.name + " " + strings.Join(changes, ", ")).Error
}

func (a *Adoption) describe(table string) (columns []column, text string, err error) {
	if err := a.db.Raw("SHOW CREATE TABLE "+table).Row().Scan(&table, &text); err != nil {
		return nil, "", err
	}
	columns, err = a.columnsOf(table)
	return columns, text, err
}

func nextIDIn(createTable string) (next uint64) {
	if match := nextID.FindStringSubmatch(createTable); match != nil {
		next, _ = strconv.ParseUint(match[1], 10, 64) // the server printed it
	}
	return next
}

func quoted(name string) string {
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}
