//go:build linux

// Command bench times seckill beside a bare Gin handler and a peer. `make bench` starts the stores and runs it;
// docs/performance.md has the method and the results. It needs Linux and wrk.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"
)

type bench struct {
	ctx                 context.Context // its end kills every process
	dir                 string
	seckill, bare, peer string
	storesDir           string
	storesPort          int
	duration            time.Duration
	shoppers            int

	redis  *redis.Client
	logins logins
}

func main() {
	b := &bench{}
	flag.StringVar(&b.seckill, "seckill", "", "the service's binary")
	flag.StringVar(&b.bare, "bare", "", "the binary of bench/bare")
	flag.StringVar(&b.peer, "peer", "", "the peer's binary; without it the peer is left out")
	flag.StringVar(&b.storesDir, "stores-dir", "", "the STORES_DIR of stores that nothing else uses: Redis is emptied")
	flag.IntVar(&b.storesPort, "stores-port", 0, "their STORES_PORT")
	flag.DurationVar(&b.duration, "duration", 5*time.Second, "of one run, in whole seconds")
	flag.IntVar(&b.shoppers, "shoppers", 400_000, "to log in; more than one run has requests")
	rounds := flag.Int("rounds", 5, "runs of each trial")
	only := flag.String("only", ".*", "a regular expression for the names of the trials to run; the other routes are named tour")
	chart := flag.String("chart", "", "a file for a chart of the main rates, in SVG")
	flag.Parse()

	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b.dir = must(os.MkdirTemp("", "seckill-bench"))
	defer os.RemoveAll(b.dir)
	b.prepare()
	chosen := regexp.MustCompile("^(" + *only + ")$")
	r := b.race(chosen, *rounds)
	r.print()
	if *chart != "" {
		r.chart(*chart)
	}
	if chosen.MatchString("tour") {
		printTours(b.tour(small), b.tour(large))
	}
}

func (b *bench) prepare() {
	// Go raises its own limit on open files, but passes it to wrk only when it was set like this.
	var files syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files))
	check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &files))

	b.seckill, b.bare = must(filepath.Abs(b.seckill)), must(filepath.Abs(b.bare))
	if b.peer != "" {
		b.peer = must(filepath.Abs(b.peer))
	}
	b.cpuTimes(nil) // fails, before anything is emptied, unless the folder holds running stores
	b.redis = redis.NewClient(&redis.Options{Addr: b.redisAddr()})
	// Only the peer writes to Redis for each request, so only the peer would pay for its log.
	check(b.redis.Do(b.ctx, "CONFIG", "SET", "appendonly", "no", "save", "").Err())
	check(b.redis.FlushDB(b.ctx).Err())

	db := b.empty(mariaDB)
	defer db.Close()
	s := b.open(1, db.env...)
	defer s.stop()
	b.logins = s.logIn(b.shoppers)
}

// race runs the trials in turn, so that the machine's moods fall on all alike.
func (b *bench) race(only *regexp.Regexp, rounds int) results {
	r := results{}
	for round := range rounds {
		for _, t := range trials {
			if only.MatchString(t.name) && (b.peer != "" || !strings.HasPrefix(t.name, "peer")) {
				s := t.run(b)
				r[t.name] = append(r[t.name], s)
				log.Printf("round %d of %d: %-14s %6.0f a second", round+1, rounds, t.name, s.rate())
			}
		}
	}
	return r
}

// A benchmark that meets an error has no result, so every error ends it.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
