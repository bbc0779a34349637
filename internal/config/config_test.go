package config_test

import (
	"encoding/pem"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const (
	signingSecret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3"
	realStores    = "mysql_dsn: app:pw@tcp(db:3306)/seckill\nredis_addrs: redis:6379\n"
)

// sources is all that Load sees: the text of config.yaml, NAME=value variables and arguments.
type sources struct {
	file string
	env  []string
	args []string
}

func (s sources) load(t *testing.T) (config.Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if s.file != "" {
		require.NoError(t, os.WriteFile("config.yaml", []byte(s.file), 0o600))
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "SECKILL_") {
			t.Setenv(name, "") // to have it restored
			require.NoError(t, os.Unsetenv(name))
		}
	}
	for _, entry := range s.env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	flags := pflag.NewFlagSet("seckill", pflag.ContinueOnError)
	config.AddFlags(flags)
	require.NoError(t, flags.Parse(s.args))
	return config.Load(flags)
}

func (s sources) mustLoad(t *testing.T) config.Config {
	t.Helper()
	c, err := s.load(t)
	require.NoError(t, err)
	return c
}

func env(entries ...string) sources { return sources{env: entries} }

func tempFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func projectFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", name))
	require.NoError(t, err)
	return string(text)
}

func TestNothingOrTheShippedFileGivesTheDefaults(t *testing.T) {
	shipped := projectFile(t, "config.yaml")
	for _, file := range []string{"", shipped, "---\n", "admin_key:\nsms: ''\nredis_addrs: []\n"} {
		assert.Equal(t, config.Default(), sources{file: file}.mustLoad(t))
	}
	assert.True(t, config.Default().Embedded())
}

func TestTheShippedFileAndTheManualNameEverySetting(t *testing.T) {
	file, manual := projectFile(t, "config.yaml"), projectFile(t, "docs/configuration.md")
	variables := teststore.Env(config.Default())
	for _, entry := range variables {
		name, _, _ := strings.Cut(entry, "=")
		assert.Contains(t, manual, "`"+name+"`")
		assert.Contains(t, file, "#"+strings.ToLower(strings.TrimPrefix(name, "SECKILL_"))+":")
	}
	assert.Len(t, regexp.MustCompile(`(?m)^#\w+:`).FindAllString(file, -1), len(variables))
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	c := sources{
		file: "http_addr: file:1\ndata_dir: file\ncurrency: usd\n",
		env:  []string{"SECKILL_HTTP_ADDR=env:2", "SECKILL_DATA_DIR=env", "SECKILL_CURRENCY="},
		args: []string{"--http-addr", "flag:3", "--data-dir="},
	}.mustLoad(t)
	assert.Equal(t, []string{"flag:3", "env", "USD"}, []string{c.HTTPAddr, c.DataDir, c.Currency})
}

func TestANamedFileReplacesTheOneInTheWorkingFolder(t *testing.T) {
	c := sources{file: "data_dir: here", args: []string{"--config", tempFile(t, "currency: EUR")}}.mustLoad(t)
	assert.Equal(t, []string{"data", "EUR"}, []string{c.DataDir, c.Currency})
}

func TestEverySettingSurvivesTheTripThroughVariables(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	ca := tempFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	want := config.Config{
		HTTPAddr: ":80", MetricsAddr: "[::1]:9091",
		CORSOrigins: []string{"https://a.example", "*"}, TrustedProxies: []string{"10.0.0.0/8", "::1"},
		DataDir: "数据", MySQLDSN: "app:p@ss/word@tcp(db:3306)/seckill", MySQLCAFile: ca,
		Redis: config.Redis{
			Addrs: []string{"a:1", "b:2"}, Username: "app", Password: "one two", DB: 3, TLS: true, CAFile: ca,
			SentinelMaster: "main", SentinelPassword: "three",
		},
		AdminKey: "0123456789abcdef", SMS: "https://sms.example/send", SMSSecret: signingSecret,
		PaymentSecret: signingSecret + "AAAA", WebhookURL: "http://hooks.example", WebhookSecret: signingSecret + "BBBB",
		TimeZone: time.UTC, TimeZoneSet: true, Currency: "JPY", IDEpoch: 1672531200,
		PurchaseTimeout: 3 * time.Second, LogLevel: slog.LevelWarn,
		MaxConnections: 100, DrainDelay: time.Minute, AllowUnsafeCommits: true,
	}
	assert.Equal(t, want, env(teststore.Env(want)...).mustLoad(t))
	assert.False(t, want.Embedded())

	want.Redis = config.Redis{Addrs: []string{"a:1", "b:2"}, Cluster: true}
	want.TimeZone, want.DataDir = nil, ""
	assert.Equal(t, want, env(teststore.Env(want)...).mustLoad(t))
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	c := sources{file: realStores + `
redis_password: 0123
redis_tls: Yes
admin_key: 12345678901234567890123
data_dir: 2027-01-11
cors_origins:
  - https://Shop.Example.com:443/
  - http://localhost:8080
trusted_proxies: 10.0.0.1， 10.0.0.2,
purchase_timeout: 2 s
sms: Console
`}.mustLoad(t)
	assert.Equal(t, config.Redis{Addrs: []string{"redis:6379"}, Password: "0123", TLS: true}, c.Redis)
	assert.Equal(t, "12345678901234567890123", c.AdminKey)
	assert.Equal(t, "2027-01-11", c.DataDir)
	assert.Equal(t, []string{"https://shop.example.com", "http://localhost:8080"}, c.CORSOrigins)
	assert.Equal(t, []string{"10.0.0.1", "10.0.0.2"}, c.TrustedProxies)
	assert.Equal(t, 2*time.Second, c.PurchaseTimeout)
	assert.Equal(t, "console", c.SMS)
}

