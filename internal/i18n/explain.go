package i18n

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

// A cause is a common error of the system or of Go's library, and what it means.
type cause struct {
	err     error
	meaning Message
}

// causes are tried in order, after those of the system, since some stand for several.
var causes = []cause{
	{syscall.ENOTEMPTY, "directory not empty"},
	{syscall.ENOTDIR, "not a directory"},
	{syscall.EISDIR, "is a directory"},
	{syscall.ENOSPC, "no space left on device"},
	{syscall.EDQUOT, "disk quota exceeded"},
	{syscall.EROFS, "read-only file system"},
	{syscall.EIO, "input/output error"},
	{syscall.EBUSY, "in use by another program"},
	{syscall.ENAMETOOLONG, "file name too long"},
	{syscall.ELOOP, "too many levels of symbolic links"},
	{syscall.EMFILE, "too many open files"},
	{syscall.ECONNREFUSED, "connection refused"},
	{syscall.ECONNRESET, "connection reset by peer"},
	{syscall.ENETUNREACH, "network is unreachable"},
	{fs.ErrNotExist, "no such file or directory"},
	{fs.ErrExist, "file exists"},
	{fs.ErrPermission, "permission denied"},
	{exec.ErrNotFound, "executable file not found"},
	{io.EOF, "unexpected end of data"},
	{io.ErrUnexpectedEOF, "unexpected end of data"},
	{context.Canceled, "cancelled before it was done"},
	{context.DeadlineExceeded, "timed out"},
	{os.ErrDeadlineExceeded, "timed out"},
}

// Explain gives an error in the user's language. That includes the common
// errors of the system, which it knows by their types and values, never by their text.
func Explain(err error) string { return Current().Explain(err) }

// Explain is like the function [Explain].
func (l Language) Explain(err error) string {
	if _, own := err.(Translatable); l.catalog == nil && (!own || !l.forUser) {
		return err.Error()
	}
	switch e := err.(type) { //nolint:errorlint // what wraps one of these has words of its own
	case Translatable:
		return e.In(l)
	case *fs.PathError:
		return l.Sprintf("%s: %v", e.Path, e.Err)
	case *os.LinkError:
		return l.Sprintf("%s: %v", e.Old, e.Err)
	case *exec.Error:
		return l.Sprintf("%s: %v", e.Name, e.Err)
	case *os.SyscallError, *net.OpError, *url.Error:
		return l.Explain(errors.Unwrap(err))
	case *net.DNSError:
		return l.Sprintf("the name %s was not found", e.Name)
	case *exec.ExitError:
		if e.Exited() {
			return l.Sprintf("exit status %d", e.ExitCode())
		}
	case interface{ Unwrap() []error }:
		return l.explainWithin(err, e.Unwrap()...)
	case interface{ Unwrap() error }:
		return l.explainWithin(err, e.Unwrap())
	default:
		for _, c := range slices.Concat(systemCauses, causes) {
			if errors.Is(err, c.err) {
				return l.Text(c.meaning)
			}
		}
	}
	return err.Error()
}

// explainWithin translates the causes of an error whose own words, if it has any, have no translation.
func (l Language) explainWithin(err error, causes ...error) string {
	text := err.Error()
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), l.Explain(cause), 1)
		}
	}
	return text
}
