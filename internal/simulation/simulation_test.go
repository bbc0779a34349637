// Package simulation runs random mixes of operations against the service and against a small model of
// it, which shares no code with the service, and compares the two after each step.
//
// The seed is fixed. For a longer search from a fresh one:
//
//	go test ./internal/simulation -rapid.seed=0 -rapid.checks=500
package simulation

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/seckill/seckill/internal/apptest"
)

type JSON = apptest.JSON

// operation does one thing to both the service and the model. Its weight is how often.
type operation struct {
	weight int
	do     func(*world)
}

// Each file adds its own to these.
var (
	operations []operation
	// background does in the model what the service's loops will do, and reports whether there was anything.
	background []func(*world) bool
	// comparisons each read something from the service, and return it beside what the model expects.
	comparisons []func(*world) (want, got any)
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "15", "steps": "80", "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func TestTheServiceAgreesWithTheModel(t *testing.T) {
	site := apptest.Start(t)
	var weighted []func(*world)
	for _, op := range operations {
		for range op.weight {
			weighted = append(weighted, op.do)
		}
	}
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, site, seen)
		t.Repeat(map[string]func(*rapid.T){"step": func(*rapid.T) {
			pick(w, weighted...)(w)
			w.compare()
		}})
		w.compareLives()
	})
	t.Log("answers:", seen)
}

// pick is uniform, where rapid's own choices favour the first few.
func pick[T any](w *world, choices ...T) T {
	return choices[uniform.Draw(w.t, "pick")%len(choices)]
}

var uniform = rapid.Custom(func(t *rapid.T) (n int) {
	for range 10 {
		if n *= 2; rapid.Bool().Draw(t, "bit") {
			n++
		}
	}
	return n
})

func (w *world) oneIn(n int) bool { return uniform.Draw(w.t, "chance")%n == n-1 }

const ok = "OK"

// expect requires an answer to be ok or the refusal with this code, and reports whether it is ok.
func (w *world) expect(what, want string, answer apptest.Answer) bool {
	w.t.Helper()
	got := answer.Code
	if answer.Success {
		got = ok
	}
	w.t.Logf("%s: %s", what, answer.Body)
	w.seen[fmt.Sprint(what, ":", got)]++
	require.Equal(w.t, want, got, what)
	return got == ok
}
