package model

import (
	"strings"
	"unicode"
)

const thinkOpen, thinkClose = "<think>", "</think>"

// A thinkFilter separates the answer from the reasoning that some models write
// before it, between think tags. A tag further into the answer is only text.
type thinkFilter struct {
	draft *draft
	state thinkState
	// held may turn out to be the start of a tag.
	held string
}

type thinkState int

const (
	undecided thinkState = iota
	inThought
	afterThought
	inAnswer
)

func (f *thinkFilter) write(text string) {
	text, f.held = f.held+text, ""
	if f.state == undecided {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
		start := strings.TrimLeft(text, " ")
		switch {
		case strings.HasPrefix(start, thinkOpen):
			f.state, text = inThought, start[len(thinkOpen):]
		case strings.HasPrefix(thinkOpen, start) && len(text) < 2*len(thinkOpen):
			f.held = text
			return
		default:
			f.state = inAnswer
		}
	}
	if f.state == inThought {
		thought, rest, closed := strings.Cut(text, thinkClose)
		if !closed {
			if i := strings.LastIndexByte(text, '<'); i >= 0 && strings.HasPrefix(thinkClose, text[i:]) {
				thought, f.held = text[:i], text[i:]
			}
			f.draft.think(thought)
			return
		}
		f.draft.think(thought)
		f.state, text = afterThought, rest
	}
	if f.state == afterThought {
		if text = strings.TrimLeftFunc(text, unicode.IsSpace); text == "" {
			return
		}
		f.state = inAnswer
	}
	f.draft.say(text)
}

// close ends the content. Where the opening tag was part of the prompt, it only now
// shows that the reply began with reasoning, and the reply is streamed again.
func (f *thinkFilter) close() {
	d := f.draft
	if f.state == inThought {
		d.think(f.held)
		return
	}
	d.say(f.held)
	thought, answer, closed := strings.Cut(d.text.String(), thinkClose)
	if !closed || d.thinking.Len() > 0 || strings.Contains(thought, thinkOpen) || isMention(thought, answer) {
		return
	}
	d.restart()
	d.think(thought)
	d.say(strings.TrimLeftFunc(answer, unicode.IsSpace))
}

// isMention reports whether a tag between before and after is quoted, or a word in a sentence.
func isMention(before, after string) bool {
	quoted := strings.TrimRight(before, "`\"'") != before && strings.TrimLeft(after, "`\"'") != after
	inCode := strings.Count(before, "```")%2 == 1
	return quoted || inCode || (strings.HasSuffix(before, " ") && !strings.HasPrefix(after, "\n"))
}
