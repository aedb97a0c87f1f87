// Package sample is the job that shows Steward at work without a model: a few
// made-up files, and a script of what a model might do with them.
//
// Only the model is replaced. The files, the card, the checks and undo are real.
// The PDFs are in English in any language, since their fonts have only Latin letters.
package sample

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"steward/internal/i18n"
	"steward/internal/model"
)

// Request is what the sample job asks.
const Request = "Summarise the newest PDF in my Downloads, file it under Reports, and remind me at five to send it."

const (
	downloads i18n.Message = "Downloads"
	reports   i18n.Message = "Reports"
	report    i18n.Message = "Quarterly report.pdf"

	salesQuote = "Sales rose 18% to $1.24 million"
	costsQuote = "Delivery costs grew by a third"
	plansQuote = "a second bakery opens in the spring"
)

func in(folder, name i18n.Message) string { return folder.String() + "/" + name.String() }

// Create writes the sample files into a new folder inside parent, and returns that folder.
// It touches nothing that is there already.
func Create(parent string, now time.Time) (string, error) {
	folder, err := newFolder(parent)
	if err != nil {
		return "", err
	}
	const day = 24 * time.Hour
	files := []struct {
		path    string
		age     time.Duration
		content []byte
	}{
		{in(downloads, report), time.Hour, PDF("Quarterly report",
			"Quarterly report\nThis is a made-up report of a made-up bakery, written for Steward's sample job.\n"+
				salesQuote+" this quarter, led by orders from cafés.",
			"Costs\n"+costsQuote+", because two vans were leased.\nFlour and energy cost the same as last quarter.",
			"Outlook\nIf the lease is signed, "+plansQuote+".\nThe board decides at its next meeting.")},
		{in(downloads, "Train ticket.pdf"), 9 * day, PDF("Train ticket", "Train ticket\nCoach 4, seat 22. This is a sample.")},
		{in(downloads, "Shopping list.txt"), 2 * day, []byte(i18n.Text("Apples\nCoffee\nStamps\n"))},
	}
	err = os.Mkdir(filepath.Join(folder, downloads.String()), 0o777)
	for _, file := range files {
		path := filepath.Join(folder, file.path)
		err = errors.Join(err, os.WriteFile(path, file.content, 0o666), os.Chtimes(path, now, now.Add(-file.age)))
	}
	return folder, err
}

func newFolder(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	first := i18n.Text("Sample")
	for n, name := 1, first; ; n, name = n+1, fmt.Sprint(first, " ", n+1) {
		folder := filepath.Join(parent, name)
		if err := os.Mkdir(folder, 0o777); !errors.Is(err, fs.ErrExist) {
			return folder, err
		}
	}
}

// Script returns the model's part of the job.
func Script(now time.Time) *model.Script {
	five, day := time.Date(now.Year(), now.Month(), now.Day(), 17, 0, 0, 0, now.Location()), i18n.Message("today")
	if five.Before(now.Add(10 * time.Minute)) {
		five, day = five.AddDate(0, 0, 1), "tomorrow"
	}
	found, filed := in(downloads, report), in(reports, report)
	type args = map[string]any
	turns := []model.Turn{
		{
			Thinking: i18n.Text("I need to see what is in Downloads, and when each file arrived."),
			Calls:    []model.ScriptCall{call("fs_list_directory", args{"path": downloads.String()})},
		},
		{
			Thinking: i18n.Text("The quarterly report is the newest PDF."),
			Calls:    []model.ScriptCall{call("read_document", args{"path": found})},
		},
		{
			Text: i18n.Text("I will file the report under Reports, and set the reminder."),
			Calls: []model.ScriptCall{
				call("fs_create_directory", args{"path": reports.String()}),
				call("fs_move", args{"from": found, "to": filed}),
				call("scheduler_create", args{"message": i18n.Text("Send the quarterly report (sample)"), "at": five.Format(time.RFC3339)}),
			},
		},
		{Calls: []model.ScriptCall{call("task_complete", args{
			"summary": i18n.Sprintf("The newest PDF is the **quarterly report**:\n\n"+
				"- Sales rose 18%% to $1.24 million, led by café orders [1].\n"+
				"- Delivery costs grew by a third, after two vans were leased [2].\n"+
				"- A second bakery opens in the spring if the lease is signed [3].\n\n"+
				"It is now in Reports, and I will remind you at five %s to send it.", day),
			"deliverables": []string{filed},
			"citations": []args{
				{"path": filed, "page": 1, "quote": salesQuote},
				{"path": filed, "page": 2, "quote": costsQuote},
				{"path": filed, "page": 3, "quote": plansQuote},
			},
		})}},
	}
	// A script cannot adapt. This is what it says when the card was not approved as it stood.
	excuse := model.Turn{Text: i18n.Text("This sample is a fixed replay, so it cannot adapt when its card is changed. " +
		"A real model would. The receipt shows what was done.")}
	return &model.Script{Turns: append(turns, excuse), Pace: 25 * time.Millisecond}
}

func call(name string, arguments map[string]any) model.ScriptCall {
	encoded, _ := json.Marshal(arguments) // plain values always encode
	return model.ScriptCall{Name: name, Arguments: encoded}
}
