package tau

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/eval"
	"steward/internal/expect"
	"steward/internal/stage"
	"steward/internal/tau/retail"
	"steward/protocol"
)

var (
	must = disktest.Must
	once = Options{Tries: 1, Progress: func(string, int, int) {}}
)

func load(t *testing.T, folder string, ids ...string) *Data {
	d, err := Load(folder)
	must(t, err)
	d, err = d.Choose(ids, 0)
	must(t, err)
	return d
}

func testShop(t *testing.T, ids ...string) *Data { return load(t, "testdata/shop", ids...) }

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it opens many engines, and depends on no system")
	}
}

func results(attempts []eval.Attempt) (lines []string) {
	for _, a := range attempts {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s %s", a.Case, a.Result, a.Reason)))
	}
	return lines
}

func TestCheck(t *testing.T) {
	skipIfShort(t)
	report, err := testShop(t, "cancel", "ask", "refused").Check(t.Context(), once)
	must(t, err)
	expect.Equal(t, []string{
		"task cancel: passed",
		"task cancel, doing nothing: passed",
		"task cancel, another order_id in write 1: passed",
		"task cancel, another reason in write 1: passed",
		"task ask: passed",
		"task refused: passed",
		"task refused, doing nothing: skipped The shop refuses every gold write of this task, so the gold actions change nothing either.",
		"task refused, another order_id in write 1: passed",
		"task refused, another reason in write 1: skipped The shop refuses the gold write, and the changed one too.",
	}, results(report.Attempts))
	expect.Equal(t, eval.Scripted, report.Run.Model)
	expect.Equal(t, eval.Row{Name: idle, Figures: map[string]float64{"passed": 1, "failed": 0, "skipped": 1}}, report.Tables[len(report.Tables)-1].Rows[0])
}

func TestCheckCanFail(t *testing.T) {
	skipIfShort(t)
	d := testShop(t, "cancel")
	task, gold := d.tasks[0], d.tasks[0].Criteria.Gold
	stray := retail.Action{Name: gold[1].Name, Arguments: map[string]any{"order_id": "#gifted", "reason": "no longer needed", "stray": true}}
	for want, r := range map[string]replay{
		"differs from the gold one in order #gifted (cancel_reason, payment_history, status) and user one": {task: task},
		"passed all the same":          {task: task, actions: gold, sabotage: idle},
		"Of 1 writes, 0 were approved": {task: task, actions: []retail.Action{stray}, sabotage: alteredVain},
		"kept repeating":               {task: task, actions: slices.Repeat(gold[:1], 6), sabotage: idle},
	} {
		attempt, err := d.play(t.Context(), r, 1, stage.Limits{})
		must(t, err)
		expect.Equal(t, protocol.Failed, attempt.Result)
		expect.Contains(t, attempt.Reason, want)
	}
}

func TestAnInterruptedCheckKeepsWhatItFinished(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report, err := testShop(t, "ask").Check(ctx, Options{Tries: 2, Progress: func(_ string, done, _ int) {
		if done == 1 {
			stop()
		}
	}})
	expect.Error(t, err, context.Canceled.Error())
	expect.Equal(t, []string{"task ask: passed"}, results(report.Attempts))
}

// uncaught runs every control on the shop alone. It returns those that pass their task, which must be just the moot ones.
func uncaught(t *testing.T, d *Data) (names []string, controls int) {
	for _, task := range d.tasks {
		for _, r := range d.controls(task) {
			shop, _ := d.after(r.actions)
			passes := d.verdict(task, shop) == ""
			if controls++; passes != (r.moot != "") {
				t.Errorf("%s, %s: passes is %v, and the excuse %q", task.name(), r.name, passes, r.moot)
			} else if passes {
				names = append(names, task.ID+": "+strings.TrimPrefix(r.name, "another "))
			}
		}
	}
	return names, controls
}

