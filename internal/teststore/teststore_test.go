package teststore_test

import (
	"database/sql"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/teststore"
)

func TestEachConfigHasStoresOfItsOwn(t *testing.T) {
	a, b := teststore.Config(t), teststore.Config(t)
	assert.NotEqual(t, a.DataDir, b.DataDir)
	require.Equal(t, !teststore.Real(), a.Embedded())
	if teststore.Real() {
		assert.NotEqual(t, a.MySQLDSN, b.MySQLDSN)
		assert.NotEqual(t, a.Redis.Addrs, b.Redis.Addrs)
	}
}

func TestTheDatabaseGoesWhenItsTestEnds(t *testing.T) {
	if !teststore.Real() {
		t.Skip("needs " + teststore.MySQLVariable)
	}
	ping := func(dsn string) error {
		db, err := sql.Open("mysql", dsn)
		require.NoError(t, err)
		defer db.Close()
		return db.PingContext(t.Context())
	}
	var dsn string
	t.Run("owner", func(t *testing.T) {
		dsn = teststore.Config(t).MySQLDSN
		require.NoError(t, ping(dsn))
	})
	require.ErrorContains(t, ping(dsn), "Unknown database")
}

func TestARestartedRedisHoldsOnlyWhatItSaved(t *testing.T) {
	server := teststore.StartRedis(t)
	client := redis.NewClient(&redis.Options{Addr: server.Addr})
	defer client.Close()
	ctx := t.Context()
	require.NoError(t, client.Set(ctx, "saved", 1, 0).Err())
	require.NoError(t, client.Save(ctx).Err())
	require.NoError(t, client.Set(ctx, "lost", 1, 0).Err())

	server.Restart()

	keys, err := client.Keys(ctx, "*").Result()
	require.NoError(t, err)
	assert.Equal(t, []string{"saved"}, keys)
}
