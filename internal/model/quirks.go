package model

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
)

// quirks are the ways in which one server wants its requests changed. A client
// learns each from the refusal that names it, so no list of providers is needed.
type quirks uint32

const (
	noStreamOptions      quirks = 1 << iota // it refuses to be asked for token counts
	noEncryptedReasoning                    // the model does not reason, or cannot read what is sent back
	shortCallIDs                            // ids must be nine letters or digits
	noUserAfterTool                         // an assistant message must come between the two
)

var quirkSigns = map[quirks]*regexp.Regexp{
	noStreamOptions:      regexp.MustCompile(`stream_options`),
	noEncryptedReasoning: regexp.MustCompile(`(?i)encrypted[ _]content`),
	shortCallIDs:         regexp.MustCompile(`(?i)tool call id.*length of 9`),
	noUserAfterTool:      regexp.MustCompile(`(?i)role 'user' after role 'tool'`),
}

// quirksIn returns the quirks that a refusal gives away.
func quirksIn(err error) quirks {
	var found quirks
	if refused, ok := errors.AsType[*serverError](err); ok {
		for quirk, sign := range quirkSigns {
			if sign.MatchString(refused.body) {
				found |= quirk
			}
		}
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
