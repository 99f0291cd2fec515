// Package worker runs requests in child processes, one at a time in each. Only the end of a process
// bounds the time and memory of every phase, and keeps one request's crash from another.
package worker

import (
	"bufio"
	"encoding/binary"
	"io"

	"github.com/assay/assay"
	"github.com/assay/assay/service/internal/job"
)

// Limits hold for each request. A worker reads them, as JSON, before its first.
type Limits struct {
	Quotas       assay.Limits
	Milliseconds uint64
	// Memory is that of the whole process, in bytes, as is Output.
	Memory, Output uint64
}

// An outcome heads the body of a reply.
type outcome struct {
	job.Summary
	// Last is set if the worker is about to exit.
	Last bool
}

// A head is the part of a frame that has a fixed size.
type head interface{ job.Operation | outcome }

func writeFrame[Head head](w *bufio.Writer, head Head, body []byte) error {
	// The writer keeps its first error for Flush.
	_ = binary.Write(w, binary.LittleEndian, head)
	_ = binary.Write(w, binary.LittleEndian, uint64(len(body)))
	_, _ = w.Write(body)
	return w.Flush()
}

func readFrame[Head head](r io.Reader) (head Head, body []byte, err error) {
	var size uint64
	if err = binary.Read(r, binary.LittleEndian, &head); err == nil {
		err = binary.Read(r, binary.LittleEndian, &size)
	}
	if err == nil {
		body = make([]byte, size)
		_, err = io.ReadFull(r, body)
	}
	return head, body, err
}
