package mcp

import (
	"strings"
	"sync"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	maxLogLines   = 500
	maxLineLength = 1000 // characters
	logDelay      = time.Second
)

// A log is the latest lines from and about a server. Its file is shared with other processes.
type log struct {
	path    string
	secrets *redactor
	changed func()

	mu        sync.Mutex
	unsaved   []protocol.MCPLogLine
	timer     *time.Timer
	discarded bool
}

func (l *log) add(from, text string) {
	text = phrase.Visible(phrase.Clip(l.secrets.redact(text), maxLineLength))
	l.mu.Lock()
	defer l.mu.Unlock()
	if text == "" || l.discarded {
		return
	}
	if len(l.unsaved) == 0 {
		l.timer = time.AfterFunc(logDelay, l.save)
	}
	l.unsaved = latest(append(l.unsaved, protocol.MCPLogLine{At: time.Now(), From: from, Text: text}))
	l.changed()
}

// note adds a line of Steward's own.
func (l *log) note(format string, args ...any) { l.add("steward", i18n.Sprintf(format, args...)) }

func latest(lines []protocol.MCPLogLine) []protocol.MCPLogLine {
	return lines[max(len(lines)-maxLogLines, 0):]
}

// all needs the lock.
func (l *log) all() []protocol.MCPLogLine {
	lines := []protocol.MCPLogLine{}
	readCache(l.path, &lines)
	return latest(append(lines, l.unsaved...))
}

func (l *log) save() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unsaved) > 0 {
		l.timer.Stop()
		writeCache(l.path, l.all())
		l.unsaved = nil
	}
}

// discard keeps the log from being written again.
func (l *log) discard() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.discarded, l.unsaved = true, nil
}

// Log returns the server's latest lines, oldest first.
func (s Server) Log() []protocol.MCPLogLine {
	s.link.log.mu.Lock()
	defer s.link.log.mu.Unlock()
	return s.link.log.all()
}

// A lineWriter hands on what is written to it, a line at a time. Of a very long line it keeps the start.
type lineWriter struct {
	each    func(line string, size int)
	partial strings.Builder
	size    int
}

func (w *lineWriter) Write(data []byte) (int, error) {
	const kept = 64 << 10
	for line := range strings.Lines(string(data)) {
		if w.size += len(line); w.partial.Len() < kept {
			w.partial.WriteString(line)
		}
		if strings.HasSuffix(line, "\n") || w.size > maxChatterBytes {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	w.each(w.partial.String(), w.size)
	w.partial.Reset()
	w.size = 0
}
