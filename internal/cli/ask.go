package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// An asker gets cards answered: by a person at the terminal, or by a program on standard input.
type asker struct {
	engine *engine.Engine
	lines  <-chan string
	prompt func(protocol.Card) string
	parse  func(line string, card protocol.Card) (protocol.Answer, error)
}

func newAsker(e *engine.Engine, json bool) *asker {
	if json {
		return &asker{e, linesOf(os.Stdin), func(protocol.Card) string { return "" }, parseDecide}
	}
	return &asker{e, linesOf(terminal()), choices, parseTyped}
}

// ask reads lines until one answers the card, or ctx ends. At the end of input it gives up.
func (a *asker) ask(ctx context.Context, card protocol.Card) {
	for {
		if _, err := a.engine.TouchCard(card.ID); err != nil {
			return
		}
		fmt.Fprint(os.Stderr, a.prompt(card))
		select {
		case <-ctx.Done():
			return
		case line, open := <-a.lines:
			if !open {
				a.giveUp(card)
				return
			}
			if line != "" && a.answer(line, card) {
				return
			}
		}
	}
}

// giveUp rejects a card, and leaves a question to the model.
func (a *asker) giveUp(card protocol.Card) {
	decision, why := protocol.DecisionReject, "No one is there to answer the card. See --approve."
	if card.Question != nil {
		decision, why = protocol.DecisionApprove, "No one is there to answer, so "+unanswered(*card.Question)+"."
	}
	fmt.Fprintln(os.Stderr, "steward:", why)
	_ = a.engine.Decide(protocol.Answer{Card: card.ID, Decision: decision}) // or it has just ended
}

func unanswered(question protocol.Question) string {
	if question.Server != "" {
		return "the server's question is declined"
	}
	return "the model decides"
}

func (a *asker) answer(line string, card protocol.Card) (accepted bool) {
	answer, err := a.parse(line, card)
	if err == nil {
		err = a.engine.Decide(answer)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "steward:", err)
	}
	return err == nil
}

func parseDecide(line string, _ protocol.Card) (protocol.Answer, error) {
	var decide struct {
		Type string `json:"type"`
		protocol.Answer
	}
	if err := json.Unmarshal([]byte(line), &decide); err != nil || decide.Type != "decide" {
		return protocol.Answer{}, errors.New(`Answer a card with one line: {"type":"decide","card":"…","decision":"approve"}.`)
	}
	return decide.Answer, nil
}

func choices(card protocol.Card) string {
	switch q := card.Question; {
	case q == nil:
	case q.Server == "":
		return "Type an option's number, or your own answer\n> "
	case q.Closed:
		return "Type an option's number, or - to decline\n> "
	default:
		return "Type your answer, an option's number, or - to decline. Never give a password here\n> "
	}
	offered := []string{"y approves"}
	if len(card.Effects) > 1 {
		offered[0] += " (y -2 leaves out row 2)"
	}
	if len(card.TaskFolders) > 0 {
		offered = append(offered, "t allows such changes for this task")
	}
	if card.Folder != "" {
		offered = append(offered, "f allows the folder "+strconv.Quote(card.Folder))
	}
	if len(card.Tools) > 0 {
		offered = append(offered, "a always allows "+phrase.Visible(phrase.List(card.Tools)))
	}
	return strings.Join(append(offered, "c NOTE asks for changes", "n rejects"), ", ") + "\n> "
}

var typedDecisions = map[string]protocol.Decision{
	"y": protocol.DecisionApprove, "yes": protocol.DecisionApprove,
	"t": protocol.DecisionAllowTask, "f": protocol.DecisionAllowFolder, "c": protocol.DecisionRequestChanges,
	"a": protocol.DecisionAllowTool, "n": protocol.DecisionReject, "no": protocol.DecisionReject,
}

func parseTyped(line string, card protocol.Card) (protocol.Answer, error) {
	if card.Question != nil {
		return parseReply(line, card), nil
	}
	word, rest, _ := strings.Cut(line, " ")
	answer := protocol.Answer{Card: card.ID, Decision: typedDecisions[strings.ToLower(word)]}
	switch {
	case answer.Decision == "":
		return answer, errors.New("That is not one of the answers.")
	case !answer.Decision.Approves():
		answer.Note = rest
		return answer, nil
	}
	for field := range strings.FieldsSeq(rest) {
		row, err := strconv.Atoi(field)
		if err != nil || row >= 0 {
			return answer, errors.New("To leave out rows, write their numbers with a minus, as in: y -2 -5")
		}
		answer.Skip = append(answer.Skip, -row-1)
	}
	return answer, nil
}

// parseReply reads the answer to a question. A number that is itself an option means that option.
func parseReply(line string, card protocol.Card) protocol.Answer {
	if card.Question.Server != "" && line == "-" {
		return protocol.Answer{Card: card.ID, Decision: protocol.DecisionApprove}
	}
	options := card.Question.Options
	if n, err := strconv.Atoi(line); err == nil && 1 <= n && n <= len(options) && !slices.Contains(options, line) {
		line = options[n-1]
	}
	return protocol.Answer{Card: card.ID, Decision: protocol.DecisionAnswer, Note: line}
}
