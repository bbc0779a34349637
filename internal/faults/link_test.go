//go:build linux

package faults

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"
)

// link is a toxiproxy between an instance and a store.
type link struct {
	*toxiproxy.Proxy
	rig               *rig
	requests, replies *valve
}

func (r *rig) newLink(store string) *link {
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	l := &link{Proxy: toxiproxy.NewProxy(server, store, freeAddr(), store), rig: r}
	fit := func(stream string) *valve {
		toxic, err := l.Toxics.AddToxicJson(strings.NewReader(fmt.Sprintf(`{"type":"valve","stream":%q}`, stream)))
		require.NoError(r.t, err)
		return toxic.Toxic.(*valve)
	}
	l.requests, l.replies = fit("upstream"), fit("downstream")
	require.NoError(r.t, l.Start())
	r.t.Cleanup(l.Stop)
	return l
}

// reset cuts every connection, and lets new ones through unharmed.
func (l *link) reset() {
	l.Stop()
	for _, v := range []*valve{l.requests, l.replies} {
		v.shut.Store(false)
		v.trap.Store(nil)
	}
	require.NoError(l.rig.t, l.Start())
}

func (l *link) moveTo(store string) {
	require.NoError(l.rig.t, l.Update(&toxiproxy.Proxy{Listen: l.Listen, Upstream: store, Enabled: true}))
}

// valve is a toxic that stays in place and is switched, so that a fault can start between two given packets.
type valve struct {
	shut  atomic.Bool // data vanishes
	delay atomic.Int64
	trap  atomic.Pointer[func(data []byte)] // sees data first, and may hold it up
}

func init() { toxics.Register("valve", new(valve)) }

func (v *valve) slow(by time.Duration) { v.delay.Store(int64(by)) }

func (v *valve) Pipe(stub *toxics.ToxicStub) {
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-stub.Input:
			if chunk == nil {
				stub.Close()
				return
			}
			if trap := v.trap.Load(); trap != nil {
				(*trap)(chunk.Data)
			}
			time.Sleep(time.Duration(v.delay.Load()) - time.Since(chunk.Timestamp))
			if !v.shut.Load() {
				stub.Output <- chunk
			}
		}
	}
}
