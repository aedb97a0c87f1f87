package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/lazy"
	"steward/internal/netguard"
	"steward/protocol"
)

const (
	// valuesSecret and tokenSecret name what is kept of a server with the keys.
	valuesSecret = "values"
	tokenSecret  = "token"

	dots = "••••••"
)

var (
	placeholder = lazy.Regexp(`\$\{([^{}]*)\}`)
	envName     = lazy.Regexp(`^(?:env:([^:=]+)|([A-Z_][A-Z0-9_]*))(:-.*)?$`)
	secretName  = lazy.Regexp(`(?i)key|token|secret|pass|pwd|auth|credential|cookie|session|dsn|webhook|header|connection|(^|_)pat$`)
	secretFlag  = lazy.Regexp(`(?i)^--?[\w-]*(key|token|secret|password|passwd|\bpass|\bpat|\bauth|bearer)$`)
	// secretPart has a secret within other text as its last group.
	secretPart = lazy.Regexp(`(?i)((?:key|token|secret|password|passwd|pwd|[_-]pass|[_-]pat|\bauth)(?:=|" *: *")|` +
		`(?:authorization|-key|-token|cookie)(?:" *: *"|: *)(?:\w+ +)?)([^\s&;${}"]+)|(://[^\s/:@]*:)([^\s/@${}]+)@`)
	longWord = lazy.Regexp(`[\w-]{24,}`)
	// bareKey is an argument that is one word, with a long run of letters and digits in it.
	bareKey = lazy.Regexp(`^(\w[\w-]*[_-])?[A-Za-z0-9]{20,}[\w-]*$`)
	// A place, or a header that chooses something, is no secret, and turns up in answers that the model must be able to read.
	placeName   = lazy.Regexp(`(?i)(^|_)(path|dirs?|directory|folder|file|home|root)$`)
	fullPath    = lazy.Regexp(`^([A-Za-z]:[\\/]|~?/[\w.]+/)`)
	plainHeader = lazy.Regexp(`(?i)^(accept.*|content-type|user-agent|x-mcp-(toolsets|tools|readonly))$`)
	// brokenPath is one of Windows in which JSON took a backslash and a letter for a control character.
	brokenPath = lazy.Regexp(`(^|[\s="])[A-Za-z]:(\\.*)?[\x08\t\n\f\r]`)
)

func looksRandom(word string) bool { return strings.ContainsAny(word, "0123456789") }

func isSecret(name, value string) bool {
	if fullPath().MatchString(value) {
		return secretName().MatchString(name) && !placeName().MatchString(name)
	}
	return secretName().MatchString(name) || slices.ContainsFunc(longWord().FindAllString(value, -1), looksRandom) && !strings.ContainsAny(value, " \t")
}

// rewrite returns a launch with each of its texts changed.
func rewrite(l config.MCPLaunch, change func(string) string) config.MCPLaunch {
	l.Args, l.Env, l.Headers = slices.Clone(l.Args), maps.Clone(l.Env), maps.Clone(l.Headers)
	for _, text := range []*string{&l.Command, &l.Folder, &l.URL, &l.OAuth.ID, &l.OAuth.Secret} {
		*text = change(*text)
	}
	for i, arg := range l.Args {
		l.Args[i] = change(arg)
	}
	for _, values := range []map[string]string{l.Env, l.Headers} {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			values[name] = change(values[name])
		}
	}
	return l
}

// fill returns a launch with each ${name} replaced, and the first error.
func fill(l config.MCPLaunch, value func(name string) (string, error)) (_ config.MCPLaunch, err error) {
	l = rewrite(l, func(text string) string {
		return placeholder().ReplaceAllStringFunc(text, func(whole string) string {
			filled, problem := value(whole[2 : len(whole)-1])
			err = cmp.Or(err, problem)
			return filled
		})
	})
	return l, err
}

// An input is a value that VS Code asks its user for.
type input struct {
	ID, Description, Default string
	Password                 bool
}

// A form is the inputs of a configuration, and the user's answers.
type form struct {
	declared []input
	given    map[string]string
	used     []protocol.MCPInput
}

func (f *form) answer(id string) (value string, secret bool) {
	asked := protocol.MCPInput{ID: id, Description: id, Secret: true}
	if at := slices.IndexFunc(f.declared, func(i input) bool { return i.ID == id }); at >= 0 {
		i := f.declared[at]
		asked = protocol.MCPInput{ID: id, Description: cmp.Or(i.Description, id), Secret: i.Password || secretName().MatchString(id), Default: i.Default}
	}
	if !slices.Contains(f.used, asked) {
		f.used = append(f.used, asked)
	}
	return cmp.Or(strings.TrimSpace(f.given[id]), asked.Default), asked.Secret
}

func (c *candidate) keep(secret string) string {
	c.secrets = append(c.secrets, secret)
	return fmt.Sprintf("${secret:%d}", len(c.secrets)-1)
}

