package agent

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

type hash = [sha256.Size]byte

// guards notice a model that is stuck. Each counts replies, so that a mistake
// which one reply makes in many calls counts once.
type guards struct {
	// calls has every call so far, with how often it came since anything was last new.
	calls map[hash]int
	// finds has every line that a search has returned.
	finds map[hash]bool
	// These count the latest replies in a row.
	fruitless, failing, alike int
	// last is the calls of the latest reply.
	last hash
}

// An alarm is one guard's reading after a reply.
type alarm struct {
	guard          protocol.Guard
	count          int
	warnAt, stopAt int
	// finding is for the user, and advice for the model.
	finding, advice string
}

// watch warns a model that seems stuck, and ends the task of one that stays so.
func (l *Loop) watch(calls []model.Call, results []capability.Result) error {
	g := &l.guards
	calls = canonical(calls)
	alarms := []alarm{g.repeats(calls, results), g.echoes(calls), g.searches(results), g.failures(results)}
	if at := slices.IndexFunc(alarms, func(a alarm) bool { return a.count >= a.stopAt }); at >= 0 {
		return task.End(protocol.ReasonLoop, "%s Steward stopped it. Try other words, or another model.", alarms[at].finding)
	}
	if at := slices.IndexFunc(alarms, func(a alarm) bool { return a.count >= a.warnAt }); at >= 0 {
		a := alarms[at]
		return errors.Join(
			l.Task.Emit(protocol.GuardWarned{Guard: a.guard, Message: i18n.Sprintf("%s Steward warned it.", a.finding), Subtask: l.subtask}),
			l.remember(Note("warning: "+a.advice+", or the task will fail.")),
		)
	}
	return nil
}

// repeats looks for the same calls with the same results, and nothing new between them.
func (g *guards) repeats(calls []model.Call, results []capability.Result) alarm {
	if g.calls == nil {
		g.calls = map[hash]int{}
	}
	inReply, isNew := map[hash]string{}, false
	for i, call := range calls {
		key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", call.Name, call.Arguments, results[i].Text))
		_, seen := g.calls[key]
		inReply[key], isNew = call.Name, isNew || !seen
	}
	if isNew {
		for key := range g.calls {
			g.calls[key] = 0
		}
	}
	most, name := 0, ""
	for key := range inReply {
		if g.calls[key]++; g.calls[key] > most {
			most, name = g.calls[key], inReply[key]
		}
	}
	return alarm{
		guard: protocol.GuardRepeats, count: most, warnAt: 3, stopAt: 6,
		finding: i18n.Sprintf("The model kept repeating the same call to %s, %d times with the same result.", phrase.Clip(name, 64), most),
		advice:  fmt.Sprintf("you have repeated this call %d times with the same result. Do something else or give your answer", most),
	}
}

// echoes looks for the same reply again and again. Since its results differ, it may be waiting for something, and gets longer.
func (g *guards) echoes(calls []model.Call) alarm {
	var spelled []byte
	for _, call := range calls {
		spelled = fmt.Appendf(spelled, "%q %q ", call.Name, call.Arguments)
	}
	if key := sha256.Sum256(spelled); key != g.last {
		g.last, g.alike = key, 0
	}
	g.alike++
	return alarm{
		guard: protocol.GuardRepeats, count: g.alike, warnAt: 5, stopAt: 8,
		finding: i18n.Sprintf("The model kept repeating the same call to %s, %d times in a row.", phrase.Clip(calls[0].Name, 64), g.alike),
		advice:  fmt.Sprintf("you have repeated this call %d times in a row. Do something else or give your answer", g.alike),
	}
}

// canonical gives each call's arguments one spelling, whatever their spacing and the order of their keys.
func canonical(calls []model.Call) []model.Call {
	calls = slices.Clone(calls)
	for i, call := range calls {
		var value any
		if json.Unmarshal([]byte(call.Arguments), &value) == nil {
			sorted, _ := json.Marshal(value) // it came from JSON
			calls[i].Arguments = string(sorted)
		}
	}
	return calls
}

// searches looks for replies that only search, and find nothing that an earlier search did not.
func (g *guards) searches(results []capability.Result) alarm {
	if g.finds == nil {
		g.finds = map[hash]bool{}
	}
	searched, progress := false, false
	for _, result := range results {
		searched = searched || result.Search
		progress = progress || !result.Search && result.Outcome.Succeeded()
		for _, find := range result.Finds {
			key := sha256.Sum256([]byte(find))
			progress, g.finds[key] = progress || !g.finds[key], true
		}
	}
	if progress {
		g.fruitless = 0
	} else if searched {
		g.fruitless++
	}
	return alarm{
		guard: protocol.GuardSearches, count: g.fruitless, warnAt: 4, stopAt: 8,
		finding: i18n.Sprintf("The model searched %d times in a row without finding anything new.", g.fruitless),
		advice: fmt.Sprintf("your last %d searches found nothing new. List the folder, send the searches that are left "+
			"in one reply, or say that it was not found", g.fruitless),
	}
}

// failures looks for replies in which nothing worked. What the user declined is no failure of the model's.
func (g *guards) failures(results []capability.Result) alarm {
	failed := func(r capability.Result) bool { return !r.Outcome.Succeeded() && r.Outcome != protocol.OutcomeDeclined }
	if g.failing++; slices.ContainsFunc(results, func(r capability.Result) bool { return !failed(r) }) {
		g.failing = 0
	}
	cause := phrase.Sentence(phrase.Clip(results[0].Reason, 200))
	return alarm{
		guard: protocol.GuardFailures, count: g.failing, warnAt: 4, stopAt: 8,
		finding: i18n.Sprintf("The model's calls failed %d times in a row, the last time with: “%s”", g.failing, cause),
		advice:  fmt.Sprintf("your calls have failed %d times in a row. Take another way, or tell the user what stops you", g.failing),
	}
}
