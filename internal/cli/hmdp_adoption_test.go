package cli

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/teststore"
)

func TestAdoptionKeepsEveryRowAndEndsInTheSchemaOfAFreshInstall(t *testing.T) {
	t.Parallel()
	s := hmdpStores(t)
	before := s.dump()
	const asJavaReadsUsers = "SELECT id, phone, password, nick_name, icon FROM tb_user"
	users := s.rows(asJavaReadsUsers)

	for _, command := range []string{"serve", "verify"} {
		assert.Contains(t, seckill(t, s.Config, command).fails(), "run `seckill migrate`")
	}
	zoneless := s.Config
	zoneless.TimeZoneSet = false
	assert.Contains(t, seckill(t, zoneless, "migrate").fails(), "set SECKILL_TIME_ZONE")
	report := seckill(t, s.Config, "migrate", "--dry-run").succeeds()
	require.Equal(t, before, s.dump())
	for _, finding := range []string{
		`tb_voucher_order +13 rows`,
		`several live orders .*\n +shopper 1 of voucher 2, shopper 1 of voucher 9\n`,
		`negative stock .*\n +3 \(-2\)\n`, `that are gone.*\n +8, 9\n`, `no stock or window.*\n +5\n`, `Ordinary vouchers with stock.*\n +6\n`,
		`no redeem code.*\n +101, 102, 204, 205, 901\n`, `no use_time.*\n +205\n`, `being refunded.*\n +206, 902\n`, `Unpaid.*\n +202, 203, 301, 302\n`,
		`Zero dates in tb_shop_type.*\n +2\n`, `Zero dates in tb_seckill_voucher.*\n +4\n`, `Zero dates in tb_voucher_order.*\n +206, 301\n`,
	} {
		assert.Regexp(t, finding, report)
	}
	assert.NotContains(t, report, "the site added")

	first, second := seckill(t, s.Config, "migrate"), seckill(t, s.Config, "migrate")
	both := first.succeeds() + second.succeeds()
	assert.Contains(t, both, "The database is adopted")
	assert.Contains(t, both, "The schema is up to date")
	assert.Contains(t, first.stderr.String()+second.stderr.String(), "copying tb_voucher_order: 13 of 13")
	assert.Contains(t, seckill(t, s.Config, "verify").succeeds(), "vouchers: 8, orders: 13")

	assert.Equal(t, before["tb_blog"], s.dump()["tb_blog"])
	assert.Equal(t, users, s.rows(asJavaReadsUsers))
	assert.Equal(t, []string{"2|100|105", "3|0|2", "4|5|5", "5|0|0", "6|5|5", "8|5|5"}, s.rows("SELECT voucher_id, stock, total_stock FROM tb_seckill_voucher ORDER BY 1"))
	assert.Equal(t, []string{
		"101|1|1|4500", "102|2|2|4500", "201|NULL|1|8000", "202|1|3|8000", "203|-2|4|8000", "204|1|2|8000", "205|1|5|8000",
		"206|1|6|8000", "207|NULL|7|8000", "301|1|1|100", "302|1|2|100", "901|1|1|0", "902|-2|2|0",
	}, s.rows("SELECT id, slot, ordinal, amount FROM tb_voucher_order WHERE pay_deadline IS NULL ORDER BY 1"))

	fresh := emptyStores(t)
	seckill(t, fresh.Config, "migrate").succeeds()
	want, got := fresh.schema(), s.schema()
	delete(want, "goose_lock") // made when a migration first needs it
	delete(got, "goose_lock")
	delete(got, "tb_blog")
	assert.Equal(t, want, got)
}

