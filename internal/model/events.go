package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

// An eventReader rewrites a response as the one kind of stream that go-openai reads
// faithfully: a "data:" line for each JSON value, and nothing between them. Each value is
// put in brackets, or go-openai would take one that begins with "error":null for an error.
//
// Comments are dropped, a plain JSON body becomes a single event, and an error
// inside the stream, in any of its spellings, becomes a [serverError] from Read.
type eventReader struct {
	io.Closer
	lines *bufio.Reader
	// isStream is true once the header or a line has shown the body to be events.
	isStream bool
	// event is the name that was announced for the next data.
	event   string
	pending bytes.Buffer
	// done is true if the server marked the end of the stream.
	done bool
}

func newEventReader(resp *http.Response) *eventReader {
	return &eventReader{
		Closer:   resp.Body,
		lines:    bufio.NewReader(resp.Body),
		isStream: strings.HasPrefix(resp.Header.Get("Content-Type"), "text/event-stream"),
	}
}

func (r *eventReader) Read(p []byte) (int, error) {
	if r.pending.Len() == 0 {
		data, err := r.next()
		if err != nil {
			return 0, err
		}
		r.pending.WriteString("data: [")
		if json.Compact(&r.pending, data) != nil {
			r.pending.Reset()
			return 0, errCut
		}
		r.pending.WriteString("]\n")
	}
	return r.pending.Read(p)
}

// next returns the data of the next event. Model servers put it on one line.
func (r *eventReader) next() ([]byte, error) {
	for {
		line, err := r.lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
		if bytes.HasPrefix(line, []byte("{")) || bytes.HasPrefix(line, []byte("[")) {
			return r.plainBody(line)
		}
		field, value, _ := bytes.Cut(line, []byte(":"))
		value = bytes.TrimSpace(value)
		switch name := string(field); {
		case name == "event":
			r.event = string(value)
		case name == "error", name == "data" && r.event == "error":
			return nil, refusal(0, nil, value)
		case name == "data" && string(value) == "[DONE]":
			r.done = true
			return nil, io.EOF
		case name == "data" && len(value) > 0:
			r.isStream = true
			return value, errorIn(value)
		}
		if err != nil {
			if !r.isStream {
				return nil, errNotModelServer
			}
			return nil, io.EOF
		}
	}
}

// plainBody reads the rest of a response from a server that did not stream.
func (r *eventReader) plainBody(start []byte) ([]byte, error) {
	rest, err := io.ReadAll(r.lines)
	if err != nil {
		return nil, err
	}
	body := slices.Concat(start, rest)
	if err := errorIn(body); err != nil {
		return nil, err
	}
	var reply struct{ Choices, Output []json.RawMessage }
	if json.Unmarshal(body, &reply) != nil || (reply.Choices == nil && reply.Output == nil) {
		return nil, errNotModelServer
	}
	r.isStream, r.done = true, true
	return body, nil
}

// errorIn returns the error that data holds, if it holds one.
func errorIn(data []byte) error {
	if !bytes.Contains(data, []byte(`"error"`)) {
		return nil
	}
	fields, _ := firstValue(data).(map[string]any)
	if problem := fields["error"]; (problem != nil && problem != "") || fields["type"] == "error" || fields["object"] == "error" {
		return refusal(0, nil, data)
	}
	return nil
}

// readEvents hands each event to handle, until the stream ends or handle fails.
func readEvents[Event any](stream interface{ RecvRaw() ([]byte, error) }, handle func(Event) error) error {
	for {
		data, err := stream.RecvRaw()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var event [1]Event
		if err := json.Unmarshal(data, &event); err != nil {
			return errNotModelServer
		}
		if err := handle(event[0]); err != nil {
			return err
		}
	}
}
