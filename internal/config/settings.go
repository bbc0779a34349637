package config

import (
	"strings"
	"time"
)

const envPrefix = "SECKILL_"

// A setting has one key in config.yaml, from which its variable and its flag take their names.
type setting struct {
	key    string
	set    func(text string) error
	list   bool   // may be a YAML sequence
	secret bool   // may come from <variable>_FILE
	usage  string // makes it a flag too; a secret has none, since others can list a process's arguments
}

func (s setting) variable() string     { return envPrefix + strings.ToUpper(s.key) }
func (s setting) fileVariable() string { return s.variable() + "_FILE" }
func (s setting) flag() string         { return strings.ReplaceAll(s.key, "_", "-") }

// settings lists every setting, each writing to its field of c.
func (c *Config) settings() []setting {
	return []setting{
		{key: "http_addr", set: into(&c.HTTPAddr, hostPort), usage: "`host:port` to listen on (default " + c.HTTPAddr + ")"},
		{key: "metrics_addr", set: into(&c.MetricsAddr, hostPort), usage: "`host:port` for metrics and pprof (off until set)"},
		{key: "cors_origins", set: into(&c.CORSOrigins, listOf(origin)), list: true},
		{key: "trusted_proxies", set: into(&c.TrustedProxies, listOf(addressRange)), list: true},
		{key: "max_connections", set: into(&c.MaxConnections, numberFrom(1))},
		{key: "drain_delay", set: into(&c.DrainDelay, durationBetween(0, 5*time.Minute))},

		{key: "data_dir", set: into(&c.DataDir, orNone(verbatim)), usage: "`folder` of the embedded database (default " + c.DataDir + ")"},
		{key: "mysql_dsn", set: into(&c.MySQLDSN, mysqlDSN), secret: true},
		{key: "mysql_ca_file", set: into(&c.MySQLCAFile, certificateFile)},
		{key: "allow_unsafe_commits", set: into(&c.AllowUnsafeCommits, boolean)},
		{key: "redis_addrs", set: into(&c.Redis.Addrs, listOf(hostPort)), list: true},
		{key: "redis_username", set: into(&c.Redis.Username, verbatim)},
		{key: "redis_password", set: into(&c.Redis.Password, verbatim), secret: true},
		{key: "redis_db", set: into(&c.Redis.DB, numberFrom(0))},
		{key: "redis_tls", set: into(&c.Redis.TLS, boolean)},
		{key: "redis_ca_file", set: into(&c.Redis.CAFile, certificateFile)},
		{key: "redis_sentinel_master", set: into(&c.Redis.SentinelMaster, verbatim)},
		{key: "redis_sentinel_password", set: into(&c.Redis.SentinelPassword, verbatim), secret: true},
		{key: "redis_cluster", set: into(&c.Redis.Cluster, boolean)},

		{key: "admin_key", set: into(&c.AdminKey, adminKey), secret: true},
		{key: "sms", set: into(&c.SMS, orNone(smsSender))},
		{key: "sms_secret", set: into(&c.SMSSecret, signingSecret), secret: true},
		{key: "payment_secret", set: into(&c.PaymentSecret, signingSecret), secret: true},
		{key: "webhook_url", set: into(&c.WebhookURL, httpURL)},
		{key: "webhook_secret", set: into(&c.WebhookSecret, signingSecret), secret: true},

		{key: "time_zone", set: c.setTimeZone, usage: "`zone` of times with no offset, such as Asia/Shanghai (default the machine's)"},
		{key: "currency", set: into(&c.Currency, currencyCode)},
		{key: "id_epoch", set: into(&c.IDEpoch, epoch)},
		{key: "purchase_timeout", set: into(&c.PurchaseTimeout, durationBetween(100*time.Millisecond, time.Minute))},
		{key: "log_level", set: into(&c.LogLevel, logLevel), usage: "`level`: debug, info, warn or error (default info)"},
	}
}

func (c *Config) setTimeZone(text string) (err error) {
	c.TimeZoneSet = true
	c.TimeZone, err = orNone(timeZone)(text)
	return err
}

func into[T any](field *T, parse parser[T]) func(string) error {
	return func(text string) (err error) {
		*field, err = parse(text)
		return err
	}
}