func TestAdoptedShoppersSalesAndOrdersGoOnWithTheirLives(t *testing.T) {
	t.Parallel()
	s := hmdpStores(t)
	twice, paid, redeemed := s.logIn("1"), s.logIn("2"), s.logIn("3")
	site := s.adopt(t)
	const owner = apptest.OwnerKey

	assert.JSONEq(t, `[{"id":2,"name":"","icon":"","sort":0},{"id":1,"name":"面馆","icon":"/types/noodles.png","sort":1}]`, string(site.Get("/shop-type/list", "").OK().Data))
	assert.Contains(t, string(site.Get("/shop/1", "").OK().Data), `"name":"巷口拌面 🍜","typeId":1,"images":"","address":"小河路 3 号","x":120.151234,"y":30.331234,"sold":412`)
	for id, state := range map[int64]string{1: "on_sale", 2: "on_sale", 3: "sold_out", 4: "ended", 5: "delisted", 6: "ended", 8: "delisted", 9: "delisted"} {
		assert.Equal(t, state, site.Voucher(id).State, id)
	}

	site.Buy(2, twice).Refused(http.StatusOK, "LIMIT_REACHED")
	site.Post("/voucher-order/202/cancel", twice, nil).OK()
	assert.Equal(t, "203", site.Buy(2, twice).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
	site.Notify("203", "late but welcome", 8000).OK()
	site.Act("203", "refund", owner).OK()
	site.Act("203", "complete-refund", owner).OK()
	site.Buy(2, twice).OK()
	site.Post("/voucher-order/1", twice, nil).OK()

	site.Redeem(site.Order("204", paid).RedeemCode, owner).OK()
	site.Act("205", "undo-redemption", owner).OK()
	site.Redeem(site.Order("205", redeemed).RedeemCode, owner).OK()
	due := site.RefundsDue(owner)
	require.Len(t, due, 1)
	assert.Equal(t, []any{"206", int64(8000)}, []any{due[0].OrderID, due[0].Amount})
	site.SettleRefund(due[0].ID, owner).OK()
	assert.EqualValues(t, 6, site.Order("206", s.logIn("4")).Status)
	assert.EqualValues(t, 102, site.Voucher(2).Stock)
	site.Act("902", "complete-refund", owner).OK()

	site.Call(http.MethodPut, "/admin/vouchers/4", owner, apptest.JSON{"endTime": "2099-01-01"}).OK()
	site.Buy(4, paid).OK()
	assert.GreaterOrEqual(t, site.Shop(), int64(50), "a blog still names the deleted shop 49")
	assert.GreaterOrEqual(t, site.Ordinary(nil), int64(10))
}

func TestANewOrderStepsAroundAnOldIDThatIsHoursAhead(t *testing.T) {
	t.Parallel()
	second := time.Now().Add(8 * time.Hour).Unix()
	old := (second-1640995200)<<32 | 1001
	s := hmdpStores(t, fmt.Sprintf("INSERT INTO tb_voucher_order (id, user_id, voucher_id) VALUES (%d, 7, 2)", old))
	assert.Regexp(t, fmt.Sprintf(`ahead of the clock.*\n +%d\n`, old), seckill(t, s.Config, "migrate", "--dry-run").succeeds())
	site := s.adopt(t)

	// Eight hours pass for the ID worker, which then stands just before the old ID.
	site.Buy(2, site.Shopper()).OK()
	require.NoError(t, s.redis.HSet(t.Context(), "idworker:order", "second", second, "sequence", 1000).Err())
	assert.Equal(t, strconv.FormatInt(old+1, 10), apptest.Data[string](site.Buy(2, site.Shopper())))
	assert.EqualValues(t, 7, site.Order(strconv.FormatInt(old, 10), s.logIn("7")).UserID)
}

func TestAdoptionKeepsTheColumnsThatASiteAddedOrWidened(t *testing.T) {
	t.Parallel()
	s := hmdpStores(t,
		"ALTER TABLE tb_user ADD `E-mail` VARCHAR(64) NOT NULL COMMENT 'who''s this? @home, NOT NULL', ADD deleted TINYINT NOT NULL DEFAULT 0, "+
			"ADD seen TIMESTAMP NOT NULL DEFAULT 0, ADD area CHAR(3) AS (LEFT(phone, 3)), MODIFY nick_name VARCHAR(200), ADD KEY by_mail (`E-mail`)",
		"UPDATE tb_user SET `E-mail` = 'qing@example.com', nick_name = REPEAT('青', 100), seen = '2022-05-01' WHERE id = 1",
		"ALTER TABLE tb_voucher_order ADD amount DECIMAL(8, 2) NOT NULL DEFAULT 79.5, ADD title BLOB, ADD UNIQUE (id, user_id)",
		"UPDATE tb_voucher_order SET title = x'00ff'")
	const users = "SELECT `E-mail`, deleted, seen, area, nick_name FROM tb_user WHERE id < 3"
	before := s.rows(users)
	report := seckill(t, s.Config, "migrate", "--dry-run").succeeds()
	assert.Contains(t, report, "tb_voucher_order.amount (as hmdp_amount), tb_voucher_order.title (as hmdp_title)")
	assert.Regexp(t, `Indexes that the site added.*\n +tb_user.by_mail, tb_voucher_order.id\n`, report)

	site := s.adopt(t)
	assert.Equal(t, before, s.rows(users))
	assert.Equal(t, []string{"8000|79.50|00FF"}, s.rows("SELECT amount, hmdp_amount, HEX(hmdp_title) FROM tb_voucher_order WHERE id = 204"))
	site.Paid(2)
	assert.Equal(t, []string{"NULL|0"}, s.rows("SELECT `E-mail`, deleted FROM tb_user WHERE id >= 1000000000000"))
}

func TestAdoptionStopsBeforeAnyChangeAtWhatItCannotKeep(t *testing.T) {
	t.Parallel()
	refused := func(s *stores, findings ...string) {
		before, run := s.dump(), seckill(t, s.Config, "migrate")
		assert.Contains(t, run.fails(), "nothing was changed")
		for _, finding := range findings {
			assert.Regexp(t, finding, run.stdout.String())
		}
		assert.Equal(t, before, s.dump())
	}
	refused(hmdpStores(t, "CREATE TABLE tb_payment (id INT)", "DROP TABLE tb_shop_type", "ALTER TABLE tb_voucher DROP rules, MODIFY pay_value DECIMAL(8, 2)"),
		`missing.*\n +tb_shop_type, tb_voucher.rules\n`, `fractions.*\n +tb_voucher.pay_value\n`, `seckill needs.*\n +tb_payment\n`)
	refused(hmdpStores(t, "UPDATE tb_voucher_order SET status = 7 WHERE id = 204", "ALTER TABLE tb_user DROP KEY phone", "UPDATE tb_user SET phone = ''",
		"ALTER TABLE tb_blog ADD CONSTRAINT author FOREIGN KEY (user_id) REFERENCES tb_user (id)",
		"CREATE TRIGGER rounding BEFORE INSERT ON tb_shop FOR EACH ROW SET NEW.score = 50"),
		`status is not.*\n +204\n`, `phone.*\n +1\n`, `Foreign keys.*\n +author, rounding\n`)

	s := hmdpStores(t)
	queue := s.redis.Pipeline()
	for i := range 2501 {
		id := 204
		if i == 1999 || i == 2500 { // the end of the first part that is read, and of the last
			id = i
		}
		queue.XAdd(t.Context(), &redis.XAddArgs{Stream: "stream.orders", Values: []any{"userId", 6, "voucherId", 2, "id", id}})
	}
	_, err := queue.Exec(t.Context())
	require.NoError(t, err)
	refused(s, `never stored \(2\).*\n +1999 \(shopper 6, voucher 2\), 2500 `)
	s.exec("INSERT INTO tb_voucher_order (id, user_id, voucher_id) VALUES (1999, 6, 2), (2500, 6, 2)")
	seckill(t, s.Config, "migrate").succeeds()
}

// hmdpOnOwnServer holds testdata/hmdp.sql on a server that the test starts.
func hmdpOnOwnServer(t *testing.T, env []string, options ...string) *stores {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	needs(t, "mariadbd")
	cfg, dir, addr := apptest.Config(t), t.TempDir(), teststore.FreeAddr(t)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "hmdp"), 0o700))
	launch(t, env, "mariadbd", append([]string{"--no-defaults", "--user=root", "--skip-grant-tables", "--datadir=" + dir, "--tmpdir=" + dir, "--socket=socket",
		"--bind-address=127.0.0.1", "--port=" + addr[len("127.0.0.1:"):], "--innodb-log-file-size=8M"}, options...)...).prints("ready for connections")
	cfg.MySQLDSN, cfg.Redis.Addrs = "root@tcp("+addr+")/hmdp", []string{teststore.StartRedis(t).Addr}
	s := reach(t, cfg)
	s.exec(hmdpDump)
	return s
}

