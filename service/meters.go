package service

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/assay/assay/service/internal/job"
	"github.com/assay/assay/service/internal/worker"
)

// meters are what /metrics shows. No label comes from a client, so their number is fixed.
type meters struct{ set *metrics.Set }

type operationMeters struct {
	name                   string
	seconds                *metrics.PrometheusHistogram
	steps, bytes, rejected *metrics.Counter
}

func newMeters(pool *worker.Pool) *meters {
	metrics.ExposeMetadata(true)
	set := metrics.NewSet()
	for name, read := range map[string]func() int64{
		"assay_requests_running": pool.Running, "assay_requests_waiting": pool.Waiting, "assay_workers_started": pool.Started,
	} {
		set.NewGauge(name, func() float64 { return float64(read()) })
	}
	return &meters{set}
}

func (m *meters) of(operation job.Operation) *operationMeters {
	label := fmt.Sprintf("{operation=%q}", operation)
	return &operationMeters{
		name:     operation.String(),
		seconds:  m.set.NewPrometheusHistogramExt("assay_request_seconds"+label, metrics.ExponentialBuckets(0.00025, 4, 10)),
		steps:    m.set.NewCounter("assay_steps_total" + label),
		bytes:    m.set.NewCounter("assay_received_bytes_total" + label),
		rejected: m.set.NewCounter("assay_answers_with_errors_total" + label),
	}
}

func (m *meters) count(e *exchange, elapsed time.Duration) {
	name := "none"
	if o := e.operation; o != nil {
		name = o.name
		o.seconds.Update(elapsed.Seconds())
		o.steps.AddInt64(int64(e.summary.Steps))
		o.bytes.Add(e.received)
		if e.summary.Status == http.StatusOK && !e.summary.OK {
			o.rejected.Inc()
		}
	}
	m.set.GetOrCreateCounter(`assay_requests_total{operation="` + name + `",status="` + strconv.Itoa(int(e.summary.Status)) + `"}`).Inc()
}

func (m *meters) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
}
