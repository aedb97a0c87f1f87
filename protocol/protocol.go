// Package protocol holds every type that crosses from the host to a front end
// or back: requests, events, cards, receipts and errors.
//
// It is the single source of those types. The Go structs give schema.json, which
// gives the window's TypeScript, and both sides parse the files in fixtures.
// A field may be added; none is renamed or removed.
package protocol

//go:generate go run ./schemagen

import (
	"errors"

	"steward/internal/i18n"
)

// An ErrorCode tells a program what kind of thing went wrong.
type ErrorCode string

// The error codes.
const (
	CodeInvalid  ErrorCode = "invalid"   // the request itself is wrong
	CodeSetup    ErrorCode = "setup"     // a model, folder or setting is missing
	CodeNotFound ErrorCode = "not_found" // no such conversation, task or card
	CodeConflict ErrorCode = "conflict"  // refused, because of the present state
	CodeFailed   ErrorCode = "failed"    // anything else
)

// An Error is a refused request. Message is written for the user.
type Error struct {
	Code    ErrorCode `json:"code"`
	Message string    `json:"message"`
	// Obstacle is there when later work stands in the way of an undo or a redo.
	Obstacle *Obstacle `json:"obstacle,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [Error] with a formatted message, which [AsError] gives in the language of the window.
func Errorf(code ErrorCode, format string, args ...any) error {
	text := i18n.Defer(format, args...)
	return &translatableError{text, &Error{Code: code, Message: text.English()}}
}

type translatableError struct {
	i18n.Deferred
	english *Error
}

func (e *translatableError) Error() string { return e.english.Message }

func (e *translatableError) Unwrap() error { return e.english }

// AsError returns err in its wire form. An error without a code has [CodeFailed].
func AsError(err error) *Error {
	wire := Error{Code: CodeFailed}
	if coded, ok := errors.AsType[*Error](err); ok {
		wire = *coded
	}
	wire.Message = i18n.Explain(err)
	return &wire
}