func TestFilesAreReadAsWindowsEditorsSaveThem(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":          unicode.UTF8,
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16 LE":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":      unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		t.Run(name, func(t *testing.T) {
			file, err := saved.NewEncoder().String("data_dir: D:\\秒杀\\new\r\n# 注释\r\ncurrency: USD\r\n")
			require.NoError(t, err)
			key, err := saved.NewEncoder().String("0123456789abcdef\r\n")
			require.NoError(t, err)

			c := sources{file: file, env: []string{"SECKILL_ADMIN_KEY_FILE=" + tempFile(t, key)}}.mustLoad(t)
			assert.Equal(t, []string{`D:\秒杀\new`, "USD", "0123456789abcdef"}, []string{c.DataDir, c.Currency, c.AdminKey})
		})
	}
}

func TestEachSecretCanComeFromAFile(t *testing.T) {
	secrets := map[string]string{
		"MYSQL_DSN": "app:filed@tcp(db)/seckill", "REDIS_PASSWORD": "one", "REDIS_SENTINEL_PASSWORD": "two",
		"ADMIN_KEY": "0123456789abcdef", "SMS_SECRET": signingSecret, "PAYMENT_SECRET": signingSecret, "WEBHOOK_SECRET": signingSecret,
	}
	direct := sources{file: realStores + "redis_sentinel_master: main"}
	filed := direct
	for name, secret := range secrets {
		direct.env = append(direct.env, "SECKILL_"+name+"="+secret)
		filed.env = append(filed.env, "SECKILL_"+name+"_FILE="+tempFile(t, secret+"\n"))
	}
	assert.Equal(t, direct.mustLoad(t), filed.mustLoad(t))
}

func TestVariablesOfTestsAndKubernetesAreIgnored(t *testing.T) {
	c := env(
		"SECKILL_TEST_MYSQL=root@/", "SECKILL_PORT=tcp://10.0.0.1:8081", "SECKILL_PORT_8081_TCP_PROTO=tcp",
		"SECKILL_SERVICE_HOST=10.0.0.1", "SECKILL_SERVICE_PORT_HTTP=8081",
		"SECKILL_REDIS_PORT=tcp://10.0.0.2:6379", "SECKILL_REDIS_SERVICE_HOST=10.0.0.2",
	).mustLoad(t)
	assert.Equal(t, config.Default(), c)
}

