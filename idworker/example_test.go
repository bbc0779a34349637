package idworker_test

import (
	"context"
	"fmt"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"github.com/seckill/seckill/idworker"
)

func Example() {
	server, err := miniredis.Run() // stands in for your Redis
	if err != nil {
		panic(err)
	}
	defer server.Close()

	ctx := context.Background()
	worker := idworker.New(redis.NewClient(&redis.Options{Addr: server.Addr()}))
	id, err := worker.Next(ctx, "order")
	if err != nil {
		panic(err)
	}
	more, err := worker.NextN(ctx, "order", 100)
	if err != nil {
		panic(err)
	}
	fmt.Println(len(more), more[0] > id)
	// Output: 100 true
}

func ExampleDecode() {
	parts, err := idworker.Decode(681343305150497490, idworker.DefaultEpoch)
	fmt.Println(parts.Time, parts.Sequence, err)
	// Output: 2027-01-11 02:00:00 +0000 UTC 1234567890 <nil>
}
