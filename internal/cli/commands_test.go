package cli

import (
	"bytes"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// execute runs, in this process, a command line that stops before it reads any setting.
func execute(args ...string) (string, error) {
	var output bytes.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&output)
	root.SetErr(&output)
	err := root.Execute()
	return output.String(), err
}

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	for commands := []*cobra.Command{rootCommand()}; len(commands) > 0; commands = commands[1:] {
		assert.Contains(t, commands[0].Example, commands[0].CommandPath())
		commands = append(commands, commands[0].Commands()...)
	}
}

func TestTheShellCompletesCommandsFlagsAndValues(t *testing.T) {
	for line, want := range map[string]string{
		"completion bash":                 "__start_seckill",
		"completion zsh":                  "#compdef seckill",
		"__complete de":                   "demo\t",
		"__complete bench --sho":          "--shoppers\t",
		"__complete key create --role ":   "cashier\n",
		"__complete id next --log-level ": "debug\n",
	} {
		output, err := execute(strings.Split(line, " ")...)
		assert.NoError(t, err, line)
		assert.Contains(t, output, want, line)
	}
}

func TestAMistypedCommandLineFailsAndSaysWhy(t *testing.T) {
	for line, want := range map[string]string{
		"dmeo":                            "Did you mean this?\n\tdemo",
		"id":                              "needs one of the commands",
		"key craete":                      `unknown command "craete"`,
		"demo --shopers 5":                "see `seckill demo --help`",
		"demo --data-dir data":            "unknown flag",
		"demo --shoppers 0":               "--shoppers: must be between 1 and",
		"demo --stock -1":                 "--stock: must be between 1 and",
		"bench --connections 0":           "--connections: must be between 1 and",
		"bench --rate -1":                 "--rate: must be between 0 and",
		"bench --rate 1 --shoppers 10000": "more than an hour",
	} {
		_, err := execute(strings.Fields(line)...)
		assert.ErrorContains(t, err, want, line)
	}
}

func TestMigrateMakesTheSchemaThatOtherCommandsAskFor(t *testing.T) {
	t.Parallel()
	cfg := teststore.Config(t)
	assert.Contains(t, seckill(t, cfg, "verify").fails(), "seckill migrate")

	one, other := seckill(t, cfg, "migrate"), seckill(t, cfg, "migrate")
	assert.Equal(t, 1, strings.Count(one.succeeds()+other.succeeds(), "Applied 00001"))
	assert.Contains(t, seckill(t, cfg, "verify").succeeds(), "The books balance (vouchers: 0, orders: 0)")
}

func TestAMistypedDataFolderIsNamedAndNotCreated(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "dtaa")
	assert.Contains(t, seckill(t, config.Default(), "--data-dir", folder, "verify").fails(), folder)
	assert.NoDirExists(t, folder)
}

func TestVerifyRunsBesideTheServiceAndNamesAVoucherWhoseStockIsOff(t *testing.T) {
	t.Parallel()
	site := apptest.StartOn(t, apptest.Config(t))
	site.Sale(5, nil)
	voucher := site.Sale(5, nil)
	site.Buy(voucher, site.Shopper()).OK()
	assert.Contains(t, seckill(t, site.Config, "verify").succeeds(), "The books balance (vouchers: 2, orders: 1)")

	require.NoError(t, site.Servers[0].DB.WithVoucher(t.Context(), voucher, func(_ *repository.Tx, ledger *model.Ledger) error {
		ledger.Voucher.Sale.TotalStock, ledger.Edited = 6, true
		return nil
	}))
	broken := seckill(t, site.Config, "verify")
	assert.Contains(t, broken.fails(), "the books do not balance")
	assert.Regexp(t, `BROKEN +stock .* voucher \[2\]`, broken.stdout.String())
}

func TestAKeyFromTheCommandLineWorksUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	made := seckill(t, site.Config, "key")
	key := strings.TrimSpace(made.succeeds())
	id := strconv.FormatInt(apptest.Data[[]struct{ ID int64 }](site.Get("/admin/keys", key))[0].ID, 10)
	assert.Contains(t, made.stderr.String(), "seckill key revoke "+id)
	assert.Contains(t, seckill(t, site.Config, "key", "create", "--role", "cashier", "--shop", "7").fails(), "there is no shop 7")

	seckill(t, site.Config, "key", "revoke", id).succeeds()
	site.Get("/admin/keys", key).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	listed := seckill(t, site.Config, "key", "list").succeeds()
	assert.Regexp(t, `\n`+id+` +owner +- +20\S+ +20\S+ +"owner"\n$`, listed)
	assert.NotContains(t, listed, key)

	other := strings.TrimSpace(seckill(t, site.Config, "key", "create", "--role", "sessions").succeeds())
	assert.Equal(t, model.RoleSessions, apptest.Data[model.Key](site.Get("/admin/me", other)).Role)
}

func TestWithoutARealRedisIDsCanBeDecodedButNotTakenOrCounted(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	assert.Contains(t, seckill(t, cfg, "id", "next").fails(), "POST /admin/ids")
	assert.Contains(t, seckill(t, cfg, "id", "count").fails(), "GET /admin/id-counts")
	aDayAndSeven := strconv.FormatInt(86400<<32|7, 10)
	assert.Equal(t, "time      2022-01-02T00:00:00Z\nsequence  7\n", seckill(t, cfg, "id", "decode", aDayAndSeven).succeeds())
	assert.Contains(t, seckill(t, cfg, "id", "decode", "6.79045E+17").fails(), "give all of its digits")
}

func TestCommandsInDifferentZonesTakeIncreasingIDsAndCountThem(t *testing.T) {
	t.Parallel()
	cfg, redis := config.Default(), teststore.StartRedis(t)
	cfg.Redis.Addrs, cfg.MySQLDSN = []string{redis.Addr}, "unused@tcp("+redis.Addr+")/unused"
	var ids []string
	for _, zone := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		next := launch(t, append(teststore.Env(cfg), "TZ="+zone), program(t), "id", "next", "--prefix", "invoice", "-n", "3")
		ids = append(ids, strings.Fields(next.succeeds())...)
	}
	assert.Len(t, ids, 6)
	assert.IsIncreasing(t, ids)

	day := func(id string) string {
		n, err := strconv.ParseInt(id, 10, 64)
		require.NoError(t, err)
		return time.Unix(cfg.IDEpoch+n>>32, 0).UTC().Format(time.DateOnly)
	}
	last := day(ids[5])
	sameDay := slices.DeleteFunc(ids, func(id string) bool { return day(id) != last })
	assert.Equal(t, strconv.Itoa(len(sameDay))+"\n", seckill(t, cfg, "id", "count", "--prefix", "invoice", "--day", last).succeeds())
}
