package cli

import (
	"database/sql"
	_ "embed"
	"regexp"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

//go:embed testdata/hmdp.sql
var hmdpDump string

// stores reaches a deployment's database and Redis directly, as the Java service does.
type stores struct {
	config.Config
	t     testing.TB
	db    *sql.DB
	redis *redis.Client
}

func emptyStores(t testing.TB) *stores {
	t.Helper()
	if !teststore.Real() {
		t.Skip("an hmdp database needs MySQL or MariaDB: set", teststore.MySQLVariable)
	}
	return reach(t, apptest.Config(t))
}

func reach(t testing.TB, cfg config.Config) *stores {
	dsn, err := mysql.ParseDSN(cfg.MySQLDSN)
	require.NoError(t, err)
	dsn.MultiStatements = true
	db, err := sql.Open("mysql", dsn.FormatDSN())
	require.NoError(t, err)
	s := &stores{Config: cfg, t: t, db: db, redis: redis.NewClient(&redis.Options{Addr: cfg.Redis.Addrs[0]})}
	t.Cleanup(func() { _, _ = db.Close(), s.redis.Close() })
	return s
}

// hmdpStores holds testdata/hmdp.sql, and whatever more statements do to it.
func hmdpStores(t testing.TB, more ...string) *stores {
	t.Helper()
	s := emptyStores(t)
	s.exec(hmdpDump + strings.Join(more, ";"))
	return s
}

func (s *stores) exec(statements string) {
	s.t.Helper()
	_, err := s.db.Exec(statements)
	require.NoError(s.t, err)
}

// adopt migrates and serves.
func (s *stores) adopt(t *testing.T) *apptest.Site {
	t.Helper()
	seckill(t, s.Config, "migrate").succeeds()
	site := apptest.StartOn(t, s.Config)
	t.Cleanup(site.AssertBalanced)
	return site
}

// logIn writes a login as the Java service does.
func (s *stores) logIn(userID string) (token string) {
	token = "java-token-" + userID
	require.NoError(s.t, s.redis.HSet(s.t.Context(), "login:token:"+token, "id", userID, "nickName", "n", "icon", "").Err())
	return token
}

// rows gives each row of a query as one line.
func (s *stores) rows(query string) (lines []string) {
	s.t.Helper()
	rows, err := s.db.Query(query)
	require.NoError(s.t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	require.NoError(s.t, err)
	for rows.Next() {
		values, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range values {
			into[i] = &values[i]
		}
		require.NoError(s.t, rows.Scan(into...))
		cells := make([]string, len(values))
		for i, value := range values {
			if cells[i] = value.String; !value.Valid {
				cells[i] = "NULL"
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	require.NoError(s.t, rows.Err())
	return lines
}

// schema is each table's definition, less its next ID.
func (s *stores) schema() map[string]string {
	tables := map[string]string{}
	for _, name := range s.rows("SHOW TABLES") {
		tables[name] = regexp.MustCompile(` AUTO_INCREMENT=\d+`).ReplaceAllString(s.rows("SHOW CREATE TABLE " + name)[0], "")
	}
	return tables
}

// dump is each table's definition and rows.
func (s *stores) dump() map[string][]string {
	tables := map[string][]string{}
	for name, definition := range s.schema() {
		tables[name] = append(s.rows("SELECT * FROM "+name+" ORDER BY 1"), definition)
	}
	return tables
}
