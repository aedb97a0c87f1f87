// Package gaia puts the questions of GAIA (Mialon et al. 2023) to Steward, from the user's own copy,
// and matches the answers by the benchmark's published rules.
//
// The data set may not be passed on. So a report holds no question and no answer, not even the model's, unless it is asked to.
package gaia

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"steward/internal/eval"
	"steward/internal/stage"
	"steward/protocol"
)

// Suite is the name of the evaluation.
const Suite = "gaia"

// Options say how the questions are put.
type Options struct {
	Model  *stage.Model
	Limits stage.Limits
	// Tries is how often each question is put.
	Tries int
	// Reveal has the report hold the questions and the answers.
	Reveal bool
	// Submit, unless it is nil, gets the answer of each question's first try, as soon as there is one.
	Submit func(Entry) error
	// Progress is told of each try before it starts.
	Progress func(doing string, done, total int)
}

// An Entry is a line of a submission to the leaderboard.
type Entry struct {
	ID string `json:"task_id"`
	// Answer is empty if the task ended without one.
	Answer string `json:"model_answer"`
}

// A Report is what every suite reports, and with [Options.Reveal], what was asked and answered.
type Report struct {
	eval.Report
	Answers []Answer `json:"answers,omitempty"`
}

// An Answer is what came of one try.
type Answer struct {
	Entry
	Try      int    `json:"try"`
	Question string `json:"question"`
	Reply    string `json:"reply"`
	Gold     string `json:"gold,omitempty"`
}

// Run puts each question to an engine of its own. With an error, the report has the tries that were finished.
func (s Split) Run(ctx context.Context, options Options) (report Report, err error) {
	var attempts []eval.Attempt
	for i := 0; i < options.Tries*len(s.Questions) && err == nil; i++ {
		options.Progress("Questions", i, options.Tries*len(s.Questions))
		q, try := s.Questions[i%len(s.Questions)], i/len(s.Questions)+1
		var outcome stage.Outcome
		if outcome, err = s.ask(ctx, q, options); err != nil {
			break
		}
		answer := Answer{Entry{q.ID, finalAnswer(outcome.Reply)}, try, q.Text, outcome.Reply, q.Gold}
		attempt := outcome.Attempt(q.ID, fmt.Sprint("level ", q.Level), try, "")
		attempt.Result, attempt.Reason = judge(answer, outcome.TaskFinished, options.Reveal)
		if attempts = append(attempts, attempt); options.Reveal {
			report.Answers = append(report.Answers, answer)
		}
		if try == 1 && options.Submit != nil {
			err = options.Submit(answer.Entry)
		}
	}
	slices.SortStableFunc(attempts, func(a, b eval.Attempt) int { return strings.Compare(a.Type, b.Type) })
	report.Report = eval.Tabulate(Suite, options.Model.Name(), attempts)
	report.Notes = append(report.Notes, s.notes(options)...)
	return report, err
}

func (s Split) ask(ctx context.Context, q Question, options Options) (_ stage.Outcome, err error) {
	st, err := stage.Open(stage.Setup{Model: options.Model, Limits: options.Limits, Web: true})
	if err != nil {
		return stage.Outcome{}, err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	if err := st.SwitchMemory(false); err != nil { // noting facts would cost a request, and no later task could use them
		return stage.Outcome{}, err
	}
	submission := protocol.Submission{Text: q.Text + "\n\n" + answerFormat}
	if q.File != "" {
		path, err := s.copyAttachment(q, st.Workspace)
		if err != nil {
			return stage.Outcome{}, err
		}
		// An image is shown too. Whatever is none, or too large for one, goes by its path alone.
		if image, err := st.AttachFile(path); err == nil {
			submission.Images = []string{image.ID}
		}
		submission.Files = []string{path}
	}
	return st.Do(ctx, submission)
}

// judge tells more than the kind of a failure only if it may reveal, since the host's message can quote the task.
func judge(answer Answer, finished protocol.TaskFinished, reveal bool) (result protocol.Result, reason string) {
	result, detail, hidden := protocol.Failed, "", answer.Gold == ""
	switch {
	case finished.State != protocol.StateCompleted:
		reason, detail = "There is no answer: "+ending(finished.Reason)+".", finished.Message
	case hidden:
		reason = "It was answered, and the gold answer is hidden."
	case matches(answer.Answer, answer.Gold):
		return protocol.Passed, ""
	default:
		reason, detail = "The answer does not match.", fmt.Sprintf("It is %.200q, and the gold one %q.", answer.Answer, answer.Gold)
	}
	if hidden { // counting only the failures would make a score of zero
		result = protocol.Skipped
	}
	if reveal && detail != "" {
		reason += " " + detail
	}
	return result, reason
}

func ending(reason protocol.Reason) string {
	return cmp.Or(map[protocol.Reason]string{
		protocol.ReasonStopped: "the time ran out",
		protocol.ReasonBudget:  "the task used up its calls, tokens or money",
		protocol.ReasonBreaker: "three of its cards were refused",
		protocol.ReasonLoop:    "the model was stuck",
		protocol.ReasonGate:    "the model's answers failed Steward's checks",
		protocol.ReasonModel:   "the model or its server failed",
	}[reason], "the task ended with the reason "+string(reason))
}

func (s Split) notes(options Options) (notes []string) {
	if s.Hidden() {
		notes = append(notes, "The gold answers are hidden, so there is no score. The leaderboard scores the submission file.")
	}
	if search, _ := options.Model.WebSearch(); search == nil || search.URL == "" { // a fault would have ended the run
		notes = append(notes, "No search service is set up, so the model could only read pages whose addresses it knew or came across.")
	}
	if options.Reveal {
		notes = append(notes, "This report holds GAIA's questions and answers, which may not be passed on.")
	}
	return notes
}
