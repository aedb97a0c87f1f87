package i18n

import "fmt"

// New is [errors.New] with a text that is translated each time it is read, and so suits a sentinel.
func New(text Message) error { return &textError{text} }

type textError struct{ text Message }

func (e *textError) Error() string { return Text(e.text) }

// Errorf is [fmt.Errorf] with a format that is translated each time it is read.
func Errorf(format string, args ...any) error {
	return &formattedError{fmt.Errorf(format, args...), format, args}
}

type formattedError struct {
	// original wraps the causes.
	original error
	format   string
	args     []any
}

func (e *formattedError) Error() string { return Current().translate(e.format, e.args) }

func (e *formattedError) Unwrap() error { return e.original }
