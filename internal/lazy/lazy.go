// Package lazy puts off work that would otherwise be done at every start, and that most runs never need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is [regexp.MustCompile] on first use.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
