//go:build linux

package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed crowd.lua
var crowdScript []byte

// load is what wrk sends. Its zero fields mean a POST from every shopper over 1,000 connections.
type load struct {
	method      string
	paths       []string
	shoppers    int
	connections int
	keys        bool // each request has an Idempotency-Key
}

// sample is one timed run.
type sample struct {
	done, failed int64
	elapsed      time.Duration
	median, p99  time.Duration
	peakBytes    int64
	cpu          cpuTimes
}

func (s sample) rate() float64 { return float64(s.done) / s.elapsed.Seconds() }

// drive sends a load to servers, each of which gets its share of the connections.
func (b *bench) drive(servers []*server, logins logins, l load, d time.Duration) (s sample) {
	script := filepath.Join(b.dir, "crowd.lua")
	check(os.WriteFile(script, crowdScript, 0o600))
	var ports []string
	for _, server := range servers {
		ports = append(ports, server.port)
	}
	connections := cmp.Or(l.connections, 1000)
	threads, keys := strconv.Itoa(min(connections, max(2, len(servers)))), "-"
	if l.keys {
		keys = "keys"
	}
	wrk := exec.CommandContext(b.ctx, "wrk", append([]string{
		"-t", threads, "-c", strconv.Itoa(connections), "-d", d.String(), "--timeout", "10s", "-s", script, servers[0].url(), "--",
		logins.file, strconv.Itoa(cmp.Or(l.shoppers, len(logins.tokens))), cmp.Or(l.method, "POST"), keys, strings.Join(ports, ","), threads,
	}, l.paths...)...)
	wrk.Stderr = os.Stderr

	before := b.cpuTimes(servers)
	_, result, _ := strings.Cut(string(must(wrk.Output())), "\nresult ")
	s.cpu = b.cpuTimes(servers).since(before)
	s.cpu.wrk = wrk.ProcessState.UserTime() + wrk.ProcessState.SystemTime()
	must(fmt.Sscan(result, &s.done, &s.failed, &s.elapsed, &s.median, &s.p99))
	s.peakBytes = servers[0].peakBytes()
	return s
}
