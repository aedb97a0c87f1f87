package wiki

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const maxFrontBytes = 16 << 10

// frontMatter has the fields that matter here. A page keeps any others.
type frontMatter struct{ Title, Abstract, Description, Summary, Seal string }

// splitFront parts the front matter, without its rules, from the body. Prose between two rules is none.
func splitFront(text string) (front, body string) {
	opening, rest, _ := strings.Cut(text, "\n")
	if strings.TrimSpace(opening) != "---" {
		return "", text
	}
	for line := range strings.Lines(rest) {
		if strings.TrimRight(line, " \r\n") == "---" {
			return front, rest[len(front)+len(line):]
		}
		if front = rest[:len(front)+len(line)]; len(front) > maxFrontBytes || !mayBeYAML(line) {
			break
		}
	}
	return "", text
}

func mayBeYAML(line string) bool {
	return strings.Contains(line, ":") || continues(line) || line[0] == '#'
}

// continues reports whether a line belongs to the field above it.
func continues(line string) bool { return strings.ContainsRune(" \t\r\n-]", rune(line[0])) }

// fields returns each field of front matter with the lines that continue it.
func fields(front string) (all []string) {
	for line := range strings.Lines(front) {
		if len(all) == 0 || !continues(line) {
			all = append(all, "")
		}
		all[len(all)-1] += line
	}
	return all
}

func keyOf(field string) string {
	key, _, _ := strings.Cut(field, ":")
	return strings.ToLower(strings.TrimSpace(key))
}

// readFront goes field by field, so that one which is not YAML, as "title: Re: rent" is not, spoils no other.
func readFront(front string) (m frontMatter) {
	known := map[string]*string{"title": &m.Title, "abstract": &m.Abstract, "description": &m.Description, "summary": &m.Summary, sealKey: &m.Seal}
	for _, field := range fields(front) {
		_, value, _ := strings.Cut(field, ":")
		if into := known[keyOf(field)]; into != nil && yaml.Unmarshal([]byte(value), into) != nil {
			*into = strings.TrimSpace(value)
		}
	}
	return m
}

func (m frontMatter) title() string { return shorten(m.Title, maxTitle) }

// abstract passes over a sealed one whose body has changed since. One that a person wrote or reworded stands.
func (m frontMatter) abstract(body string) string {
	ofAbstract, ofBody, _ := strings.Cut(m.Seal, "-")
	if ofAbstract == fingerprint(m.Abstract) && ofBody != fingerprint(body) {
		m.Abstract = ""
	}
	return shorten(cmp.Or(m.Abstract, m.Description, m.Summary), MaxAbstract)
}

// sealKey names the field that ties an abstract to the body that it is of.
const sealKey = "abstract_of"

// WithAbstract returns a page's text with this abstract in its front matter, where it counts until the body changes.
func WithAbstract(text, abstract string) string {
	if abstract = shorten(abstract, MaxAbstract); abstract == "" {
		return text
	}
	front, body := splitFront(text)
	var kept strings.Builder
	for _, field := range fields(front) {
		if key := keyOf(field); key != "abstract" && key != sealKey {
			kept.WriteString(field)
		}
	}
	return fmt.Sprintf("---\n%sabstract: %s\n%s: %s-%s\n---\n%s",
		&kept, strconv.Quote(abstract), sealKey, fingerprint(abstract), fingerprint(body), body)
}

// fingerprint ignores spacing, which editors change by themselves.
func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return fmt.Sprintf("%x", sum[:4])
}
