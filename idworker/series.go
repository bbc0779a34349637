package idworker

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/binary"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

//go:embed reserve.lua
var reserveSource string

func stateKey(prefix string) string {
	return "idworker:" + prefix
}

func tallyKey(prefix string, day time.Time) string {
	return "icr:" + prefix + ":" + day.UTC().Format("2006:01:02")
}

// series is one worker's view of one prefix.
type series struct {
	client redis.UniversalClient
	prefix string
	epoch  int64

	// Each prefix has a script of its own, so NOSCRIPT tells the first caller
	// after a restart or a failover that this server is new to the series.
	script *redis.Script

	mu      sync.Mutex
	highest position
}

func newSeries(client redis.UniversalClient, prefix string, epoch int64) *series {
	script := redis.NewScript("-- " + prefix + "\n" + reserveSource)
	return &series{client: client, prefix: prefix, epoch: epoch, script: script}
}

// reserve takes n positions in a row and returns the last.
//
// On Cluster a day's tally is not in the state's slot, so it is a command of its
// own. It shares the script's round trip by assuming the day of the previous ID.
// A tally that cannot be written holds back no ID.
func (s *series) reserve(ctx context.Context, n int64) (position, error) {
	seen := s.raise(position{})
	keys := []string{stateKey(s.prefix)}
	args := []any{n, randomStart(), seen.second, seen.sequence, s.epoch, s.epoch + maxSeconds}

	var reply *redis.Cmd
	var tallied string
	if seen != (position{}) {
		pipe := s.client.Pipeline()
		reply = s.script.EvalSha(ctx, pipe, keys, args...)
		key := tallyKey(s.prefix, seen.time())
		tally := pipe.IncrBy(ctx, key, n)
		_, _ = pipe.Exec(ctx) // Each command holds its own error.
		if tally.Err() == nil {
			tallied = key
		}
	}
	if reply == nil || redis.HasErrorPrefix(reply.Err(), "NOSCRIPT") {
		reply = s.script.Eval(ctx, s.client, keys, append(args, "distrust")...)
	}

	last, err := s.read(reply)
	if err != nil {
		s.addToTally(ctx, tallied, -n)
		return position{}, err
	}
	s.raise(last)
	if key := tallyKey(s.prefix, last.time()); key != tallied {
		s.addToTally(ctx, tallied, -n)
		s.addToTally(ctx, key, n)
	}
	return last, nil
}

func (s *series) read(reply *redis.Cmd) (position, error) {
	numbers, err := reply.Int64Slice()
	if err != nil {
		return position{}, err
	}
	last := position{second: numbers[0], sequence: numbers[1]}
	if last.sequence == 0 {
		return position{}, fmt.Errorf("%w: Redis is at Unix time %d, and this epoch serves %d to %d",
			ErrClock, last.second, s.epoch, s.epoch+maxSeconds)
	}
	return last, nil
}

func (s *series) addToTally(ctx context.Context, key string, n int64) {
	if key != "" {
		s.client.IncrBy(ctx, key, n)
	}
}

// raise records p and returns the highest position seen so far.
func (s *series) raise(p position) position {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.second > s.highest.second || p.second == s.highest.second && p.sequence > s.highest.sequence {
		s.highest = p
	}
	return s.highest
}

// randomStart is below 2^31, which leaves a second room for as many IDs again.
func randomStart() uint32 {
	var b [4]byte
	_, _ = rand.Read(b[:]) // It never fails.
	return binary.BigEndian.Uint32(b[:]) >> 1
}
