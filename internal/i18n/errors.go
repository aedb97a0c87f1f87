package i18n

import (
	"fmt"
)

// An error is translated each time it is read, so it can be made before the language is known.
type formattedError struct {
	english error
	format  string
	args    []any
}

// New is [errors.New] with a translated text.
func New(text Message) error { return &textError{text} }

type textError struct{ text Message }

func (e *textError) Error() string { return e.text.String() }

// Errorf is [fmt.Errorf] with a translated format.
func Errorf(format string, args ...any) error {
	return &formattedError{fmt.Errorf(format, args...), format, args}
}

func (e *formattedError) Error() string { return current().sprintf(e.format, e.args) }

func (e *formattedError) Unwrap() error { return e.english }

func (c catalog) sprintf(format string, args []any) string {
	return fmt.Errorf(c.text(format), args...).Error()
}
