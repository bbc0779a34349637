package repository

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// Quota allows each subject so many uses in a window that starts at its first, over all instances.
type Quota struct {
	Name   string
	Uses   int
	Window time.Duration
}

func (q Quota) key(subject string) string { return quotaPrefix + q.Name + ":" + subject }

// KEYS[1] the counter; ARGV the uses allowed, the window in ms, and the uses to add (1, 0 or -1).
// Returns the ms to wait, or 0. A repeat counts twice, which errs by one use.
var spendQuota = redis.NewScript(`
local used, add = tonumber(redis.call('GET', KEYS[1]) or 0), tonumber(ARGV[3])
if add >= 0 and used >= tonumber(ARGV[1]) then return math.max(redis.call('PTTL', KEYS[1]), 1) end
if used + add <= 0 then redis.call('DEL', KEYS[1])
elseif used == 0 then redis.call('SET', KEYS[1], 1, 'PX', ARGV[2])
else redis.call('INCRBY', KEYS[1], add) end
return 0`)

// Spend takes one use, or says how long until there is one.
func (r *Redis) Spend(ctx context.Context, q Quota, subject string) (wait time.Duration, err error) {
	return r.addUses(ctx, q, subject, 1)
}

// Wait says how long until there is a use, and takes none.
func (r *Redis) Wait(ctx context.Context, q Quota, subject string) (time.Duration, error) {
	return r.addUses(ctx, q, subject, 0)
}

// Unspend gives back a use that turned out not to count.
func (r *Redis) Unspend(ctx context.Context, q Quota, subject string) error {
	_, err := r.addUses(ctx, q, subject, -1)
	return err
}

func (r *Redis) addUses(ctx context.Context, q Quota, subject string, uses int) (time.Duration, error) {
	millis, err := spendQuota.Run(ctx, r.client, []string{q.key(subject)}, q.Uses, q.Window.Milliseconds(), uses).Int64()
	return time.Duration(millis) * time.Millisecond, err
}
