package repository

import "github.com/redis/go-redis/v9"

// Every Redis key of the service. The ID worker names its own.
const (
	tokenPrefix     = "login:token:" // shared with other programs that log shoppers in
	loginCodePrefix = "seckill:login-code:"
	quotaPrefix     = "seckill:quota:"
)

// HmdpQueue is where the Java hmdp service puts orders before it stores them. Only adoption reads it.
const HmdpQueue = "stream.orders"

// Redis holds logins, login codes and shared limits. Losing it logs shoppers out and loses nothing else.
type Redis struct {
	client redis.UniversalClient
}

// NewRedis uses a client that the caller closes.
func NewRedis(client redis.UniversalClient) *Redis {
	return &Redis{client: client}
}
