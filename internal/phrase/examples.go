package phrase

import "steward/internal/i18n"

// Examples lists the first few of some names, and counts the rest, for both the model and the user.
func Examples(names []string) i18n.Deferred {
	const few = 5
	return func(l i18n.Language) string {
		v := voiceOf(l)
		return Visible(v.List(v.Some(names, few)))
	}
}
