package arrange

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/i18n"
)

type field string

const (
	literal   field = ""
	taken     field = "taken"
	modified  field = "modified"
	oldName   field = "name"
	fileType  field = "type"
	extension field = "ext"
	counter   field = "n"
	group     field = "group"
)

// A part is a piece of a pattern.
type part struct {
	field field
	text  string
	// layout is a date's, in pieces that are either a literal or one of Go's elements.
	layout []dateElement
	// number is that of a group, or the width of a counter.
	number int
}

type pattern []part

func (p pattern) has(f field) bool {
	return slices.ContainsFunc(p, func(part part) bool { return part.field == f })
}

// parsePattern takes the groups that it may name from match, which may be nil.
func parsePattern(text, dateFormat string, match *regexp.Regexp) (pattern, error) {
	var parsed pattern
	for text != "" {
		before, rest, opened := strings.Cut(text, "{")
		inside, after, closed := strings.Cut(rest, "}")
		if opened != closed || strings.Contains(before, "}") {
			return nil, i18n.New("a brace has no partner; write a field as {name}")
		}
		if before != "" {
			parsed = append(parsed, part{text: before})
		}
		if opened {
			next, err := parseField(inside, dateFormat, match)
			if err != nil {
				return nil, err
			}
			parsed = append(parsed, next)
		}
		text = after
	}
	return parsed, nil
}

func parseField(text, dateFormat string, match *regexp.Regexp) (p part, err error) {
	name, format, _ := strings.Cut(text, ":")
	p.field = field(strings.ToLower(strings.TrimSpace(name)))
	number, notNumber := strconv.Atoi(name)
	switch {
	case match != nil && match.SubexpIndex(name) > 0:
		return part{field: group, number: match.SubexpIndex(name)}, nil
	case notNumber == nil && (match == nil || number < 0 || number > match.NumSubexp()):
		return p, i18n.Errorf(`{%s} needs a "match" with that many groups in parentheses`, name)
	case notNumber == nil:
		return part{field: group, number: number}, nil
	case p.field == taken || p.field == modified:
		p.layout, err = parseDateFormat(cmp.Or(format, dateFormat))
		return p, err
	case p.field == counter && format != "" && strings.Trim(format, "0") == "":
		p.number = len(format)
	case p.field == counter && format != "":
		p.number, err = strconv.Atoi(strings.TrimSuffix(format, "d"))
	case format != "" || !slices.Contains([]field{oldName, fileType, extension, counter}, p.field):
		err = strconv.ErrSyntax
	}
	const widest = 9
	if err != nil || p.number < 0 || p.number > widest {
		return p, i18n.Errorf("{%s} is no field; use {taken}, {modified}, {name}, {type}, {ext}, {n}, {n:3} or {1}, or a date's format as in {taken:YYYY-MM}", text)
	}
	return p, nil
}

type dateElement struct{ spelled, layout string }

// dateElements has the longer spellings first. They are matched in either case, except those of strftime.
var dateElements = []dateElement{
	{"YYYY", "2006"}, {"YY", "06"}, {"MMMM", "January"}, {"MMM", "Jan"}, {"MM", "01"}, {"DD", "02"}, {"HH", "15"}, {"SS", "05"},
	{"%Y", "2006"}, {"%y", "06"}, {"%B", "January"}, {"%b", "Jan"}, {"%m", "01"}, {"%d", "02"}, {"%H", "15"}, {"%M", "04"}, {"%S", "05"},
}

// parseDateFormat takes MM for minutes right after hours, as Excel does, since people mix up MM and mm.
func parseDateFormat(format string) (layout []dateElement, err error) {
	afterHours := false
	for rest := format; rest != ""; {
		at := slices.IndexFunc(dateElements, func(e dateElement) bool {
			start := rest[:min(len(rest), len(e.spelled))]
			return start == e.spelled || rest[0] != '%' && strings.EqualFold(start, e.spelled)
		})
		element := dateElement{spelled: rest[:1]}
		if at >= 0 {
			if element = dateElements[at]; afterHours && element.spelled == "MM" {
				element.layout = "04"
			}
			afterHours = element.layout == "15"
		} else if strings.ContainsAny(element.spelled, "%YyMDdHS0123456789") {
			return nil, i18n.Errorf("%s is no format of a date; write it with YYYY, MM, DD, HH, mm and ss", format)
		}
		layout, rest = append(layout, element), rest[len(element.spelled):]
	}
	return layout, nil
}

func formatDate(t time.Time, layout []dateElement) string {
	var text strings.Builder
	for _, element := range layout {
		text.WriteString(cmp.Or(t.Format(element.layout), element.spelled))
	}
	return text.String()
}

// cutExtension takes an extension off the end of a name's pattern, since each file keeps its own.
// It returns one that was spelled out.
func cutExtension(text string) (rest, spelled string) {
	if rest, ok := strings.CutSuffix(text, ".{ext}"); ok {
		return rest, ""
	}
	if rest, ok := strings.CutSuffix(text, "}{ext}"); ok {
		return rest + "}", ""
	}
	if typeOf(text) == other {
		return text, ""
	}
	return strings.TrimSuffix(text, path.Ext(text)), path.Ext(text)
}

// values are what a pattern is filled with.
type values struct {
	*shot
	name          string
	number, width int
}

func (p pattern) fill(v values) string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.fill(v))
	}
	return text.String()
}

func (p part) fill(v values) string {
	switch lead := v.files[0]; p.field {
	case taken:
		return formatDate(v.taken, p.layout)
	case modified:
		return formatDate(lead.modified, p.layout)
	case oldName:
		return v.name
	case fileType:
		return typeOf(lead.name).String()
	case extension:
		if lead.suffix == "" {
			return other.String()
		}
		return formatOf(lead.name)
	case counter:
		return fmt.Sprintf("%0*d", cmp.Or(p.number, v.width), v.number)
	case group:
		return v.groups[p.number]
	default:
		return p.text
	}
}

// series returns what the counter starts again for: the dates and types that come before it.
func (p pattern) series(v values) string {
	var text strings.Builder
	for _, part := range p {
		if part.field == counter {
			break
		}
		if part.field != oldName && part.field != group {
			text.WriteString(part.fill(v))
		}
	}
	return text.String()
}
