// Package metrics counts what the service does, for Prometheus. A nil *Metrics counts nothing and costs
// nothing. Every label's values are written in our code, never taken from a request.
package metrics

import (
	"context"
	"database/sql"
	"math"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const lagTimeout = time.Second

var secondsBuckets = []float64{.002, .005, .01, .025, .05, .1, .25, .5, 1, 1.5, 2.5, 10}

// Metrics belong to one instance. docs/operations.md describes each.
type Metrics struct {
	registry *prometheus.Registry

	answers       *prometheus.CounterVec
	answerSeconds *prometheus.HistogramVec
	batchSize     *prometheus.HistogramVec
	batchSeconds  *prometheus.HistogramVec
	storeErrors   *prometheus.CounterVec
}

// New returns Metrics that include the process's own.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &Metrics{
		registry: registry,
		answers: add.NewCounterVec(prometheus.CounterOpts{
			Name: "seckill_answers_total", Help: "Answers, by route and outcome: OK, a refusal's code, or HUNG_UP.",
		}, []string{"method", "route", "outcome"}),
		answerSeconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "seckill_answer_seconds", Help: "Time from a request's arrival to its answer.", Buckets: secondsBuckets,
		}, []string{"method", "route"}),
		batchSize: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "seckill_batch_size", Help: "Calls that shared one batch.", Buckets: []float64{1, 2, 5, 10, 25, 50, 100, 250, 500, 1000},
		}, []string{"queue"}),
		batchSeconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "seckill_batch_seconds", Help: "Time that one batch took.", Buckets: secondsBuckets,
		}, []string{"queue"}),
		storeErrors: add.NewCounterVec(prometheus.CounterOpts{
			Name: "seckill_store_errors_total", Help: "Calls to a store that failed.",
		}, []string{"store"}),
	}
}

// Handler serves /metrics and /debug/pprof/.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

// Answered counts an answer of a route, which is its pattern and not the request's path.
func (m *Metrics) Answered(method, route, outcome string, arrived time.Time) {
	if m != nil {
		m.answers.WithLabelValues(method, route, outcome).Inc()
		m.answerSeconds.WithLabelValues(method, route).Observe(time.Since(arrived).Seconds())
	}
}

// StoreErrors returns the function that counts a failed call to a store.
func (m *Metrics) StoreErrors(store string) func() {
	return m.storeErrors.WithLabelValues(store).Inc
}

// WatchPool reports how a pool of database connections is used.
func (m *Metrics) WatchPool(name string, pool *sql.DB) {
	m.registry.MustRegister(collectors.NewDBStatsCollector(pool, name))
}

// WatchConnections reports how many clients are connected, and how many may be.
func (m *Metrics) WatchConnections(open func() int, most int) {
	m.watch("seckill_connections", "Open connections of clients.", nil, func() float64 { return float64(open()) })
	m.watch("seckill_connections_max", "The setting max_connections.", nil, func() float64 { return float64(most) })
}

// WatchLag reports how far a background job is behind. It asks at each scrape, so a job that is stuck shows too.
func (m *Metrics) WatchLag(job string, lag func(context.Context) (time.Duration, error)) {
	m.watch("seckill_lag_seconds", "How long the oldest piece of background work is overdue; NaN if the database does not say.",
		prometheus.Labels{"work": job}, func() float64 {
			ctx, cancel := context.WithTimeout(context.Background(), lagTimeout)
			defer cancel()
			behind, err := lag(ctx)
			if err != nil {
				return math.NaN()
			}
			return behind.Seconds()
		})
}

func (m *Metrics) watch(name, help string, labels prometheus.Labels, value func() float64) {
	if m != nil {
		m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}, value))
	}
}
