package gaia

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// answerFormat asks for what the benchmark's authors ask for.
const answerFormat = `No one can answer questions or confirm anything, so work it out yourself. End your answer with a line of this form:
FINAL ANSWER: <answer>
The answer is a number, a phrase of as few words as possible, or a list of those with commas between them. Unless the question says otherwise:
- A number has no thousands separator, and no unit such as $ or %.
- A phrase has no article and no abbreviation, not of a city either, and spells its numbers as words.`

// finalAnswer returns what follows a reply's last marker, without Markdown's emphasis. A reply with no marker is taken whole.
func finalAnswer(reply string) string {
	markers := regexp.MustCompile(`(?i)final answer[*_]*\s*[:：]`).FindAllStringIndex(reply, -1)
	if markers == nil {
		return strings.TrimSpace(reply)
	}
	for line := range strings.Lines(reply[markers[len(markers)-1][1]:]) {
		if answer := strings.Trim(line, "*_` \t\r\n"); answer != "" {
			return answer
		}
	}
	return ""
}

// matches is the benchmark's quasi-exact match. The gold answer decides whether they are compared as numbers, lists or phrases.
func matches(answer, gold string) bool {
	if _, isNumber := number(gold); isNumber {
		return elementMatches(answer, gold)
	}
	if strings.ContainsAny(gold, ",;") {
		return slices.EqualFunc(elements(answer), elements(gold), elementMatches)
	}
	return without(isPunctuation, squeezed(answer)) == without(isPunctuation, squeezed(gold))
}

// elementMatches heeds punctuation, as the benchmark does within a list.
func elementMatches(answer, gold string) bool {
	want, isNumber := number(gold)
	if !isNumber {
		return squeezed(answer) == squeezed(gold)
	}
	got, isNumber := number(without(func(r rune) bool { return strings.ContainsRune("$%,", r) }, answer))
	if !isNumber {
		got = math.Inf(1) // as published, so that anything matches a gold "infinity"
	}
	return got == want
}

func elements(list string) []string { return strings.Split(strings.ReplaceAll(list, ";", ","), ",") }

// number reads text as Python's float does, with which the published scorer reads it: in the digits of any script, and never as hexadecimal.
func number(text string) (float64, bool) {
	text = strings.ToLower(strings.Map(asciiDigit, strings.TrimSpace(text)))
	if text == "+nan" || text == "-nan" {
		text = "nan"
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, !strings.Contains(text, "x") && (err == nil || errors.Is(err, strconv.ErrRange))
}

// asciiDigit counts on Unicode, which keeps the digits of each script in a run from 0 to 9.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}

// squeezed returns text in lower case, and without what Python takes for white space.
func squeezed(text string) string {
	isSpace := func(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
	return cases.Lower(language.Und).String(without(isSpace, text))
}

func isPunctuation(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r))
}

func without(drop func(rune) bool, text string) string {
	return strings.Join(strings.FieldsFunc(text, drop), "")
}
