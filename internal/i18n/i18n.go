// Package i18n gives the host's words in the language of the window.
//
// The English text stays in the source, and is the key to its translation in
// the catalogs, such as zh-CN/*.json. The language is the process's: only the
// window and its workers call [Use], so that the command line always speaks English.
// So does an error's Error method, which the model reads. [Explain] is for the user.
package i18n

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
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

// A catalog maps English text to another language's.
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

// A Language gives text in one language. The zero value is English, as the model reads it.
type Language struct {
	// Tag is "" for English.
	Tag     string
	catalog catalog
	forUser bool
}

var inUse atomic.Pointer[Language]

// Use sets the language of all text from now on. One without a catalog is English.
func Use(tag string) {
	l := Language{forUser: true}
	if get, ok := catalogs[tag]; ok {
		l.Tag, l.catalog = tag, get()
	}
	inUse.Store(&l)
}

// Current returns the language in use.
func Current() Language {
	if l := inUse.Load(); l != nil {
		return *l
	}
	return Language{forUser: true}
}

// A Message is a constant in English that has a translation. Declaring one as such is what puts it in the catalogs.
type Message string

// String gives the message in the language in use, so that it can be an argument of a format.
func (m Message) String() string { return Text(m) }

// In implements [Translatable].
func (m Message) In(l Language) string { return l.Text(m) }

// Text translates a constant.
func Text(english Message) string { return Current().Text(english) }

// Text translates a constant.
func (l Language) Text(english Message) string {
	return cmp.Or(l.catalog[string(english)], string(english))
}

// Sprintf is [fmt.Sprintf] with a translated format. Errors among args are given as by [Explain].
func Sprintf(format string, args ...any) string { return Current().Sprintf(format, args...) }

// Sprintf is like the function [Sprintf].
func (l Language) Sprintf(format string, args ...any) string {
	translated := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			translated[i] = errors.New(l.Explain(arg))
		case Translatable:
			translated[i] = arg.In(l)
		}
	}
	return fmt.Errorf(l.Text(Message(format)), translated...).Error() // Errorf alone knows %w
}
