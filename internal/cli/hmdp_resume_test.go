package cli

import (
	"context"
	"errors"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
	"github.com/seckill/seckill/service"
)

var (
	errKilled = errors.New("killed")
	writing   = regexp.MustCompile(`^\s*(CREATE|ALTER|RENAME|DROP|INSERT|REPLACE|UPDATE|DELETE|COMMIT)`)
	codes     = regexp.MustCompile(`'[0-9A-Z]{12}'`)
)

// killer ends a run, as the server would see a kill, after the first writing statement that no earlier run sent.
// So run after run, the adoption is cut short at every point once.
type killer struct {
	mu       sync.Mutex
	seen     map[string]bool
	previous string
	dead     bool
	conns    []net.Conn
}

type mortalConn struct {
	net.Conn
	*killer
}

func (k *killer) dial(ctx context.Context, addr string) (net.Conn, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.dead {
		return nil, errKilled
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	k.conns = append(k.conns, conn)
	return mortalConn{conn, k}, nil
}

func (c mortalConn) Write(packet []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := c.Conn.Write(packet)
	const header = 5 // the length, the sequence and the command
	statement := codes.ReplaceAllString(string(packet[header:]), "")
	if err != nil || !writing.MatchString(statement) {
		return n, err
	}
	if statement == "COMMIT" {
		statement += c.previous
	}
	if c.previous = statement; c.seen[statement] {
		return n, nil
	}
	c.seen[statement], c.dead = true, true
	_, _ = c.Read(make([]byte, 1)) // the server has done it
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	return 0, errKilled
}

func adoptIn(ctx context.Context, s *stores, dsn string, zone *time.Location) error {
	cfg := s.Config
	cfg.MySQLDSN = dsn
	a, err := app.Open(ctx, cfg, io.Discard)
	if err != nil {
		return err
	}
	defer a.Close()
	_, err = a.Service.Adopt(ctx, service.Adoption{Zone: zone, Report: func(model.Survey) {}, Progress: func(string, int64, int64) {}})
	return err
}

func TestAdoptionKilledAfterAnyStatementGoesOnToTheSameEnd(t *testing.T) {
	t.Parallel()
	const enoughForTwoCommits = `INSERT INTO tb_voucher_order (id, user_id, voucher_id, status, create_time)
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 49)
		SELECT 1000 + a.i * 50 + b.i, a.i * 40 + b.i, 2, 1 + b.i % 6, '2022-07-02' FROM n a, n b`
	changes := []string{enoughForTwoCommits, "ALTER TABLE tb_user ADD level INT NOT NULL DEFAULT 3"}
	calm, s := hmdpStores(t, changes...), hmdpStores(t, changes...)
	require.NoError(t, adoptIn(t.Context(), calm, calm.MySQLDSN, calm.TimeZone))

	watcher, err := app.Open(t.Context(), s.Config, io.Discard)
	require.NoError(t, err)
	defer watcher.Close()
	k := &killer{seen: map[string]bool{}}
	mysql.RegisterDialContext("mortal", k.dial)
	for {
		err := adoptIn(t.Context(), s, strings.Replace(s.MySQLDSN, "tcp(", "mortal(", 1), s.TimeZone)
		if !k.dead {
			require.NoError(t, err)
			break
		}
		k.dead, k.conns = false, nil
		if k.previous != "DROP TABLE hmdp_journal" {
			_, err = watcher.DB.Migrate(t.Context())
			require.ErrorIs(t, err, repository.ErrNeedsAdoption, "the service would start after %.200s", k.previous)
		}
		if strings.HasPrefix(k.previous, "RENAME") {
			require.ErrorContains(t, adoptIn(t.Context(), s, s.MySQLDSN, time.UTC), "began with SECKILL_TIME_ZONE=Asia/Shanghai")
		}
	}
	assert.Greater(t, len(k.seen), 50, "kills")

	seckill(t, s.Config, "verify").succeeds()
	for _, end := range []*stores{calm, s} {
		// What is drawn at random or stamped with the hour differs, and a rollback leaves a gap in IDs.
		end.exec(`UPDATE tb_voucher_order SET redeem_code = redeem_code <> ''; UPDATE tb_redeem_code SET code = order_id;
			UPDATE tb_voucher SET create_time = '2022-01-01', update_time = '2022-01-01' WHERE id > 6; UPDATE tb_refund SET id = -order_id;
			DELETE FROM goose_db_version`)
	}
	assert.Equal(t, calm.dump(), s.dump())
}
