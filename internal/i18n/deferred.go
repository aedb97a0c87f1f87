package i18n

// A Translatable gives its text in any language. As an argument of a
// format, it takes the language of the format. So does an error.
type Translatable interface {
	In(Language) string
}

// A Deferred is text that both the model and the user read, each in their own language.
type Deferred func(Language) string

// Defer is [Sprintf] with the language left open.
func Defer(format string, args ...any) Deferred {
	return func(l Language) string { return l.Sprintf(format, args...) }
}

// In implements [Translatable].
func (d Deferred) In(l Language) string { return d(l) }

// English gives the text for the model.
func (d Deferred) English() string { return d(Language{}) }

// String gives the text for the user.
func (d Deferred) String() string { return d(Current()) }

// ForModel is a part of a [Deferred] that the user is spared, such as which argument to set.
type ForModel string

// In implements [Translatable].
func (m ForModel) In(l Language) string {
	if l.forUser {
		return ""
	}
	return string(m)
}
