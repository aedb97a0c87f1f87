package phrase

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"steward/internal/i18n"
)

// A Voice puts words together as one language does.
type Voice struct {
	i18n.Language
	grammar
}

// A grammar is what a catalog cannot say.
type grammar struct {
	// comma parts the items of a list, and and its last two. pause parts clauses, or is "" if they make a list.
	comma, and, pause string
	// stop ends a sentence, and gap follows it.
	stop, gap string
	capitals  bool
	plural    string
	// past opens a clause on what was done, where verbs have no tense.
	past string
	time func(time.Time) string
	calendar
}

// A calendar has the joints of "every year on the 3rd of May at 09:00".
type calendar struct {
	on, at   string
	date     func(day int) string
	inMonths func(days, months string) string
}

var (
	englishCalendar = calendar{
		on: " on ", at: " at ",
		date:     func(day int) string { return "the " + humanize.Ordinal(day) },
		inMonths: func(days, months string) string { return days + " of " + months },
	}
	chineseCalendar = calendar{
		on: "的", at: " ",
		date:     func(day int) string { return fmt.Sprintf(" %d 日", day) },
		inMonths: func(days, months string) string { return months + days },
	}
)

var grammars = map[string]grammar{
	i18n.English: {comma: ", ", and: " and ", stop: ".", gap: " ", capitals: true, plural: "s", time: englishTime, calendar: englishCalendar},
	i18n.Chinese: {comma: "、", and: "、", pause: "，", stop: "。", past: "已", time: chineseTime, calendar: chineseCalendar},
}

func englishTime(t time.Time) string { return t.Format("Mon 2 Jan 2006, 15:04") }

func chineseTime(t time.Time) string {
	return fmt.Sprintf(t.Format("2006 年 1 月 2 日（周%c）15:04"), []rune("日一二三四五六")[t.Weekday()])
}

// English is the voice of what only the model or the terminal reads.
var English = Voice{grammar: grammars[i18n.English]}

// forUser is the voice of this package's functions.
func forUser() Voice { return voiceOf(i18n.Current()) }

func voiceOf(language i18n.Language) Voice {
	return Voice{language, grammars[cmp.Or(language.Tag, i18n.English)]}
}

// Count is like the function [Count].
func (v Voice) Count(n int, noun i18n.Message) string {
	if n == 1 {
		return "1 " + v.Text(noun)
	}
	plural := v.plural
	if plural != "" && strings.HasSuffix(v.Text(noun), "ch") {
		plural = "es"
	}
	return humanize.Comma(int64(n)) + " " + v.Text(noun) + plural
}

// List is like the function [List].
func (v Voice) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], v.comma) + v.and + items[last]
}

func (v Voice) clauses(clauses []string) string {
	if v.pause == "" {
		return v.List(clauses)
	}
	return strings.Join(clauses, v.pause)
}

// Some is like the function [Some].
func (v Voice) Some(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], v.Sprintf("%s more", humanize.Comma(int64(len(items)-most))))
}
