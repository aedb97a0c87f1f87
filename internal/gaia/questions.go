package gaia

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/textedit"
	"steward/protocol"
)

const (
	metadataName     = "metadata.jsonl"
	parquetName      = "metadata.parquet"
	maxMetadataBytes = 16 << 20
	// conversion stands in for a reader of Parquet, which would add megabytes to the program.
	conversion = `python -c "import pandas; pandas.read_parquet('metadata.parquet').to_json('metadata.jsonl', orient='records', lines=True)"`
	// placeholder is the id of a row in the test split that is no question.
	placeholder = "0-0-0-0-0"
)

// A Split is the questions of one folder of the data set.
type Split struct {
	Folder    string
	Questions []Question
}

// A Question is a row of the metadata.
type Question struct {
	ID, Text string
	Level    int
	// Gold is empty if the answer is hidden.
	Gold string
	// File is the name of its attachment in the split's folder, if it has one.
	File string
}

// Load reads a split. The folder is the split's own, or else the data set's or its year's, for the validation split.
// A split's metadata stands for its folder.
func Load(folder string) (Split, error) {
	if name := filepath.Base(folder); name == metadataName || name == parquetName {
		folder = filepath.Dir(folder)
	}
	for _, below := range []string{".", "validation", "2023/validation"} {
		split := Split{Folder: filepath.Join(folder, below)}
		path := filepath.Join(split.Folder, metadataName)
		if info, err := os.Stat(path); err == nil {
			if err = split.read(path, info.Size()); err != nil {
				return Split{}, protocol.Errorf(protocol.CodeSetup, "Cannot read %s: %v.", path, err)
			}
			return split, nil
		}
		if _, err := os.Stat(filepath.Join(split.Folder, parquetName)); err == nil {
			return Split{}, protocol.Errorf(protocol.CodeSetup,
				"Steward does not read Parquet. Convert the questions once: go to %s and, with pandas and pyarrow installed, run\n%s", split.Folder, conversion)
		}
	}
	return Split{}, protocol.Errorf(protocol.CodeSetup,
		"There is no metadata.jsonl in %s, or in 2023/validation below it. Name the folder of your own copy of GAIA with --data.", folder)
}

func (s *Split) read(path string, size int64) error {
	if size > maxMetadataBytes {
		return i18n.Errorf("it is larger than %d MiB", maxMetadataBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	} else if isPointer(content) {
		return errPointer
	}
	text, err := textedit.Decode(content)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		q, err := parseQuestion(line)
		switch {
		case q.ID == placeholder:
			continue
		case err == nil && seen[q.ID]:
			err = i18n.Errorf("an earlier one has the id %q too", q.ID)
		case err == nil && len(s.Questions) > 0 && s.Hidden() != (q.Gold == ""):
			err = i18n.New("either all questions have a Final answer or none has, and this one differs from the first")
		}
		if err != nil {
			return i18n.Errorf("line %d: %w", i+1, err)
		}
		s.Questions, seen[q.ID] = append(s.Questions, q), true
	}
	if len(s.Questions) == 0 {
		return i18n.New("it has no questions")
	}
	return nil
}

// A cell is a value that an export may have written as a string, as a number or as null.
type cell string

func (c *cell) UnmarshalJSON(data []byte) error {
	var number json.Number
	if !bytes.HasPrefix(data, []byte(`"`)) && json.Unmarshal(data, &number) == nil {
		*c = cell(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(c))
}

func (c cell) trimmed() string { return strings.TrimSpace(string(c)) }

// parseQuestion quotes no question or answer in its errors.
func parseQuestion(line string) (Question, error) {
	var row struct {
		ID       cell `json:"task_id"`
		Question cell `json:"Question"`
		Level    cell `json:"Level"`
		Gold     cell `json:"Final answer"`
		File     cell `json:"file_name"`
	}
	if err := json.Unmarshal([]byte(line), &row); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return Question{}, i18n.Errorf("%s is neither a string nor a number", wrong.Field)
		}
		return Question{}, i18n.New("it is not one whole JSON object, as each line must be")
	}
	level, _ := strconv.ParseFloat(row.Level.trimmed(), 64) // what is no number is no level
	q := Question{ID: row.ID.trimmed(), Text: row.Question.trimmed(), Level: int(level), Gold: row.Gold.trimmed(), File: row.File.trimmed()}
	if q.Gold == "?" {
		q.Gold = ""
	}
	switch {
	case q.ID == "" || q.Text == "":
		return q, i18n.New("it lacks task_id or Question")
	case !slices.Contains([]float64{1, 2, 3}, level):
		return q, i18n.New("Level must be 1, 2 or 3")
	case q.File != "" && (!filepath.IsLocal(q.File) || strings.ContainsAny(q.File, `/\:`)):
		return q, i18n.Errorf("file_name must be the plain name of a file in the same folder, and %.100q is not", q.File)
	}
	return q, nil
}

// A Choice narrows a split. Its zero value keeps all.
type Choice struct {
	Levels []int
	// Only are beginnings of ids.
	Only []string
	// Limit keeps the first so many, unless it is zero.
	Limit int
}

// Choose returns the questions of a choice, once it has found all their attachments.
func (s Split) Choose(c Choice) (Split, error) {
	s.Questions = slices.DeleteFunc(slices.Clone(s.Questions), func(q Question) bool {
		return len(c.Levels) > 0 && !slices.Contains(c.Levels, q.Level)
	})
	for _, start := range c.Only {
		if !slices.ContainsFunc(s.Questions, func(q Question) bool { return q.isCalled(start) }) {
			return s, protocol.Errorf(protocol.CodeInvalid, "No question of the chosen levels has an id that begins with %q.", start)
		}
	}
	s.Questions = slices.DeleteFunc(s.Questions, func(q Question) bool { return len(c.Only) > 0 && !slices.ContainsFunc(c.Only, q.isCalled) })
	if len(s.Questions) == 0 {
		return s, protocol.Errorf(protocol.CodeInvalid, "There is no question of the chosen levels in %s.", s.Folder)
	}
	s.Questions = s.Questions[:min(len(s.Questions), cmp.Or(c.Limit, len(s.Questions)))]
	for _, q := range s.Questions {
		if err := s.checkAttachment(q); err != nil {
			return s, protocol.Errorf(protocol.CodeSetup, "Cannot read %s: %v.", filepath.Join(s.Folder, q.File), err)
		}
	}
	return s, nil
}

func (q Question) isCalled(start string) bool {
	return strings.HasPrefix(strings.ToLower(q.ID), strings.ToLower(strings.TrimSpace(start)))
}

// Hidden reports whether the answers are hidden, as the test split's are.
func (s Split) Hidden() bool { return len(s.Questions) > 0 && s.Questions[0].Gold == "" }
