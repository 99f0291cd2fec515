// Package service offers Assay over HTTP, with a playground. It trusts no request: each runs in a
// worker process that is ended if it passes its time or memory, and sees only the files that it brought.
package service

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/net/netutil"

	"github.com/assay/assay/service/internal/job"
	"github.com/assay/assay/service/internal/worker"
)

const (
	maxConnections = 4096
	maxHeaderBytes = 16 << 10
	headerTimeout  = 10 * time.Second
	idleTimeout    = time.Minute
)

// A Server is an [http.Handler] with its workers.
type Server struct {
	config  Config
	pool    *worker.Pool
	routes  *http.ServeMux
	origins http.CrossOriginProtection
	meters  *meters
	// bodies and replies bound the bytes that the server itself holds for all requests together.
	bodies, replies budget
}

// New returns a server that has started no worker yet. Close it when done.
func New(config Config) (*Server, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	s := &Server{
		config: config, routes: http.NewServeMux(),
		pool:   worker.NewPool(config.Worker, config.workerLimits(), config.Workers, config.Waiting),
		bodies: newBudget(config.RequestBytes), replies: newBudget(config.OutputBytes),
	}
	s.meters = newMeters(s.pool)
	for _, operation := range job.Operations() {
		s.route(http.MethodPost, "/v1/"+operation.String(), s.authorized(s.operation(operation)))
	}
	s.route(http.MethodGet, "/metrics", s.authorized(s.meters))
	s.route(http.MethodGet, "/healthz", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }))
	s.route(http.MethodGet, "/openapi.json", openAPI())
	s.route(http.MethodGet, "/{$}", http.HandlerFunc(servePlayground))
	s.route(http.MethodGet, "/playground/{file...}", http.HandlerFunc(servePlayground))
	s.routes.HandleFunc("/", notFound)
	return s, nil
}

// route serves a path with one method, and refuses the others.
func (s *Server) route(method, path string, handler http.Handler) {
	s.routes.Handle(method+" "+path, handler)
	s.routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Allow", method)
		exchangeOf(w).refuse(http.StatusMethodNotAllowed, "this route takes only "+method)
	})
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	exchangeOf(w).refuse(http.StatusNotFound, "there is no such route; /openapi.json lists those that there are")
}

// ServeHTTP answers one request, and logs it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := &exchange{ResponseWriter: w, summary: job.Summary{Status: http.StatusOK}, start: time.Now()}
	defer s.record(e, r)
	// A request that sends its body slowly must not hold a connection for ever, on any route.
	e.allowReading(s.config.Timeout)
	if err := s.admit(e, r); err != nil {
		e.refuse(http.StatusForbidden, err.Error())
	} else {
		s.routes.ServeHTTP(e, r)
	}
	if e.summary.Status >= http.StatusBadRequest {
		e.linger(r.Body)
	}
}

// Close ends the workers.
func (s *Server) Close() { s.pool.Close() }

// Listen opens a TCP address. It refuses one beyond loopback unless there is a token.
func (s *Server) Listen(address string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q, which must be HOST:PORT: %w", address, err)
	}
	if err := s.mayListen(resolved); err != nil {
		return nil, err
	}
	return net.ListenTCP("tcp", resolved)
}

// ErrNeedsToken is why a server without a token does not listen beyond loopback.
var ErrNeedsToken = errors.New("listening beyond loopback needs a bearer token")

func (s *Server) mayListen(address net.Addr) error {
	if tcp, ok := address.(*net.TCPAddr); ok && !tcp.IP.IsLoopback() && s.config.Token == "" {
		return ErrNeedsToken
	}
	return nil
}

// Serve answers on listener until ctx ends. Then it takes no new request, finishes those that it has, and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	if err := s.mayListen(listener.Addr()); err != nil {
		return errors.Join(err, listener.Close())
	}
	log, scheme := s.config.Logger, "http"
	if listener = netutil.LimitListener(listener, maxConnections); s.config.TLS != nil {
		listener, scheme = tls.NewListener(listener, s.config.TLS), "https"
	}
	server := &http.Server{
		Handler: s, MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, WriteTimeout: max(s.config.Timeout, headerTimeout),
		ErrorLog: log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Debug}),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("listening", "url", scheme+"://"+listener.Addr().String())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		log.Info("draining", "running", s.pool.Running(), "waiting", s.pool.Waiting())
		// Every part of a request has its deadline, so this ends.
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}
