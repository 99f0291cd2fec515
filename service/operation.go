package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/assay/assay/service/internal/job"
	"github.com/assay/assay/service/internal/worker"
)

// operation handles one of the routes below /v1. The server only carries bytes: even the JSON is read in a worker.
func (s *Server) operation(operation job.Operation) http.Handler {
	meters := s.meters.of(operation)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := exchangeOf(w)
		e.operation = meters
		received, kept := s.bodies.open(), s.replies.open()
		defer received.close()
		defer kept.close()
		body, refusal := s.receive(e, r, &received)
		if refusal != nil {
			e.send(*refusal, 0)
			return
		}
		e.allowReading(0)
		var reply job.Reply
		err := s.pool.Do(r.Context(), operation, body, func(done job.Reply) error {
			reply = done
			return kept.await(r.Context(), len(done.Body), s.config.Timeout)
		})
		received.close()
		switch {
		case err == nil:
			e.send(reply, s.config.Timeout)
		case errors.Is(err, context.Canceled):
			e.summary.Status = statusClientLeft
			panic(http.ErrAbortHandler) // a client that has only closed its side must not read an empty 200
		case errors.Is(err, worker.ErrBusy), errors.Is(err, errFull):
			e.refuse(http.StatusTooManyRequests, err.Error())
		default:
			s.config.Logger.Error("a worker failed", "error", err)
			e.refuse(http.StatusInternalServerError, err.Error())
		}
	})
}

// receive reads a whole body, or says why not.
func (s *Server) receive(e *exchange, r *http.Request, held *account) ([]byte, *job.Reply) {
	limit := int64(s.config.RequestBytes)
	var (
		body []byte
		err  error = &http.MaxBytesError{Limit: limit}
	)
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return nil, new(job.Refuse(http.StatusUnsupportedMediaType, "the body must not be compressed; leave out Content-Encoding"))
	}
	if r.ContentLength <= limit {
		body, err = io.ReadAll(held.charging(http.MaxBytesReader(e.ResponseWriter, r.Body, limit)))
	}
	e.received = len(body)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		return body, nil
	case tooLarge:
		return nil, new(job.Refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than the limit of %d bytes", limit)))
	case errors.Is(err, errFull):
		return nil, new(job.Refuse(http.StatusTooManyRequests, err.Error()))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, new(job.Refuse(http.StatusRequestTimeout, "the body took too long to arrive"))
	}
	return nil, new(job.Refuse(http.StatusBadRequest, "the body is cut short or badly framed"))
}
