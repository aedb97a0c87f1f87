package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

const maxReportBytes = 64 << 20

// Read opens a report that was saved as JSON, by --out or by a shell's redirect.
func Read(path string) (Report, error) {
	r, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, protocol.Errorf(protocol.CodeInvalid, "%s is missing.", path)
	} else if err != nil {
		return r, protocol.Errorf(protocol.CodeInvalid, "%s cannot be read as a report: %v.", path, err)
	}
	return r, nil
}

func read(path string) (r Report, err error) {
	file, err := os.Open(path)
	if err != nil {
		return r, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxReportBytes+1))
	if err != nil {
		return r, err
	} else if len(data) > maxReportBytes {
		return r, fmt.Errorf("it is over %d MiB", maxReportBytes>>20)
	}
	text, err := textedit.Decode(data)
	if err != nil {
		return r, err
	}
	if start := strings.TrimSpace(text); start == "" {
		return r, errors.New("it is empty")
	} else if start[0] != '{' {
		return r, errors.New("it is no JSON object. Save one with steward eval SUITE --out FILE.json")
	}
	err = json.Unmarshal([]byte(text), &r)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return r, fmt.Errorf("in line %d, %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r, fmt.Errorf("its field %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	} else if date, ok := errors.AsType[*time.ParseError](err); ok {
		return r, fmt.Errorf("its date %q is not spelt like 2026-01-31T09:00:00Z", date.Value)
	} else if err != nil {
		return r, err
	}
	return r, r.check()
}

// check refuses what would give a wrong figure.
func (r Report) check() error {
	if r.Suite == "" || r.Rows == nil && r.Attempts == nil {
		return errors.New("it lacks the suite or the rows that steward eval SUITE --json gives")
	}
	format := regexp.MustCompile(`^(%\+?\.\d\d?[fg])?$`)
	for _, table := range append([]Table{{Columns: r.Columns}}, r.Tables...) {
		if at := slices.IndexFunc(table.Columns, func(c Column) bool { return !format.MatchString(c.Format) }); at >= 0 {
			return fmt.Errorf("%q is no format of a figure", phrase.Clip(table.Columns[at].Format, 20))
		}
	}
	seen := map[string]bool{}
	for i, a := range r.Attempts {
		var fault string
		switch try := fmt.Sprintf("try %d of %q", a.Try, a.name()); {
		case a.Case == "":
			fault = "names no case"
		case !slices.Contains([]protocol.Result{protocol.Passed, protocol.Failed, protocol.Skipped}, a.Result):
			fault = fmt.Sprintf("has the result %q, and not passed, failed or skipped", a.Result)
		case a.score() < 0 || a.score() > 1:
			fault = "has a score that is not from 0 to 1"
		case a.Score == nil && r.Metric != "" && a.Result != protocol.Skipped && !a.Control:
			fault = "has no score"
		case seen[try]:
			fault = "repeats " + try
		default:
			seen[try] = true
			continue
		}
		return fmt.Errorf("attempt %d %s", i+1, fault)
	}
	return nil
}
