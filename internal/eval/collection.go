package eval

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/phrase"
	"steward/protocol"
)

// A collection is documents, and questions with the documents that people judged to answer them.
type collection struct {
	documents []record
	questions []question
}

type record struct {
	ID    string `json:"_id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

type question struct {
	id, text string
	// kind is the type of its attempts.
	kind string
	// gains has the grade, above 0, of each relevant document.
	gains map[string]float64
}

// readBEIR reads corpus.jsonl, queries.jsonl, and qrels.tsv or qrels/test.tsv. It leaves out questions with no answer.
func readBEIR(folder string) (c collection, err error) {
	if c.documents, err = readRecords(filepath.Join(folder, "corpus.jsonl")); err != nil {
		return c, err
	}
	queries, err := readRecords(filepath.Join(folder, "queries.jsonl"))
	if err != nil {
		return c, err
	}
	path := filepath.Join(folder, "qrels", "test.tsv")
	if _, err := os.Stat(path); err != nil {
		path = filepath.Join(folder, "qrels.tsv")
	}
	gains, err := readJudgements(path)
	for _, q := range queries {
		if len(gains[q.ID]) > 0 {
			c.questions = append(c.questions, question{q.ID, q.Text, breadth(len(gains[q.ID])), gains[q.ID]})
		}
	}
	if err == nil && (len(c.questions) == 0 || len(c.documents) == 0) {
		err = protocol.Errorf(protocol.CodeInvalid, "%s has no documents, or no query with a relevant one.", folder)
	}
	return c, err
}

// breadth is the kind of a question that has so many relevant documents. BEIR gives its questions no other.
func breadth(relevant int) string {
	switch {
	case relevant <= 3:
		return "1 to 3 relevant"
	case relevant <= 9:
		return "4 to 9 relevant"
	}
	return "Over 9 relevant"
}

func readRecords(path string) (records []record, err error) {
	seen := map[string]bool{}
	err = eachLine(path, func(line []byte) error {
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			return err
		} else if r.ID == "" || seen[r.ID] {
			return errors.New("its _id is missing, or was used before")
		}
		records, seen[r.ID] = append(records, r), true
		return nil
	})
	return records, err
}

func readJudgements(path string) (map[string]map[string]float64, error) {
	gains, lines := map[string]map[string]float64{}, 0
	return gains, eachLine(path, func(line []byte) error {
		fields := strings.Split(string(line), "\t")
		grade, err := strconv.Atoi(fields[len(fields)-1])
		switch lines++; {
		case len(fields) != 3 || err != nil && lines > 1: // the first may be a header
			return errors.New("it must have a query's id, a document's id and a whole number, with tabs between them")
		case err != nil && !strings.HasPrefix(strings.ToLower(fields[0]), "q"):
			return errors.New("its first column must be the query's id")
		case grade > 0 && gains[fields[0]] == nil:
			gains[fields[0]] = map[string]float64{fields[1]: float64(grade)}
		case grade > 0:
			gains[fields[0]][fields[1]] = float64(grade)
		}
		return nil
	})
}

// eachLine passes over blank lines and a byte order mark, and names the line at fault.
func eachLine(path string, read func(line []byte) error) error {
	const maxLine = 64 << 20
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return protocol.Errorf(protocol.CodeSetup, "%s is missing.", path)
	} else if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	for number := 1; lines.Scan(); number++ {
		if line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))); len(line) > 0 {
			if err := read(line); err != nil {
				return protocol.Errorf(protocol.CodeInvalid, "Line %d of %s cannot be read: %v.", number, path, err)
			}
		}
	}
	return lines.Err()
}

// attempt passes if it has any score. Its case has the question's words, so that two collections' ids are never paired.
func (q question) attempt(score float64, took time.Duration) Attempt {
	a := Attempt{
		Case: q.id + ": " + phrase.Clip(q.text, 200), Type: q.kind, Try: 1,
		Result: protocol.Passed, Score: new(min(score, 1)), Seconds: took.Seconds(),
	}
	if score == 0 {
		a.Result, a.Reason = protocol.Failed, "nothing relevant is among the first ten"
	}
	return a
}

// cutoff is how many documents of a ranking are judged.
const cutoff = 10

// ndcg is nDCG@10 as trec_eval has it, with grades as gains.
func (q question) ndcg(ranked []string) float64 {
	discounted := func(gains []float64) (sum float64) {
		for i, gain := range gains[:min(len(gains), cutoff)] {
			sum += gain / math.Log2(float64(i+2))
		}
		return sum
	}
	var got []float64
	for _, id := range ranked {
		got = append(got, q.gains[id])
	}
	return discounted(got) / discounted(slices.SortedFunc(maps.Values(q.gains), func(a, b float64) int { return cmp.Compare(b, a) }))
}

// recall is the share of the relevant documents that are among the first ten.
func (q question) recall(ranked []string) (share float64) {
	for _, id := range ranked[:min(len(ranked), cutoff)] {
		if q.gains[id] > 0 {
			share += 1 / float64(len(q.gains))
		}
	}
	return share
}
