// Package i18n gives the host's words in the language of the window.
//
// The English text stays in the source, and is the key to its translation in
// the catalogs, such as zh-CN/*.json. The language is the process's: only the
// window calls [Use], so that the command line always speaks English.
package i18n

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
)

// The languages, as BCP 47 tags.
const (
	English = "en"
	Chinese = "zh-CN"
)

//go:embed zh-CN
var files embed.FS

// A catalog maps English text to another language's. The empty one is English.
type catalog map[string]string

var catalogs = map[string]func() catalog{
	Chinese: sync.OnceValue(func() catalog { return load(Chinese) }),
}

func load(language string) catalog {
	all := catalog{}
	names, _ := fs.Glob(files, language+"/*.json") // the pattern is well-formed
	for _, name := range names {
		text, _ := files.ReadFile(name) // it is embedded
		if err := json.Unmarshal(text, &all); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
	}
	return all
}

var inUse atomic.Pointer[catalog]

// Use sets the language of all text from now on. One without a catalog is English.
func Use(language string) {
	var c catalog
	if get, ok := catalogs[language]; ok {
		c = get()
	}
	inUse.Store(&c)
}

func current() catalog {
	if c := inUse.Load(); c != nil {
		return *c
	}
	return nil
}

func (c catalog) text(english string) string {
	if translated, ok := c[english]; ok {
		return translated
	}
	return english
}

// A Message is English text that is kept for later, as in a table or a constant.
type Message string

// String translates the message.
func (m Message) String() string { return current().text(string(m)) }

// Text translates a constant.
func Text(english Message) string { return english.String() }

// Sprintf is [fmt.Sprintf] with a translated format.
func Sprintf(format string, args ...any) string {
	if c := current(); c != nil {
		return c.sprintf(format, args)
	}
	return fmt.Sprintf(format, args...)
}

// Plural is [Sprintf] with the format that suits the count n. Its key is the format for many.
func Plural(n int, one, many string, args ...any) string {
	if n == 1 && current() == nil {
		return fmt.Sprintf(one, args...)
	}
	return Sprintf(many, args...)
}
