package teststore

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/seckill/seckill/internal/config"
)

// Env returns the variables that give a child process the settings c. Unset ones are there too, empty,
// so that appending the result to os.Environ overrides the developer's own.
func Env(c config.Config) []string {
	var zone string
	switch {
	case c.TimeZone == nil:
		zone = "none"
	case c.TimeZoneSet:
		zone = c.TimeZone.String()
	}
	return []string{
		"SECKILL_HTTP_ADDR=" + c.HTTPAddr,
		"SECKILL_METRICS_ADDR=" + c.MetricsAddr,
		"SECKILL_CORS_ORIGINS=" + strings.Join(c.CORSOrigins, ","),
		"SECKILL_TRUSTED_PROXIES=" + strings.Join(c.TrustedProxies, ","),
		"SECKILL_MAX_CONNECTIONS=" + strconv.Itoa(c.MaxConnections),
		"SECKILL_DRAIN_DELAY=" + c.DrainDelay.String(),
		"SECKILL_DATA_DIR=" + cmp.Or(c.DataDir, "none"),
		"SECKILL_MYSQL_DSN=" + c.MySQLDSN,
		"SECKILL_MYSQL_CA_FILE=" + c.MySQLCAFile,
		"SECKILL_ALLOW_UNSAFE_COMMITS=" + strconv.FormatBool(c.AllowUnsafeCommits),
		"SECKILL_REDIS_ADDRS=" + strings.Join(c.Redis.Addrs, ","),
		"SECKILL_REDIS_USERNAME=" + c.Redis.Username,
		"SECKILL_REDIS_PASSWORD=" + c.Redis.Password,
		"SECKILL_REDIS_DB=" + strconv.Itoa(c.Redis.DB),
		"SECKILL_REDIS_TLS=" + strconv.FormatBool(c.Redis.TLS),
		"SECKILL_REDIS_CA_FILE=" + c.Redis.CAFile,
		"SECKILL_REDIS_SENTINEL_MASTER=" + c.Redis.SentinelMaster,
		"SECKILL_REDIS_SENTINEL_PASSWORD=" + c.Redis.SentinelPassword,
		"SECKILL_REDIS_CLUSTER=" + strconv.FormatBool(c.Redis.Cluster),
		"SECKILL_ADMIN_KEY=" + c.AdminKey,
		"SECKILL_SMS=" + c.SMS,
		"SECKILL_SMS_SECRET=" + c.SMSSecret,
		"SECKILL_PAYMENT_SECRET=" + c.PaymentSecret,
		"SECKILL_WEBHOOK_URL=" + c.WebhookURL,
		"SECKILL_WEBHOOK_SECRET=" + c.WebhookSecret,
		"SECKILL_TIME_ZONE=" + zone,
		"SECKILL_CURRENCY=" + c.Currency,
		"SECKILL_ID_EPOCH=" + strconv.FormatInt(c.IDEpoch, 10),
		"SECKILL_PURCHASE_TIMEOUT=" + c.PurchaseTimeout.String(),
		"SECKILL_LOG_LEVEL=" + c.LogLevel.String(),
	}
}
