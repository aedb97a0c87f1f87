package plugins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	tasksInLog = 5
	stepsInLog = 20
)

type logArgs struct {
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Tasks to skip"`
}

func init() {
	register(capability.Spec[logArgs]{
		Descriptor: capability.Descriptor{
			Name:        "exec_log",
			Description: "List earlier tasks, the latest first, with their steps and what failed.",
			Title:       "Look at earlier tasks",
			About:       "See the steps of earlier tasks, and what went wrong.",
			Manual:      "agent.md#history",
			Group:       capability.History,
		},
		Run: listTasks,
	})
}

func listTasks(_ context.Context, handles capability.Handles, args logArgs) (capability.Result, error) {
	tasks, err := handles.PastTasks(args.Offset, tasksInLog+1)
	page := newPage(handles, "exec_log", args.Offset)
	page.more = len(tasks) > tasksInLog
	for _, task := range tasks[:min(len(tasks), tasksInLog)] {
		page.add(describeTask(task))
	}
	return capability.Result{Text: page.text("There is no earlier task."), Summary: i18n.Text("looked at earlier tasks"), Source: i18n.Text("earlier tasks")}, err
}

func describeTask(task capability.PastTask) string {
	head := fmt.Sprintf("%s %q: %s. %s", task.At.Format("2006-01-02 15:04"), phrase.Clip(task.Request, 200), task.State, task.Message)
	if task.Undone {
		head += " It was undone."
	}
	calls := task.Calls
	if len(calls) > stepsInLog { // the failures say most
		calls = slices.Clone(calls)
		slices.SortStableFunc(calls, func(a, b capability.PastCall) int { return successes(a) - successes(b) })
	}
	var steps []string
	for _, call := range calls {
		steps = append(steps, strings.TrimSuffix(fmt.Sprintf("%s %s: %s", phrase.Clip(call.Name, 64), call.Outcome, call.Detail), ": "))
	}
	return strings.Join(append([]string{strings.TrimSpace(head)}, phrase.English.Some(steps, stepsInLog)...), "\n- ")
}

func successes(call capability.PastCall) int {
	if call.Outcome.Succeeded() {
		return 1
	}
	return 0
}
