package app

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/repository"
)

// go-redis would print each failed dial. Its errors reach our own log.
func init() { logging.Disable() }

func openDatabase(ctx context.Context, cfg config.Config) (*repository.Database, error) {
	if cfg.Embedded() {
		if err := os.MkdirAll(cfg.DataDir, 0o700); err != nil {
			return nil, fmt.Errorf("SECKILL_DATA_DIR: %w", err)
		}
		return repository.OpenSQLite(cfg.DataDir)
	}
	secure, err := tlsConfig(cfg.MySQLCAFile != "", cfg.MySQLCAFile)
	if err != nil {
		return nil, err
	}
	return repository.OpenMySQL(ctx, cfg.MySQLDSN, secure)
}

// OpenRedis returns a client of the configured Redis, or of a new one inside this process.
func OpenRedis(cfg config.Config) (redis.UniversalClient, error) {
	if cfg.Embedded() {
		return startEmbeddedRedis(), nil
	}
	r := cfg.Redis
	secure, err := tlsConfig(r.TLS, r.CAFile)
	if err != nil {
		return nil, err
	}
	options := &redis.UniversalOptions{
		Addrs: r.Addrs, Username: r.Username, Password: r.Password, DB: r.DB, TLSConfig: secure,
		MasterName: r.SentinelMaster, SentinelPassword: r.SentinelPassword, IsClusterMode: r.Cluster,
		ContextTimeoutEnabled: true, DialTimeout: time.Second, DialerRetries: 1,
		Protocol: 2, // RESP3 would look for push messages before every reply
	}
	switch {
	case r.SentinelMaster != "":
		return sentinelClient(options.Failover()), nil
	case r.Cluster:
		return clusterClient(options.Cluster()), nil
	default:
		return redis.NewUniversalClient(options), nil
	}
}

// sentinelClient leaves a sentinel that has gone silent, as one on the lost master's machine does. go-redis asks for
// the master inside a dial, and stays with its sentinel if the dial's time runs out before the question's.
func sentinelClient(options *redis.FailoverOptions) *redis.Client {
	options.Dialer = redis.NewDialer(&redis.Options{DialTimeout: time.Second, TLSConfig: options.TLSConfig})
	options.ReadTimeout, options.MaxRetries, options.DialTimeout = time.Second, -1, 5*time.Second
	options.ConnMaxIdleTime = time.Second // or each idle connection to a silent master would cost a timeout before that dial
	return redis.NewFailoverClient(options)
}

// clusterClient finds a new master soon. A pipeline that fails does not make go-redis read the
// topology again, which by default it does once a minute, waiting 5 s for a silent node.
func clusterClient(options *redis.ClusterOptions) *redis.ClusterClient {
	options.ClusterStateReloadInterval, options.ReadTimeout = 500*time.Millisecond, time.Second
	return redis.NewClusterClient(options)
}

// tlsConfig trusts the certificates in caFile, or without one the system's. It is nil unless on.
func tlsConfig(on bool, caFile string) (*tls.Config, error) {
	if !on {
		return nil, nil
	}
	secure := &tls.Config{MinVersion: tls.VersionTLS12}
	if caFile == "" {
		return secure, nil
	}
	certificates, err := os.ReadFile(caFile)
	secure.RootCAs = x509.NewCertPool()
	secure.RootCAs.AppendCertsFromPEM(certificates)
	return secure, err
}
