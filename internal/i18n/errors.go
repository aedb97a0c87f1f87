package i18n

import "fmt"

// New is [errors.New] for a text that [Explain] translates. Its Error method gives English.
func New(text Message) error { return &textError{text} }

type textError struct{ Message }

func (e *textError) Error() string { return string(e.Message) }

// Errorf is [fmt.Errorf] for a format that [Explain] translates. Its Error method gives English.
func Errorf(format string, args ...any) error {
	return &formattedError{Defer(format, args...), fmt.Errorf(format, args...)}
}

type formattedError struct {
	Deferred
	// original wraps the causes.
	original error
}

func (e *formattedError) Error() string { return e.English() }

func (e *formattedError) Unwrap() error { return e.original }
