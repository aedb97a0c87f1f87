package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"steward/internal/embed"
	"steward/internal/index"
	"steward/internal/memory"
	"steward/protocol"
)

// A dialogue is one of LoCoMo's conversations. Each turn is a fact, and each session a conversation of Steward's.
type dialogue struct {
	name string
	// turns have the latest first, as the memory does.
	turns     []protocol.Fact
	questions []question
}

// locomo asks the memory's search for the turns that answer each question.
func locomo(ctx context.Context, b Bench) (report Report, err error) {
	dialogues, err := readLoCoMo(filepath.Join(b.Data, "conversations.json"))
	if err != nil {
		return report, err
	}
	report.Columns = []Column{{"recall", "Recall@10", "%.3f"}, {"gain", "Gain", "%+.3f"}, {"error", "Std. error", "%.3f"}}
	var last []Attempt
	defer func() { report.Attach(last) }()
	report.Metric = "Recall@10"
	recalls, short := map[string][]float64{}, map[string]int{}
	for i, d := range dialogues {
		report.Columns = append(report.Columns, Column{d.name, d.name, "%.3f"})
		var tried []Attempt
		err := d.eachStage(ctx, filepath.Join(b.scratch, fmt.Sprint(i)), b.Models, func(row int, s stage) error {
			var own []float64
			tried = nil // only the last stage's stay
			for n, q := range d.questions {
				b.Progress(d.name+": "+s.name, n, len(d.questions))
				start := time.Now()
				ranked, err := s.rank(ctx, q.text)
				if err != nil {
					return err
				}
				tried = append(tried, q.attempt(q.recall(ranked), time.Since(start)))
				if own = append(own, q.recall(ranked)); len(ranked) < cutoff {
					short[s.name]++
				}
			}
			if row == len(report.Rows) {
				report.Rows = append(report.Rows, Row{s.name, map[string]float64{}})
			}
			report.Rows[row].Figures[d.name], recalls[s.name] = mean(own), append(recalls[s.name], own...)
			return nil
		})
		if err != nil {
			return report, err
		}
		last = append(last, tried...)
	}
	for i, row := range report.Rows {
		gains := slices.Clone(recalls[row.Name])
		if row.Figures["recall"] = mean(gains); i > 0 && len(gains) > 1 {
			for n, before := range recalls[report.Rows[i-1].Name] {
				gains[n] -= before
			}
			row.Figures["gain"], row.Figures["error"] = mean(gains), standardError(gains)
		}
	}
	report.note("%d questions outside category 5 that name evidence. A gain is over the stage before, and the standard error is the gain's.",
		len(recalls[baselineName]))
	report.note("A search gives %d single turns. In the last stage, %d gave fewer.", cutoff, short[report.Rows[len(report.Rows)-1].Name])
	report.note("The cases are that stage's questions. One passes if any of its evidence is found.")
	return report, nil
}

// eachStage ends with the search that user_memory_search makes with these models. The first ones get turns that lack their sources.
func (d dialogue) eachStage(ctx context.Context, scratch string, models embed.Models, measure func(row int, s stage) error) error {
	bare, dated := slices.Clone(d.turns), slices.Clone(d.turns)
	for i := range d.turns {
		bare[i].Conversation, bare[i].At, dated[i].Conversation = "", time.Time{}, ""
	}
	plain, err := newPlainIndex(ctx, scratch+"-plain.db", len(d.turns), func(row int) string { return d.turns[row].Text })
	if err != nil {
		return err
	}
	defer plain.Close()
	store, err := index.OpenSQLite(scratch + "-notes.db")
	if err != nil {
		return err
	}
	defer store.Close()
	stages := []stage{{name: baselineName, rank: func(ctx context.Context, question string) (ids []string, err error) {
		rows, err := plain.search(ctx, question, cutoff)
		for _, row := range rows {
			ids = append(ids, d.turns[row].ID)
		}
		return ids, err
	}}}
	add := func(name string, facts []protocol.Fact, models embed.Models) {
		var warning error
		finder := memory.Finder{Store: store, Models: models, Warn: func(err error) { warning = err }}
		fill := sync.OnceValue(func() error { return finder.Sync(ctx, facts) })
		stages = append(stages, stage{name: name, rank: func(ctx context.Context, question string) (ids []string, err error) {
			if err := fill(); err != nil {
				return nil, err
			}
			found, err := finder.Find(ctx, facts, question, cutoff)
			for _, f := range found {
				ids = append(ids, f.ID)
			}
			return ids, cmp.Or(err, warning)
		}})
	}
	add("Keywords", bare, embed.Models{})
	add("+ dates", dated, embed.Models{})
	add("+ neighbours", d.turns, embed.Models{})
	if models.Encoder != nil {
		add("+ vectors", d.turns, embed.Models{Encoder: models.Encoder})
	}
	if models.Reranker != nil {
		add("+ reranker", d.turns, models)
	}
	for row, s := range stages {
		if err := measure(row, s); err != nil {
			return err
		}
	}
	return nil
}

// categories are LoCoMo's kinds of question, by the numbers in its data.
var categories = map[int]string{1: "Multi-hop", 2: "Temporal", 3: "Open-domain", 4: "Single-hop"}

func readLoCoMo(path string) (dialogues []dialogue, err error) {
	const adversarial = 5
	var samples []struct {
		ID           string `json:"sample_id"`
		Conversation map[string]json.RawMessage
		QA           []struct {
			Question string
			Evidence []string
			Category int
		}
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &samples)
	}
	turnID := regexp.MustCompile(`D\d+:\d+`) // a few labels hold several
	for _, sample := range samples {
		turns, turnsErr := readSessions(sample.Conversation)
		d := dialogue{name: sample.ID, turns: turns}
		for n, qa := range sample.QA {
			q := question{fmt.Sprintf("%s #%d", sample.ID, n+1), qa.Question, categories[qa.Category], map[string]float64{}}
			for _, id := range turnID.FindAllString(strings.Join(qa.Evidence, " "), -1) {
				q.gains[id] = 1
			}
			if qa.Category != adversarial && len(q.gains) > 0 {
				d.questions = append(d.questions, q)
			}
		}
		if err = cmp.Or(err, turnsErr); len(d.questions) > 0 {
			dialogues = append(dialogues, d)
		}
	}
	if err == nil && dialogues == nil {
		err = errors.New("it has no question with evidence")
	}
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeInvalid, "%s cannot be read: %v.", path, err)
	}
	return dialogues, nil
}

func readSessions(conversation map[string]json.RawMessage) (facts []protocol.Fact, err error) {
	for n := 1; ; n++ {
		session := fmt.Sprintf("session_%d", n)
		if conversation[session] == nil {
			slices.Reverse(facts)
			return facts, nil
		}
		var turns []struct {
			ID            string `json:"dia_id"`
			Speaker, Text string
		}
		at, err := time.Parse(`"3:04 pm on 2 January, 2006"`, string(conversation[session+"_date_time"]))
		if err := cmp.Or(err, json.Unmarshal(conversation[session], &turns)); err != nil {
			return nil, err
		}
		for _, turn := range turns {
			said := protocol.Statement{Text: turn.Speaker + ": " + turn.Text, At: at, Conversation: session}
			facts = append(facts, protocol.Fact{ID: turn.ID, Statement: said})
		}
	}
}
