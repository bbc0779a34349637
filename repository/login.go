package repository

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/seckill/seckill/model"
)

// UserIDs looks up tokens in one round trip. A token that is no login gets 0.
func (r *Redis) UserIDs(ctx context.Context, tokens []string) ([]int64, error) {
	pipe := r.client.Pipeline()
	replies := make([]*redis.StringCmd, len(tokens))
	for i, token := range tokens {
		replies[i] = pipe.HGet(ctx, tokenPrefix+token, "id")
	}
	if _, err := pipe.Exec(ctx); failed(err) {
		return nil, err
	}
	ids := make([]int64, len(tokens))
	for i, reply := range replies {
		if failed(reply.Err()) {
			return nil, reply.Err()
		}
		ids[i] = parseUserID(reply.Val())
	}
	return ids, nil
}

// failed tells an outage from a key that holds no login.
func failed(err error) bool {
	return err != nil && !errors.Is(err, redis.Nil) && !redis.HasErrorPrefix(err, "WRONGTYPE")
}

func parseUserID(text string) int64 {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < 0 {
		return 0
	}
	return id
}

// Login reads who a token stands for.
func (r *Redis) Login(ctx context.Context, token string) (model.User, error) {
	fields, err := r.client.HGetAll(ctx, tokenPrefix+token).Result()
	user := model.User{ID: parseUserID(fields["id"]), NickName: fields["nickName"], Icon: fields["icon"]}
	if err == nil && user.ID == 0 {
		err = model.ErrUnauthorized
	}
	return user, err
}

// SaveLogins makes each token stand for the user at the same index.
func (r *Redis) SaveLogins(ctx context.Context, tokens []string, users []model.User, life time.Duration) error {
	pipe := r.client.Pipeline()
	for i, user := range users {
		key := tokenPrefix + tokens[i]
		pipe.HSet(ctx, key, "id", user.ID, "nickName", user.NickName, "icon", user.Icon)
		pipe.Expire(ctx, key, life)
	}
	_, err := pipe.Exec(ctx)
	return err
}

// DeleteLogin ends a token.
func (r *Redis) DeleteLogin(ctx context.Context, token string) error {
	return r.client.Del(ctx, tokenPrefix+token).Err()
}

// SaveLoginCode replaces a phone's code.
func (r *Redis) SaveLoginCode(ctx context.Context, phone, code string, tries int, life time.Duration) error {
	pipe := r.client.TxPipeline()
	pipe.HSet(ctx, loginCodePrefix+phone, "code", code, "tries", tries)
	pipe.Expire(ctx, loginCodePrefix+phone, life)
	_, err := pipe.Exec(ctx)
	return err
}

// KEYS[1] the code's hash; ARGV[1] the guess. Returns 1 if it was right. A repeat can only refuse.
var takeLoginCode = redis.NewScript(`
local code = redis.call('HGET', KEYS[1], 'code')
if not code then return 0 end
if code == ARGV[1] or redis.call('HINCRBY', KEYS[1], 'tries', -1) <= 0 then redis.call('DEL', KEYS[1]) end
return code == ARGV[1] and 1 or 0`)

// TakeLoginCode reports whether a guess is the phone's code. A right guess, or the last try, uses the code up.
func (r *Redis) TakeLoginCode(ctx context.Context, phone, guess string) (bool, error) {
	return takeLoginCode.Run(ctx, r.client, []string{loginCodePrefix + phone}, guess).Bool()
}

// DeleteLoginCode withdraws a phone's code.
func (r *Redis) DeleteLoginCode(ctx context.Context, phone string) error {
	return r.client.Del(ctx, loginCodePrefix+phone).Err()
}