func inFirstWrite(id string, arguments ...string) (names []string) {
	for _, argument := range arguments {
		names = append(names, id+": "+argument+" in write 1")
	}
	return names
}

var addressArguments = []string{"address1", "address2", "city", "country", "state", "zip"}

func TestAnAddressThatIsSetAgainCannotMatter(t *testing.T) {
	d := testShop(t, "regret", "swap")
	names, controls := uncaught(t, d)
	expect.Equal(t, inFirstWrite("regret", addressArguments...), names)
	expect.Equal(t, 2+7+7+4+2, controls)
	expect.Equal(t, "address mixed", d.tasks[0].kind()+" "+d.tasks[1].kind())
}

func TestTheRealDomain(t *testing.T) {
	folder := filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_DATA"), "../../../shared/data"), Suite)
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("set STEWARD_TEST_DATA as docs/tau.md says: %v", err)
	}
	skipIfShort(t)
	d := load(t, folder)
	var refused []string
	for _, task := range d.tasks {
		if _, taken := d.after(task.writes()); slices.Contains(taken, false) {
			refused = append(refused, task.ID)
		}
	}
	expect.Equal(t, 114, len(d.tasks))
	expect.Equal(t, []string{"64", "105"}, refused) // as the benchmark's own tools do

	names, controls := uncaught(t, d)
	expect.Equal(t, 104+716, controls)
	expect.Equal(t, slices.Concat(
		inFirstWrite("22", addressArguments...),
		inFirstWrite("64", "item_ids", "new_item_ids", "order_id", "payment_method_id"),
		[]string{"105: doing nothing"}, inFirstWrite("105", "item_ids", "order_id", "payment_method_id"),
	), names)

	// The first task to use each tool goes through the engine.
	used := map[string]bool{}
	for _, task := range d.tasks {
		before := len(used)
		for _, action := range task.Criteria.Gold {
			used[action.Name] = true
		}
		if len(used) > before {
			attempt, err := d.play(t.Context(), replay{task: task, actions: task.Criteria.Gold}, 1, stage.Limits{})
			must(t, err)
			expect.Equal(t, []string{task.name() + ": passed"}, results([]eval.Attempt{attempt}))
		}
	}
}

func TestLoad(t *testing.T) {
	shop := disktest.Read(t, "testdata/shop")
	windows := disktest.Files{}
	for name, text := range shop {
		windows[name] = "\uFEFF" + strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\n", "\r\n")
	}
	d := load(t, disktest.Dir(t, windows))
	expect.Equal(t, testShop(t).policy, d.policy)
	first, err := d.Choose(nil, 2)
	must(t, err)
	expect.Equal(t, "2 ask", fmt.Sprint(len(first.tasks), " ", first.tasks[1].ID))
	_, err = d.Choose([]string{"as"}, 0)
	expect.Error(t, err, `no task "as"`)

	_, err = Load(t.TempDir())
	expect.Error(t, err, "There is no db.json", "--data")
	for want, change := range map[string][3]string{
		"db.json: invalid character": {"db.json", "{", "<"},
		"not the retail domain's":    {"db.json", `"orders": {`, `"reservations": {`},
		"policy.md: it is empty":     {"policy.md", shop["policy.md"], " "},
		"it has no tasks":            {"tasks.json", shop["tasks.json"], "[]"},
		"entry 2 has no id of its":   {"tasks.json", `"id": "ask"`, `"id": "cancel"`},
		"lacks evaluation_criteria":  {"tasks.json", "evaluation_criteria", "criteria"},
		"has an initial_state":       {"tasks.json", `"id": "ask"`, `"id": "ask", "initial_state": {}`},
		`calls "book_flight"`:        {"tasks.json", "get_item_details", "book_flight"},
	} {
		folder := disktest.Dir(t, shop)
		disktest.Write(t, folder, disktest.Files{change[0]: strings.Replace(shop[change[0]], change[1], change[2], 1)})
		_, err := Load(folder)
		expect.Error(t, err, want)
	}
}