func TestAFaultStopsTheStartNamesItselfAndShowsNoSecret(t *testing.T) {
	const secret = "hunter2"
	gbk, err := simplifiedchinese.GBK.NewEncoder().String("data_dir: 数据")
	require.NoError(t, err)

	for _, fault := range []struct {
		given sources
		want  string
	}{
		{env("SECKILL_ADMIN_KYE=" + secret), "SECKILL_ADMIN_KYE is not a setting"},
		{env("SECKILL_PORT=9000"), "SECKILL_PORT is not a setting"},
		{env("SECKILL_CURRENCY_FILE=x"), "SECKILL_CURRENCY_FILE is not a setting"},
		{env("SECKILL_HTTP_ADDR=8081"), "SECKILL_HTTP_ADDR (http_addr, --http-addr): must be host:port"},
		{env("SECKILL_METRICS_ADDR=:70000"), "(metrics_addr, --metrics-addr): must be"},
		{env("SECKILL_ADMIN_KEY=" + secret), "(admin_key): must be 16 characters"},
		{env("SECKILL_MYSQL_DSN=mysql://app:" + secret + "@tcp(db)/seckill"), "(mysql_dsn): must be"},
		{env("SECKILL_MYSQL_DSN=app:" + secret + "@db:3306/seckill"), "(mysql_dsn): must be"},
		{env("SECKILL_MYSQL_DSN=app:" + secret + "@tcp(db)/"), "(mysql_dsn): must be"},
		{env("SECKILL_MYSQL_CA_FILE=" + tempFile(t, secret)), "(mysql_ca_file): must be"},
		{env("SECKILL_REDIS_ADDRS=a:1,redis://" + secret + "@b:2"), "(redis_addrs): item 2 must be"},
		{env("SECKILL_REDIS_DB=-1"), "(redis_db): must be"},
		{env("SECKILL_REDIS_TLS=maybe"), "(redis_tls): must be"},
		{env("SECKILL_PAYMENT_SECRET=whsec_" + secret + "A"), "(payment_secret): must be"},
		{env("SECKILL_SMS=ftp://" + secret), "(sms): must be"},
		{env("SECKILL_WEBHOOK_URL=shop.example/" + secret), "(webhook_url): must be"},
		{env("SECKILL_CORS_ORIGINS=shop.example"), "(cors_origins): item 1 must be"},
		{env("SECKILL_CORS_ORIGINS=https://shop.example/sale"), "(cors_origins): item 1 must be"},
		{env("SECKILL_TRUSTED_PROXIES=nginx"), "(trusted_proxies): item 1 must be"},
		{env("SECKILL_TIME_ZONE=Asia/Beijing"), "such as Asia/Shanghai"},
		{env("SECKILL_CURRENCY=RMB"), "such as CNY"},
		{env("SECKILL_ID_EPOCH=1640995200000"), "(id_epoch): must be"},
		{env("SECKILL_PURCHASE_TIMEOUT=1500"), "(purchase_timeout): must be"},
		{env("SECKILL_PURCHASE_TIMEOUT=1ms"), "(purchase_timeout): must be"},
		{env("SECKILL_LOG_LEVEL=loud"), "(log_level, --log-level): must be"},

		{env("SECKILL_ADMIN_KEY_FILE=" + secret), "cannot read the file that SECKILL_ADMIN_KEY_FILE names"},
		{env("SECKILL_ADMIN_KEY_FILE=" + tempFile(t, "\n")), "SECKILL_ADMIN_KEY_FILE names is empty"},
		{env("SECKILL_ADMIN_KEY_FILE=x", "SECKILL_ADMIN_KEY="+secret), "SECKILL_ADMIN_KEY_FILE is set too"},

		{env("SECKILL_MYSQL_DSN=app:" + secret + "@/seckill"), "SECKILL_MYSQL_DSN needs SECKILL_REDIS_ADDRS"},
		{env("SECKILL_REDIS_ADDRS=a:1"), "SECKILL_REDIS_ADDRS needs SECKILL_MYSQL_DSN"},
		{env("SECKILL_DATA_DIR=none"), "nowhere to store orders"},
		{env("SECKILL_REDIS_PASSWORD=" + secret), "need SECKILL_REDIS_ADDRS"},
		{env("SECKILL_SMS=HTTPS://sms.example/" + secret), "needs SECKILL_SMS_SECRET"},
		{env("SECKILL_WEBHOOK_URL=https://shop.example"), "needs SECKILL_WEBHOOK_SECRET"},
		{sources{file: realStores, env: []string{"SECKILL_REDIS_ADDRS=a:1,b:2"}}, "several SECKILL_REDIS_ADDRS"},
		{sources{file: realStores + "redis_cluster: true\nredis_sentinel_master: main"}, "exclude each other"},
		{sources{file: realStores + "redis_cluster: true\nredis_db: 1"}, "SECKILL_REDIS_DB must be 0"},
		{sources{file: realStores + "redis_sentinel_password: " + secret}, "needs SECKILL_REDIS_SENTINEL_MASTER"},

		{sources{args: []string{"--config", "absent.yaml"}}, "absent.yaml: "},
		{sources{file: "\nadmin_kye: " + secret}, `config.yaml: line 2: "admin_kye" is not a setting`},
		{sources{file: "redis:\n  password: " + secret}, `"redis" is not a setting`},
		{sources{file: "admin_key:" + secret}, "ordinary space"},
		{sources{file: "admin_key：" + secret + "\nsms: console"}, "ASCII colon"},
		{sources{file: "admin_key:" + secret + ": x"}, "is not a setting"},
		{sources{file: "sms: console\n---\nSMS: none"}, "line 3: sms is given twice"},
		{sources{file: "redis_password: *" + secret}, "needs quotes"},
		{sources{file: "redis_password: &" + secret}, "needs quotes"},
		{sources{file: "redis_password: !" + secret}, "needs quotes"},
		{sources{file: "redis_password: [" + secret + "]"}, "redis_password: takes one value"},
		{sources{file: "\nredis_password: @" + secret}, "line 2"},
		{sources{file: `data_dir: "C:\temp"`}, "single quotes"},
		{sources{file: gbk}, "save it as UTF-8"},
	} {
		t.Run(fault.want, func(t *testing.T) {
			_, err := fault.given.load(t)
			require.ErrorContains(t, err, fault.want)
			assert.NotContains(t, err.Error(), secret)
		})
	}
}