// conceal fills in the inputs, and sets apart whatever may be a secret.
func (c *candidate) conceal(f *form) (err error) {
	c.MCPLaunch, err = fill(c.MCPLaunch, func(name string) (string, error) {
		id, isInput := strings.CutPrefix(name, "input:")
		switch {
		case isInput:
			value, secret := f.answer(id)
			if secret || value == "" || strings.Contains(value, "${") {
				value = c.keep(value)
			}
			return value, nil
		case name == "userHome":
			return os.UserHomeDir()
		case !envName().MatchString(name):
			return "", i18n.Errorf("Steward does not know %.60q; write its value in its place", "${"+name+"}")
		}
		if _, _, err := variable(name); err != nil {
			c.warnings = append(c.warnings, i18n.Sprintf("It cannot start as things are: %v.", err))
		}
		return "${" + name + "}", nil
	})
	if err = cmp.Or(err, c.check()); err != nil {
		return err
	}
	whole := func(text string, secret bool) string {
		if secret && text != "" && !strings.Contains(text, "${") {
			return c.keep(text)
		}
		return text
	}
	for name, value := range c.Env {
		c.Env[name] = whole(value, isSecret(name, value) && !strings.EqualFold(name, "PATH"))
	}
	for name, value := range c.Headers {
		c.Headers[name] = whole(value, !plainHeader().MatchString(name))
	}
	for i, arg := range c.Args {
		flagged := i > 0 && secretFlag().MatchString(c.Args[i-1]) && !strings.HasPrefix(arg, "-") && !strings.Contains(arg, " ")
		c.Args[i] = whole(arg, flagged || bareKey().MatchString(arg) && looksRandom(arg))
	}
	c.OAuth.Secret = whole(c.OAuth.Secret, true)
	c.MCPLaunch = rewrite(c.MCPLaunch, c.concealParts)
	return nil
}

// concealParts finds secrets within a text: after a name that says so, and in an address.
func (c *candidate) concealParts(text string) string {
	text = secretPart().ReplaceAllStringFunc(text, func(found string) string {
		groups := secretPart().FindStringSubmatch(found)
		switch {
		case groups[3] != "":
			return groups[3] + c.keep(groups[4]) + "@"
		case slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(groups[2])): // which a placeholder follows
			return found
		}
		return groups[1] + c.keep(groups[2])
	})
	scheme, rest, isAddress := strings.Cut(text, "://")
	at := strings.IndexAny(rest, "/?")
	if !isAddress || at < 0 || scheme != "http" && scheme != "https" || strings.Contains(rest, "${env:") {
		return text
	}
	return scheme + "://" + rest[:at] + longWord().ReplaceAllStringFunc(rest[at:], func(word string) string {
		if looksRandom(word) {
			return c.keep(word)
		}
		return word
	})
}

func (c *candidate) check() error {
	texts := slices.AppendSeq(append([]string{c.Command, c.Folder}, c.Args...), maps.Values(c.Env))
	if slices.ContainsFunc(texts, brokenPath().MatchString) {
		return i18n.New(`a path has a single backslash, as in D:\tools, which JSON reads as something else; write each backslash twice`)
	}
	for name := range c.Env {
		if name == "" || strings.ContainsAny(name, "=\x00") {
			return i18n.Errorf("%.60q cannot be the name of a variable", name)
		}
	}
	for name, value := range c.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return i18n.Errorf("the header %.60q has a character that no header may have", name)
		}
	}
	if c.URL == "" || strings.Contains(c.URL, "${") {
		return nil
	}
	_, err := netguard.Parse(c.URL)
	if err != nil {
		return i18n.Errorf("its address cannot be used: %w", err)
	}
	return nil
}

// variable looks up env:NAME, NAME or NAME:-DEFAULT in an environment that lacks Steward's own keys.
func variable(reference string) (value string, secret bool, err error) {
	parts := envName().FindStringSubmatch(reference)
	if parts == nil {
		parts = []string{1: reference, 3: ""}
	}
	name := parts[1] + parts[2]
	for _, set := range config.Environ() {
		if has, value, _ := strings.Cut(set, "="); has == name || runtime.GOOS == "windows" && strings.EqualFold(has, name) {
			return value, isSecret(name, value), nil
		}
	}
	if fallback, ok := strings.CutPrefix(parts[3], ":-"); ok {
		return fallback, false, nil
	}
	return "", false, i18n.Errorf("the variable %s is not set, or holds one of Steward's own keys, which no server gets", name)
}

// masked returns a launch for people: with dots for its secrets, and its other variables filled in.
func masked(l config.MCPLaunch) config.MCPLaunch {
	l, _ = fill(l, func(name string) (string, error) {
		if strings.HasPrefix(name, "secret:") {
			return dots, nil
		}
		if value, secret, err := variable(name); err == nil && !secret && l.Transport == protocol.MCPStdio {
			return value, nil
		}
		return "${" + name + "}", nil
	})
	return l
}

// reveal returns a launch as it is carried out, and tells r of its secrets.
func reveal(home string, l config.MCPLaunch, r *redactor) (config.MCPLaunch, error) {
	stored := sync.OnceValues(func() (values []string, err error) {
		text, err := l.Secret(home, valuesSecret)
		_ = json.Unmarshal([]byte(text), &values) // without them, each is missed below
		return values, err
	})
	revealed, err := fill(l, func(name string) (string, error) {
		number, isStored := strings.CutPrefix(name, "secret:")
		if !isStored {
			value, secret, err := variable(name)
			if secret {
				r.learn(value)
			}
			return value, err
		}
		values, err := stored()
		if n, _ := strconv.Atoi(number); 0 <= n && n < len(values) {
			r.learn(values[n])
			return values[n], nil
		}
		return "", cmp.Or(err, i18n.New("its secrets are not on this computer; add the server again"))
	})
	for name, value := range revealed.Headers {
		if !plainHeader().MatchString(name) {
			r.learn(value)
		}
	}
	for name, value := range revealed.Env {
		if secretName().MatchString(name) && isSecret(name, value) {
			r.learn(value)
		}
	}
	return revealed, err
}
