package model

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A serverError is a server's own account of why it gave no reply.
// It may echo the key, so only [Client.explain] shows any of it.
type serverError struct {
	// status is an HTTP status, or 0 for an error inside a stream that names none.
	status int
	// message is the part of body that is meant for people. It may be empty.
	message    string
	body       string
	retryAfter *time.Duration
}

func (e *serverError) Error() string { return fmt.Sprintf("server error %d", e.status) }

// refusal reads an error in any of the shapes that servers give it: nested or flat,
// an object or a string, alone or in an array, or not JSON at all.
func refusal(status int, header http.Header, body []byte) *serverError {
	e := &serverError{status: status, body: string(body), retryAfter: retryAfter(header)}
	value := firstValue(body)
	if value == nil && !strings.HasPrefix(strings.TrimSpace(e.body), "<") {
		e.message = e.body
	}
	for value != nil {
		e.message, _ = value.(string)
		fields, _ := value.(map[string]any)
		if code, ok := fields["code"].(float64); ok && e.status == 0 && code >= 400 && code < 600 {
			e.status = int(code)
		}
		value = nil
		for _, name := range []string{"detail", "message", "error"} {
			if fields[name] != nil {
				value = fields[name]
			}
		}
		// Some flat errors hold the status's name in "error", beside the real message.
		if _, named := value.(string); named && fields["message"] != nil {
			value = fields["message"]
		}
	}
	return e
}

// firstValue returns the JSON value in data, or the first in an array, or else nil.
func firstValue(data []byte) any {
	var value any
	if json.Unmarshal(data, &value) != nil {
		return nil
	}
	if list, ok := value.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return value
}

func retryAfter(header http.Header) *time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return new(time.Duration(min(seconds, 1e6) * float64(time.Second)))
	}
	if at, err := http.ParseTime(value); err == nil {
		return new(max(time.Until(at), 0))
	}
	return nil
}
