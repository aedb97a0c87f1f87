package workbook

import (
	"fmt"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/workbook/formula"
)

// A Result is a workbook that was made or changed.
type Result struct {
	File []byte
	// Notes tell the user and the model what may not be as they meant. Remarks are only good to know.
	Notes, Remarks []i18n.Deferred
}

// A report gathers the notes of a Result.
type report struct {
	// home is the sheet whose cells are named without it, if any.
	home *formula.Sheet
	// The cells or addresses that each kind of note is about.
	failures, unknown, skipping, meantFormula, meantNumber, links, outward []string

	// results holds only those that will be told, since showing a number is slow.
	results []result

	more, remarks []i18n.Deferred
}

type result struct {
	name string
	cell Cell
}

const longestValue = 40

func (r result) String() string {
	if r.cell.Kind == Text {
		return fmt.Sprintf("%s = %q", r.name, phrase.Head(r.cell.Text, longestValue))
	}
	return r.name + " = " + phrase.Head(r.cell.Shown(), longestValue)
}

func (r *report) name(at formula.Place) string {
	if at.Sheet == r.home {
		return at.String()
	}
	return at.Sheet.Name + "!" + at.String()
}

// vet returns a new formula as it is stored.
func (r *report) vet(m *formula.Model, text string, at formula.Place) (string, error) {
	stored, links, err := m.Vet(text, at)
	if err != nil {
		return "", i18n.Errorf("the formula for %s (%.80s) cannot be used: %w", r.name(at), text, err)
	}
	r.links = append(r.links, links...)
	return stored, nil
}

// constant looks at a cell without a formula.
func (r *report) constant(at formula.Place, cell Cell, format string) {
	if cell.Kind != Text || format == textFormat {
		return
	}
	digits := strings.Trim(strings.ReplaceAll(cell.Text, ",", ""), "$€£¥% ")
	if formula.Resembles(cell.Text) {
		r.meantFormula = append(r.meantFormula, r.name(at))
	} else if _, ok := plainNumber(digits); ok && (digits != cell.Text || strings.Contains(digits, ".")) {
		r.meantNumber = append(r.meantNumber, r.name(at))
	}
}

// computed looks at a formula's result, and refuses a formula that can have none.
func (r *report) computed(at formula.Place, computed *formula.Cell, cell Cell) error {
	switch {
	case computed.Fault == formula.Circular:
		return i18n.Errorf("the formula in %s (%.80s) would depend on its own result; check its row numbers", r.name(at), computed.Formula)
	case computed.Fault == formula.Spills:
		return i18n.Errorf("the formula for %s (%.80s) gives several values; write one formula for each cell, or sum them up", r.name(at), computed.Formula)
	case cell.Kind == Empty:
		r.unknown = append(r.unknown, r.name(at))
	case cell.Kind == Error:
		r.failures = append(r.failures, result{r.name(at), cell}.String())
	default:
		if r.results = append(r.results, result{r.name(at), cell}); len(r.results) > firstFew+1+lastFew {
			r.results = slices.Delete(r.results, firstFew, firstFew+1)
		}
	}
	if computed.SkipsNumbers {
		r.skipping = append(r.skipping, r.name(at))
	}
	return nil
}

func (r *report) result(file []byte) Result {
	var values []string
	for _, result := range r.results {
		values = append(values, result.String())
	}
	remarks := r.remarks
	if len(values) > 0 {
		remarks = append(remarks, i18n.Defer("The formulas give %s.", few(values)))
	}
	return Result{file, r.notes(), remarks}
}

func (r *report) notes() (notes []i18n.Deferred) {
	add := func(cells []string, sentence i18n.Deferred) {
		if len(cells) > 0 {
			notes = append(notes, sentence)
		}
	}
	slices.Sort(r.links)
	add(r.failures, i18n.Defer("Some formulas give errors: %s.", few(r.failures)))
	add(r.unknown, i18n.Defer("The formulas in %s have no value until a spreadsheet program opens the file.", few(r.unknown)))
	add(r.skipping, i18n.Defer("The formulas in %s leave out numbers that are stored as text.", few(r.skipping)))
	add(r.meantFormula, i18n.Defer("The text in %s starts with = and stays text.%s", few(r.meantFormula),
		i18n.ForModel(` A formula is given as {"formula": "…"}.`)))
	add(r.meantNumber, i18n.Defer("The text in %s looks like a number and stays text.%s", few(r.meantNumber),
		i18n.ForModel(" A number is given without quotes, units or separators.")))
	add(r.links, i18n.Defer("It links to %s.", strings.Join(slices.Compact(r.links), ", ")))
	add(r.outward, i18n.Defer("The formulas in %s use changed cells in a link or a request, and can send them elsewhere.", few(r.outward)))
	return append(notes, r.more...)
}

const firstFew, lastFew = 4, 12

// few lists the first items and the last, where totals are.
func few(items []string) string {
	if len(items) > firstFew+lastFew {
		items = slices.Concat(items[:firstFew], []string{"…"}, items[len(items)-lastFew:])
	}
	return strings.Join(items, "; ")
}
