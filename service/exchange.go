package service

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/assay/assay/service/internal/job"
)

// statusClientLeft is what proxies log for a request whose client went away. It is never sent.
const statusClientLeft = 499

// An exchange is the writer of one response, which remembers how it went.
type exchange struct {
	http.ResponseWriter
	summary job.Summary
	start   time.Time
	// operation is set if the request reached one, and received then counts the bytes of its body.
	operation *operationMeters
	received  int
}

// exchangeOf returns what [Server.ServeHTTP] gave to the routes.
func exchangeOf(w http.ResponseWriter) *exchange { return w.(*exchange) }

func (e *exchange) WriteHeader(status int) {
	e.summary.Status = uint16(status)
	e.ResponseWriter.WriteHeader(status)
}

// allowReading sets the time that is left for the body, or lifts the deadline for 0.
func (e *exchange) allowReading(d time.Duration) {
	var deadline time.Time
	if d != 0 {
		deadline = time.Now().Add(max(d, headerTimeout))
	}
	_ = http.NewResponseController(e.ResponseWriter).SetReadDeadline(deadline) // a writer without a connection has none
}

func (e *exchange) refuse(status uint16, cause string) {
	e.send(job.Refuse(status, cause), headerTimeout)
}

func (e *exchange) send(reply job.Reply, within time.Duration) {
	_ = http.NewResponseController(e.ResponseWriter).SetWriteDeadline(time.Now().Add(max(within, headerTimeout))) // as above
	header := e.Header()
	header.Set("Content-Type", "application/json")
	header.Set("Content-Length", strconv.Itoa(len(reply.Body)))
	if reply.Status == http.StatusTooManyRequests {
		header.Set("Retry-After", "1")
	}
	e.summary = reply.Summary
	e.WriteHeader(int(reply.Status))
	if _, err := e.Write(reply.Body); err != nil {
		e.summary.Status = statusClientLeft
	}
}

// linger sends a refusal, and then discards what is left of the body until its deadline. Many clients
// send all before they read, and would see only a broken connection if it were closed on them.
func (e *exchange) linger(body io.Reader) {
	if http.NewResponseController(e.ResponseWriter).Flush() == nil {
		_, _ = io.Copy(io.Discard, body) // the answer stands, however this ends
	}
}

// record logs and counts a request. Only the route is named, since all else that a client sends may be its secret.
func (s *Server) record(e *exchange, r *http.Request) {
	elapsed := time.Since(e.start)
	s.meters.count(e, elapsed)
	if log := s.config.Logger; e.operation != nil {
		log.Info("request", "route", r.Pattern, "status", e.summary.Status, "ok", e.summary.OK, "bytes", e.received, "steps", e.summary.Steps, "elapsed", elapsed, "client", r.RemoteAddr)
	} else if e.summary.Status >= http.StatusBadRequest {
		log.Info("request", "route", r.Pattern, "status", e.summary.Status, "elapsed", elapsed, "client", r.RemoteAddr)
	} else {
		log.Debug("request", "route", r.Pattern, "status", e.summary.Status, "elapsed", elapsed, "client", r.RemoteAddr)
	}
}
