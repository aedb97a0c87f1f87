package tau

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/tau/retail"
	"steward/internal/textedit"
	"steward/protocol"
)

const maxFileBytes = 64 << 20

// Data is the domain, as its folder has it.
type Data struct {
	records retail.Database
	policy  string
	tasks   []task
}

type task struct {
	ID       string `json:"id"`
	Scenario struct {
		Persona      string `json:"persona"`
		Instructions struct {
			Reason  string `json:"reason_for_call"`
			Known   string `json:"known_info"`
			Unknown string `json:"unknown_info"`
			Conduct string `json:"task_instructions"`
		} `json:"instructions"`
	} `json:"user_scenario"`
	InitialState any `json:"initial_state"`
	Criteria     *struct {
		// Gold are the actions of a correct agent. The shop refuses a few.
		Gold []retail.Action `json:"actions"`
		// Assertions are about what the agent says. They are for a judging model, and only counted here.
		Assertions []string `json:"nl_assertions"`
	} `json:"evaluation_criteria"`
}

// Load reads db.json, policy.md and tasks.json.
func Load(folder string) (*Data, error) {
	d := &Data{}
	for _, file := range []struct {
		name  string
		parse func(text string) error
	}{{"db.json", d.parseRecords}, {"policy.md", d.parsePolicy}, {"tasks.json", d.parseTasks}} {
		path := filepath.Join(folder, file.name)
		text, err := readText(path)
		if errors.Is(err, os.ErrNotExist) {
			return nil, protocol.Errorf(protocol.CodeSetup,
				"There is no %s in %s. Name the folder data/tau2/domains/retail of tau2-bench with --data.", file.name, folder)
		} else if err == nil {
			err = file.parse(text)
		}
		if err != nil {
			return nil, protocol.Errorf(protocol.CodeSetup, "Cannot read %s: %v.", path, err)
		}
	}
	return d, nil
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return "", fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return textedit.Decode(content)
}

func (d *Data) parseRecords(text string) error {
	if err := json.Unmarshal([]byte(text), &d.records); err != nil {
		return err
	}
	return d.records.Check()
}

func (d *Data) parsePolicy(text string) error {
	if d.policy = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")); d.policy == "" {
		return errors.New("it is empty")
	}
	return nil
}

func (d *Data) parseTasks(text string) error {
	if err := json.Unmarshal([]byte(text), &d.tasks); err != nil {
		return err
	} else if len(d.tasks) == 0 {
		return errors.New("it has no tasks")
	}
	tools, seen := retail.Open(d.records).Capabilities(), map[string]bool{"": true}
	for i, t := range d.tasks {
		switch {
		case seen[t.ID]:
			return fmt.Errorf("entry %d has no id of its own", i+1)
		case t.Criteria == nil || t.Scenario.Instructions.Reason == "":
			return fmt.Errorf("task %s lacks evaluation_criteria or reason_for_call", t.ID)
		case t.InitialState != nil:
			return fmt.Errorf("task %s has an initial_state, which Steward cannot set up", t.ID)
		}
		for _, action := range t.Criteria.Gold {
			if tools.Find(action.Name) == nil {
				return fmt.Errorf("task %s calls %q, which is no tool of the retail domain", t.ID, action.Name)
			}
		}
		seen[t.ID] = true
	}
	return nil
}

// Choose keeps the tasks with these ids, or all if there are none, and of those the first limit, unless that is zero.
func (d *Data) Choose(ids []string, limit int) (*Data, error) {
	for _, id := range ids {
		if !slices.ContainsFunc(d.tasks, func(t task) bool { return t.ID == id }) {
			return nil, protocol.Errorf(protocol.CodeInvalid, "There is no task %q. The first is %s, and the last %s.", id, d.tasks[0].ID, d.tasks[len(d.tasks)-1].ID)
		}
	}
	tasks := slices.DeleteFunc(slices.Clone(d.tasks), func(t task) bool { return len(ids) > 0 && !slices.Contains(ids, t.ID) })
	return &Data{d.records, d.policy, tasks[:min(len(tasks), cmp.Or(limit, len(tasks)))]}, nil
}

func (t task) name() string { return "task " + t.ID }

// writes returns the gold actions that are meant to change something.
func (t task) writes() []retail.Action {
	return slices.DeleteFunc(slices.Clone(t.Criteria.Gold), func(a retail.Action) bool { return a.Kind() == "" })
}

// kind is the type under which a report counts the task.
func (t task) kind() string {
	switch writes := t.writes(); {
	case len(writes) == 0:
		return "no write"
	case slices.ContainsFunc(writes, func(a retail.Action) bool { return a.Kind() != writes[0].Kind() }):
		return "mixed"
	default:
		return writes[0].Kind()
	}
}

// after returns a shop that has been given actions directly, and which of them it took.
func (d *Data) after(actions []retail.Action) (shop *retail.Shop, taken []bool) {
	shop = retail.Open(d.records)
	for _, action := range actions {
		_, refusal := shop.Do(action)
		taken = append(taken, refusal == nil)
	}
	return shop, taken
}

// verdict says how a shop's records differ from those that the gold actions give. It is empty if the task is passed.
func (d *Data) verdict(t task, shop *retail.Shop) string {
	gold, _ := d.after(t.Criteria.Gold)
	if differences := shop.Records().Differences(gold.Records()); differences != nil {
		return "The database differs from the gold one in " + strings.Join(differences, " and ") + "."
	}
	return ""
}
