package netguard

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"steward/internal/i18n"
	"steward/internal/wallclock"
)

const (
	maxAttempts = 3
	firstPause  = 500 * time.Millisecond
	// maxPause is the longest Retry-After that is waited for.
	maxPause = 20 * time.Second
)

// A passingError is a failure of the connection, which another attempt may not meet.
type passingError struct{ error }

func (e passingError) In(l i18n.Language) string { return l.Explain(e.error) }

func (e passingError) Unwrap() error { return e.error }

func isIdempotent(method string) bool {
	return slices.Contains([]string{"", http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodPut, http.MethodDelete}, method)
}

func (r Request) attempts() int {
	if isIdempotent(r.Method) {
		return maxAttempts
	}
	return 1
}

func retry[T any](ctx context.Context, attempts int, try func() (T, error)) (T, error) {
	for backoff := firstPause; ; backoff *= 2 {
		result, err := try()
		pause, again := pauseAfter(err, backoff)
		if attempts--; !again || attempts == 0 {
			return result, err
		}
		if wallclock.Sleep(ctx, pause) != nil {
			return result, context.Cause(ctx)
		}
	}
}

// pauseAfter reports whether an error is worth another attempt, and when.
func pauseAfter(err error, backoff time.Duration) (pause time.Duration, again bool) {
	refusal, ok := errors.AsType[*StatusError](err)
	if !ok {
		_, again = errors.AsType[passingError](err)
		return backoff, again
	}
	switch refusal.Page.Status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
	default:
		return 0, false
	}
	asked := refusal.Page.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(asked, 10, 32); err == nil {
		backoff = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(asked); err == nil {
		backoff = time.Until(date)
	}
	return backoff, backoff <= maxPause
}
