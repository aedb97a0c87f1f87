package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"

	"steward/internal/lazy"
	"steward/protocol"
)

// quirks are the ways in which one server wants its requests changed. A client
// learns each from the refusal that names it, so no list of providers is needed.
type quirks uint32

const (
	noStreamOptions      quirks = 1 << iota // it refuses to be asked for token counts
	noEncryptedReasoning                    // the model does not reason, or cannot read what is sent back
	shortCallIDs                            // ids must be nine letters or digits
	noUserAfterTool                         // an assistant message must come between the two
	needsResponses                          // the model has no tools over Chat Completions
	needsSignatures                         // even a call that another model made must be signed
	needsReasoning                          // even a message that another model wrote must have reasoning
	noExtras                                // it refuses the fields that another server on its host sent
	noEffort                                // it refuses the reasoning effort
	noOllamaAPI                             // a proxy lets only a part of Ollama's own API through
)

var quirkSigns = map[quirks]func() *regexp.Regexp{
	noStreamOptions:      lazy.Regexp(`stream_options`),
	noEncryptedReasoning: lazy.Regexp(`(?i)encrypted[ _]content`),
	shortCallIDs:         lazy.Regexp(`(?i)tool call id.*length of 9`),
	noUserAfterTool:      lazy.Regexp(`(?i)role 'user' after role 'tool'`),
	needsResponses:       lazy.Regexp(`(?i)v1/responses|tools with reasoning|use the responses api`),
	needsSignatures:      lazy.Regexp(`(?i)missing a .?thought_signature`),
	needsReasoning:       lazy.Regexp(`(?i)reasoning_content.*(passed back|is missing)|missing .?reasoning_content`),
	noExtras:             lazy.Regexp(`(?i)(reasoning_content|reasoning_details|extra_content).{0,40}(not permitted|unsupported)`),
	noEffort:             lazy.Regexp(`(?i)effort|support (thinking|reasoning)|think(ing)?[ _](value|level|budget|mode\.)|['"]reasoning['"]`),
}

// learn returns the quirks, beyond those known, that a failure gives away.
func (c *Client) learn(err error, described description, known quirks) quirks {
	if c.speaksOllama(described, known) && c.explain(err).wrongAddress {
		return noOllamaAPI
	}
	refused, ok := errors.AsType[*serverError](err)
	if !ok {
		return 0
	}
	var found quirks
	for quirk, sign := range quirkSigns {
		if !known.has(quirk) && sign().MatchString(refused.body) {
			found |= quirk
		}
	}
	if !c.automatic {
		found &^= needsResponses
	}
	// The user chose the effort, so it goes only when nothing else is left to change.
	if c.effort == "" || found != noEffort {
		found &^= noEffort
	}
	return found
}

func (q quirks) has(quirk quirks) bool { return q&quirk != 0 }

// callID returns id in a form that the server accepts.
func (q quirks) callID(id string) string {
	if !q.has(shortCallIDs) {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])[:callIDLength]
}

// effort returns the effort to ask for, which may be none at all.
func (q quirks) effort(chosen protocol.Effort) protocol.Effort {
	if q.has(noEffort) {
		return ""
	}
	return chosen
}

// mend fits a message to a server that did not write it.
func (q quirks) mend(m *chatMessage) {
	if q.has(noExtras) {
		m.chatExtras = chatExtras{}
		for i := range m.ToolCalls {
			m.ToolCalls[i].chatExtras = chatExtras{}
		}
	}
	if q.has(needsReasoning) && m.Role == string(Assistant) {
		m.ReasoningContent = cmp.Or(m.ReasoningContent, "(none)")
	}
	if q.has(needsSignatures) && len(m.ToolCalls) > 0 && m.ToolCalls[0].ExtraContent == nil {
		// Google names this value for calls that have no signature.
		m.ToolCalls[0].ExtraContent = map[string]any{"google": map[string]string{"thought_signature": "skip_thought_signature_validator"}}
	}
}
