package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
)

// A Range is a set of page numbers. The zero Range holds every page.
type Range struct {
	spans []span // sorted, and apart from each other
}

// A span runs from first to last inclusive.
type span struct{ first, last int }

const openEnd = math.MaxInt

// ParseRange parses page numbers such as "3", "2-5", "2-" or "1,4-6". An empty string means all pages.
func ParseRange(s string) (Range, error) {
	spans, err := parseSpans(s)
	if spans == nil {
		return Range{}, err
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	merged := spans[:1]
	for _, sp := range spans[1:] {
		if previous := &merged[len(merged)-1]; sp.first-1 <= previous.last {
			previous.last = max(previous.last, sp.last)
		} else {
			merged = append(merged, sp)
		}
	}
	return Range{merged}, nil
}

// A Sequence is page numbers in the order that they were written, in which one may come twice.
// The zero Sequence holds every page.
type Sequence struct {
	spans []span
}

// ParseSequence parses what [ParseRange] does.
func ParseSequence(s string) (Sequence, error) {
	spans, err := parseSpans(s)
	return Sequence{spans}, err
}

// Label names the pages for a file's name, such as "004-006", so that the parts of one document sort in order.
func (s Sequence) Label(pageCount int) string {
	var parts []string
	digits := len(strconv.Itoa(pageCount))
	for _, sp := range Range(s).within(1, pageCount).spans {
		part := fmt.Sprintf("%0*d", digits, sp.first)
		if sp.last > sp.first {
			part += fmt.Sprintf("-%0*d", digits, sp.last)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

func (s Sequence) numbers(pageCount int) ([]int, error) {
	total := 0
	for _, sp := range Range(s).within(1, pageCount).spans {
		total += sp.last - sp.first + 1
	}
	if total > maxBoundPages {
		return nil, errTooManyPages
	}
	return Range(s).numbers(pageCount), Range(s).check(pageCount)
}

func parseSpans(s string) ([]span, error) {
	if s = strings.TrimSpace(s); s == "" || strings.EqualFold(s, "all") {
		return nil, nil
	}
	var spans []span
	tidy := strings.NewReplacer("–", "-", "—", "-", "−", "-", "，", ",", ";", ",").Replace(s)
	for part := range strings.SplitSeq(strings.TrimSuffix(tidy, ","), ",") {
		sp, ok := parseSpan(part)
		switch {
		case !ok:
			return nil, i18n.Errorf("%q is not a page range; write it as 3, 2-5, 2- or 1,4-6", s)
		case sp.first < 1:
			return nil, i18n.Errorf("there is no page %d; pages count from 1", sp.first)
		case sp.last < sp.first:
			return nil, i18n.Errorf("the range %d-%d runs backwards; put the lower page first", sp.first, sp.last)
		}
		spans = append(spans, sp)
	}
	return spans, nil
}

func parseSpan(s string) (span, bool) {
	from, to, dashed := strings.Cut(s, "-")
	first, err := strconv.Atoi(strings.TrimSpace(from))
	switch to = strings.TrimSpace(to); {
	case err != nil || !dashed:
		return span{first, first}, err == nil
	case to == "":
		return span{first, openEnd}, true
	}
	last, err := strconv.Atoi(to)
	return span{first, last}, err == nil
}

// String returns the range in the form that ParseRange takes.
func (r Range) String() string {
	var parts []string
	for _, sp := range r.spans {
		switch sp.last {
		case sp.first:
			parts = append(parts, strconv.Itoa(sp.first))
		case openEnd:
			parts = append(parts, fmt.Sprintf("%d-", sp.first))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", sp.first, sp.last))
		}
	}
	return strings.Join(parts, ",")
}

func (r Range) contains(page int) bool {
	return r.spans == nil || slices.ContainsFunc(r.spans, func(sp span) bool {
		return sp.first <= page && page <= sp.last
	})
}

// numbers lists the pages of r that a document has.
func (r Range) numbers(pageCount int) (numbers []int) {
	for _, sp := range r.within(1, pageCount).spans {
		for number := sp.first; number <= sp.last; number++ {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// within returns the part of r from first to last, which must not be empty.
func (r Range) within(first, last int) Range {
	if r.spans == nil {
		return Range{[]span{{first, last}}}
	}
	var spans []span
	for _, sp := range r.spans {
		if sp = (span{max(sp.first, first), min(sp.last, last)}); sp.first <= sp.last {
			spans = append(spans, sp)
		}
	}
	return Range{spans}
}

// check refuses a range of which any part starts past the last page.
func (r Range) check(pageCount int) error {
	for _, sp := range r.spans {
		switch {
		case sp.first <= pageCount:
		case pageCount == 1:
			return i18n.Errorf("there is no page %d, as it has 1 page; ask for page 1", sp.first)
		default:
			return i18n.Errorf("there is no page %d, as it has %[2]d pages; ask for pages within 1-%[2]d",
				sp.first, pageCount)
		}
	}
	return nil
}

// RangeOf returns the range of some sorted numbers.
func RangeOf(numbers []int) (r Range) {
	for _, n := range numbers {
		if last := len(r.spans) - 1; last >= 0 && r.spans[last].last == n-1 {
			r.spans[last].last = n
		} else {
			r.spans = append(r.spans, span{n, n})
		}
	}
	return r
}

// NamePages returns "page 2" or "pages 1-3,5" for sorted numbers.
func NamePages(numbers []int) string {
	if len(numbers) == 1 {
		return "page " + RangeOf(numbers).String()
	}
	return "pages " + RangeOf(numbers).String()
}