func TestAdoptionLeavesAServerThatIsTooOldAsItIs(t *testing.T) {
	s := hmdpOnOwnServer(t, nil, "--version=5.7.44-log")
	before := s.dump()
	assert.Contains(t, seckill(t, s.Config, "migrate", "--dry-run").fails(), "5.7.44-log, is too old")
	assert.Contains(t, seckill(t, s.Config, "migrate").fails(), "5.7.44-log, is too old")
	assert.Equal(t, before, s.dump())
}

func TestAdoptionDoesNotGoOnUnderABackupThatWasLoadedOverIt(t *testing.T) {
	t.Parallel()
	s := hmdpStores(t, "ALTER TABLE tb_voucher_order MODIFY pay_type INT", "UPDATE tb_voucher_order SET pay_type = -1")
	require.Contains(t, seckill(t, s.Config, "migrate").fails(), "the adoption stopped")
	s.exec("DROP TABLE tb_shop_type, tb_shop, tb_user, tb_voucher, tb_seckill_voucher, tb_voucher_order, tb_blog;" + hmdpDump)
	before := s.dump()
	assert.Contains(t, seckill(t, s.Config, "migrate").fails(), "put back over an adoption")
	assert.Equal(t, before, s.dump())
}

// The server keeps a third zone.
func TestATimeMeansTheSameMomentAfterAdoption(t *testing.T) {
	s := hmdpOnOwnServer(t, []string{"TZ=<+03>-3"})
	var err error
	s.TimeZone, err = time.LoadLocation("America/New_York")
	require.NoError(t, err)

	assert.Contains(t, seckill(t, s.Config, "migrate").succeeds(), "read in America/New_York, and the database server's own in +03")
	assert.Equal(t, []string{
		"2022-07-01 14:00:00.000|2037-12-01 15:00:00.000", // summer and winter
		"2022-03-13 07:30:00.000|2022-11-06 05:30:00.000", // just after the clocks went forward, and a time that came twice
	}, s.rows("SELECT begin_time, end_time FROM tb_seckill_voucher WHERE voucher_id IN (2, 6) ORDER BY voucher_id"))
	assert.Equal(t, []string{"2022-07-01 07:01:00.000|2022-07-01 14:30:00.000|NULL"},
		s.rows("SELECT create_time, pay_time, use_time FROM tb_voucher_order WHERE id = 204"), "the server wrote the first, and Java the second")
}

func BenchmarkAdoptAMillionOrders(b *testing.B) {
	const thousand = "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999) "
	for b.Loop() {
		b.StopTimer()
		s := hmdpStores(b,
			"INSERT INTO tb_voucher (id, title, pay_value, actual_value, type) "+thousand+"SELECT 100 + i, 'Old', 100, 200, 1 FROM n WHERE i < 100",
			"INSERT INTO tb_user (id, phone) "+thousand+"SELECT 10 + a.i * 1000 + b.i, 13900000000 + a.i * 1000 + b.i FROM n a, n b WHERE a.i < 200",
			"INSERT INTO tb_voucher_order (id, user_id, voucher_id, status) "+thousand+
				"SELECT 1000 + a.i * 1000 + b.i, 10 + CRC32(a.i * 1000 + b.i) % 200000, 100 + a.i DIV 10, 1 + b.i % 6 FROM n a, n b ORDER BY 1")
		b.StartTimer()
		require.NoError(b, adoptIn(b.Context(), s, s.MySQLDSN, s.TimeZone))
	}
}
