//go:build linux

package faults

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/config"
)

var (
	enabled       = flag.Bool("faults", false, "run the fault suite")
	rounds        = flag.Int("rounds", 1, "how often to inject each fault; a failover, which is slow, comes in every third round")
	orders        = flag.Int64("orders", 0, "sell at least this many orders among the faults of the plain deployment")
	crowdSize     = flag.Int("crowd", 48, "shoppers at once")
	slack         = flag.Duration("slack", 2*time.Second, "added to every time limit, for a busy machine")
	seed          = flag.Uint64("seed", rand.Uint64(), "decides the order of faults, their victims and what shoppers do")
	binary        = flag.String("binary", "", "the absolute path of a build to test, in place of this tree's")
	galeraLibrary = flag.String("galera", "/usr/lib/galera/libgalera_smm.so", "the Galera library")
)

// A fault is injected in mid-sale. It returns once it has seen itself bite and every instance sell again.
type fault struct {
	name   string
	inject func(*rig)
}

type deployment struct {
	name   string
	start  func(*rig)
	faults []fault
	// Its faults come in one round of this many.
	every int
}

var deployments = []deployment{
	{name: "plain", every: 1, start: startPlain, faults: []fault{
		{"instance killed", killInstance},
		{"everything killed", killEverything},
		{"rolling restart", restartInTurn},
		{"instance frozen with the lock", freezeInstance},
		{"instance killed in a draw", killDrawer},
		{"cut before COMMIT", cutBeforeCommit(brief)},
		{"outage before COMMIT", cutBeforeCommit(lasting)},
		{"cut during COMMIT", cutDuringCommit},
		{"cut after COMMIT", cutAfterCommit(brief)},
		{"outage after COMMIT", cutAfterCommit(lasting)},
		{"COMMIT delayed past the end of a sale", delayCommitPastEnd},
		{"database killed", killDatabase},
		{"database killed with commits stalled", killStalledDatabase},
		{"database stalled", stallDatabase},
		{"database slow", slowDatabase},
		{"database silent", silenceDatabase},
		{"database frozen", freezeDatabase},
		{"database read-only", makeReadOnly},
		{"database out of connections", exhaustConnections},
		{"Redis killed", killRedis},
		{"Redis emptied", emptyRedis},
		{"Redis restored from an old snapshot", restoreOldSnapshot},
		{"Redis out of memory", starveRedis},
		{"Redis scripts flushed", flushScripts},
		{"Redis silent", silenceRedis},
	}},
	{name: "embedded", every: 1, start: func(r *rig) { r.addInstance(nil, config.Redis{}) }, faults: []fault{
		{"instance killed", killEmbedded},
		{"disk full", fillDisk},
	}},
	{name: "sentinel", every: 3, start: func(r *rig) { r.startOnOneDatabase(r.startSentinel()) }, faults: []fault{
		{"master killed", killSentinelMaster},
		{"master and a sentinel silent", silenceMasterAndSentinel},
	}},
	{name: "cluster", every: 3, start: func(r *rig) { r.startOnOneDatabase(r.startCluster()) }, faults: []fault{
		{"master killed", failOverCluster(syscall.SIGKILL)},
		{"master silent", failOverCluster(syscall.SIGSTOP)},
	}},
	{name: "galera", every: 3, start: startOnGalera, faults: []fault{
		{"nodes in conflict", contendOnGalera},
		{"node killed", loseGaleraNode},
	}},
}

func startPlain(r *rig) {
	r.redisLink = r.newLink(r.addRedis().addr)
	r.startOnOneDatabase(config.Redis{Addrs: []string{r.redisLink.Listen}})
}

func (r *rig) startOnOneDatabase(redis config.Redis) {
	db := r.newMariaDB()
	db.start()
	db.createSchema()
	for range 3 {
		r.addInstance(db, redis)
	}
}

func startOnGalera(r *rig) {
	redis := config.Redis{Addrs: []string{r.addRedis().addr}}
	r.startGalera()
	r.databases[0].createSchema()
	for _, node := range r.databases {
		r.addInstance(node, redis)
	}
}

func TestFaults(t *testing.T) {
	if !*enabled {
		t.Skip("takes minutes and needs MariaDB, Galera and Redis: run `make faults`")
	}
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin") // where Debian keeps mariadbd
	for _, program := range []string{"mariadbd", "mariadb-install-db", "redis-server", "redis-cli", "rsync"} {
		_, err := exec.LookPath(program)
		require.NoError(t, err, "docs/faults.md lists what to install")
	}
	if *binary == "" {
		*binary = filepath.Join(t.TempDir(), "seckill")
		output, err := exec.Command("go", "build", "-o", *binary, "../..").CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	t.Log("seed", *seed)
	counts := newReport()
	for _, d := range deployments {
		t.Run(d.name, func(t *testing.T) { d.run(t, counts) })
	}
	counts.print(t.Output())
}

func (d deployment) run(t *testing.T, counts *report) {
	r := newRig(t)
	d.start(r)
	r.startCrowd()
	r.expectSales(r.instances, now(), patience)

	var plan []fault
	for round := 0; round < *rounds; round += d.every {
		next := slices.Clone(d.faults)
		r.dice.Shuffle(len(next), func(a, b int) { next[a], next[b] = next[b], next[a] })
		plan = append(plan, next...)
	}
	for n, f := range plan {
		passed := t.Run(f.name, func(ft *testing.T) {
			r.t, r.recovery = ft, 0
			defer func() { r.t = t }()
			time.Sleep(time.Duration(100+r.dice.IntN(200)) * time.Millisecond)
			if d.name == "plain" {
				due := *orders * int64(n+1) / int64(len(plan))
				r.await("the orders due before this fault", func() bool { return r.crowd.sold.Load() >= due })
			}
			start := now()
			f.inject(r)
			counts.addFault(d.name+": "+f.name, now()-start, r.recovery)
		})
		if !passed {
			break // the rig may be left broken
		}
	}
	r.audit(counts)
}
