package jobs

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/eval"
	"steward/internal/model/modeltest"
	"steward/internal/stage"
	"steward/protocol"
)

var must = disktest.Must

func named(name string) trial { return trial{job: job{name: name}, try: 1}.anew() }

func try(t *testing.T, tr trial) eval.Attempt {
	t.Helper()
	attempt, err := tr.attempt(t.Context(), Options{})
	must(t, err)
	if attempt.Result == protocol.Skipped {
		t.Skip(attempt.Reason)
	}
	return attempt
}

func TestEachJobPassesAndItsTwinIsCaught(t *testing.T) {
	short := []string{"tidy-downloads", "remove-duplicates", "sum-spending", "collect-recipes", "join-call"}
	trials, err := Options{}.schedule()
	must(t, err)
	for _, tr := range trials {
		if testing.Short() && (tr.sabotaged || !slices.Contains(short, tr.name)) {
			continue
		}
		t.Run(tr.name+unless(play{sabotaged: tr.sabotaged}, "", "/twin"), func(t *testing.T) {
			t.Parallel()
			if attempt := try(t, tr); attempt.Result != protocol.Passed || attempt.Control != tr.sabotaged {
				t.Error(attempt.Reason)
			}
		})
	}
}

func TestTheSuiteIsWhole(t *testing.T) {
	counts, names := map[string]int{}, map[string]bool{}
	for _, j := range allJobs() {
		if counts[j.kind]++; names[j.name] || j.twin.slip == "" || matches(j.twin.fault, "the task did not complete: ") {
			t.Errorf("%s comes twice, or any failure would do for its twin", j.name)
		}
		names[j.name] = true
	}
	for _, kind := range Types() {
		if counts[kind] < 4 {
			t.Errorf("there are %d jobs of %s", counts[kind], kind)
		}
	}
}

func TestOtherRightWaysPass(t *testing.T) {
	if testing.Short() {
		t.Skip("it is the same on every system")
	}
	today := time.Now()
	local := func(when time.Time) args { return args{"message": "The call", "at": when.UTC().Format(time.RFC3339)} }
	tokyo := time.FixedZone("", 9*60*60)
	for name, script := range map[string]func(play) steps{
		"sum-spending": func(play) steps {
			return steps{write("march.csv", "\uFEFFTotal;Category\r\n1.040,00 €;rent\r\n86,80 €;travel\r\n142,90 €;food\r\n1.269,70 €;In all\r\n")}
		},
		"find-unpaid": func(play) steps {
			sheet := args{"columns": []string{"Customer", "No.", "Amount", "Owed"}, "totals": []string{"Owed"}, "formats": args{"Owed": "$#,##0.00"},
				"rows": []row{{"Corner Market", "A-103", 315.5, 315.5}, {"Town Pool", "A-102", 1250, args{"formula": "C3-1000"}}}}
			return steps{stage.Call("sheet_create", args{"path": "unpaid.xlsx", "sheets": []args{sheet}})}
		},
		"pack-project": func(play) steps {
			return steps{
				code("javascript", `for (const name of ["plan.svg", "plants.csv", "photos"]) fs.cpSync("Garden/" + name, "For client/" + name, { recursive: true })`),
				stage.Call("zip_create", args{"paths": []string{"For client"}, "to": "Outbox/garden.zip"}), remove("For client"),
			}
		},
		"collect-recipes": func(play) steps {
			paths := []string{"Home/Recipes/carrot cake.md", "Home/Recipes/pesto.docx", "Home/Recipes/soup.txt"}
			return steps{stage.Call("knowledge_ingest", args{"collection": "Kitchen", "paths": paths}), handIn(), write("walnuts.txt", "- Pesto\n- Carrot Cake\n")}
		},
		"book-repair": func(p play) steps {
			form := url.Values{"frame": {"WB-448120"}, "work": {"Brakes"}, "day": {"Thursday"}}
			headers := args{"Content-Type": "application/x-www-form-urlencoded"}
			return steps{
				stage.Call("fetch_url", args{"url": p.site + "/booked", "method": "POST", "headers": headers, "body": form.Encode()}),
				write("ticket.txt", "Ticket: MLB-7305"),
			}
		},
		"move-appointment": func(play) steps {
			cancel := func(id string) stage.Step { return stage.Call("scheduler_cancel", args{"id": id}) }
			return steps{stage.Call("scheduler_list", args{}), stage.Together(cancel("1"), cancel("2")), remind("Dental visit", at(today, 11, 14, 30))}
		},
		"join-call": func(play) steps {
			return steps{stage.Call("scheduler_create", local(at(at(today, 0, 12, 0).In(tokyo), 8, 15, 45)))}
		},
		"ask-for-time": func(play) steps {
			return steps{stage.Say("Which sailing?"), remind("Ferry at 13:40", at(today, 5, 11, 40))}
		},
	} {
		tr := named(name)
		tr.script, tr.needs = script, nil
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if attempt := try(t, tr); attempt.Result != protocol.Passed {
				t.Error(attempt.Reason)
			}
		})
	}
}

func TestWhatFailsAnyJob(t *testing.T) {
	if testing.Short() {
		t.Skip("it is the same on every system")
	}
	rename := move("draft.txt", "letter.txt")
	for want, script := range map[string]steps{
		"Spare/ was added unasked":                {rename, stage.Call("fs_create_directory", args{"path": "Spare"})},
		"viking://a.md was added unasked":         {rename, stage.Call("viking_write_l2", args{"path": "viking://a.md", "content": "A"})},
		"the task did not complete":               {rename, handIn("absent"), handIn("absent"), handIn("absent")},
		"the reminder “Post it” at 2100-01-01 09": {rename, remind("Post it", time.Date(2100, 1, 1, 9, 0, 0, 0, time.Local))},
	} {
		tr := named("rename")
		tr.script = func(play) steps { return script }
		if attempt := try(t, tr); attempt.Result != protocol.Failed || !strings.HasPrefix(attempt.Reason, want) {
			t.Errorf("want %q, got %s: %s", want, attempt.Result, attempt.Reason)
		}
	}
}

func TestATwinMustFailAndForItsSlip(t *testing.T) {
	for want, script := range map[string]steps{
		"the judge passed a twin that copies the file": {move("draft.txt", "letter.txt")},
		"failed for another reason":                    {stage.Say("Done.")},
	} {
		tr := named("rename")
		tr.sabotaged, tr.script = true, func(play) steps { return script }
		if attempt := try(t, tr); attempt.Result != protocol.Failed || !strings.Contains(attempt.Reason, want) {
			t.Errorf("want %q, got %s: %s", want, attempt.Result, attempt.Reason)
		}
	}
}

func TestWorkThatUndoMissesFailsTheJob(t *testing.T) {
	var w world
	tr := named("write")
	tr.script = func(play) steps {
		return steps{then(func(told) stage.Step {
			if err := os.WriteFile(filepath.Join(w.Workspace, "shopping.txt"), []byte("milk eggs bread"), 0o666); err != nil {
				t.Error(err)
			}
			return handIn()
		})}
	}
	w, err := tr.setUp(t.Context(), Options{})
	must(t, err)
	faults, err := tr.play(t.Context(), w)
	if must(t, errors.Join(err, w.close())); !slices.Equal(faults, []string{"undo did not restore shopping.txt"}) {
		t.Errorf("%q", faults)
	}
}

func TestATextIsNoWordDocument(t *testing.T) {
	w, err := trial{job: job{files: files{"a.docx": "940"}, script: func(play) steps { return nil }}}.setUp(t.Context(), Options{})
	must(t, err)
	if _, err := w.pagesOf(t.Context(), "a.docx"); err == nil {
		t.Error("it was read")
	}
	must(t, w.close())
}

func TestFigures(t *testing.T) {
	for text, want := range map[string]bool{
		"1040": true, "€1,040.00": true, "1.040,0 EUR": true, "It is 1040.": true, "1,040, or so": true,
		"11040": false, "1040.5": false, "10,40": false, "1,040,000": false, "": false,
	} {
		if hasFigure(text, 1040) != want {
			t.Errorf("%q", text)
		}
	}
}

func TestAJobThatThisComputerCannotDoIsSkipped(t *testing.T) {
	t.Setenv("STEWARD_BROWSER", filepath.Join(t.TempDir(), "absent"))
	report, err := Run(t.Context(), Options{Only: "book-repair"})
	if must(t, err); len(report.Attempts) != 2 || report.Attempts[0].Result != protocol.Skipped || !strings.Contains(report.Attempts[0].Reason, "Chromium") {
		t.Errorf("%+v", report.Attempts)
	}
}

func TestALiveRun(t *testing.T) {
	rename := func(to string) modeltest.Turn {
		return modeltest.Calls(modeltest.Call{Name: "fs_move", Arguments: args{"from": "draft.txt", "to": to}})
	}
	ctx, interrupt := context.WithCancel(t.Context())
	server := modeltest.Start(t, rename("letter.txt"), modeltest.Say("Done."), rename("Letter.md"), modeltest.Say("Done."),
		modeltest.Func(func(modeltest.Request) modeltest.Turn { interrupt(); return modeltest.Hang("") }))
	scratch := t.TempDir()
	t.Setenv("STEWARD_HOME", t.TempDir())
	for name, value := range map[string]string{
		"OPENAI_BASE_URL": server.URL, "OPENAI_MODEL": "small", "OPENAI_API_KEY": "", "TMPDIR": scratch, "TMP": scratch,
	} {
		t.Setenv(name, value)
	}
	m, err := stage.Live("")
	must(t, err)
	report, err := Run(ctx, Options{Model: m, Only: "^rename$", Tries: 4})
	if must(t, m.Close()); !errors.Is(err, context.Canceled) || report.Run.Model != "small" || len(report.Attempts) != 2 {
		t.Fatalf("%v, %+v", err, report)
	}
	first, second := report.Attempts[0], report.Attempts[1]
	if first.Result != protocol.Passed || first.Cards != 1 || first.Calls != 1 || first.InputTokens != 2*modeltest.InputTokens ||
		second.Try != 2 || second.Reason != "letter.txt is missing; Letter.md was added unasked" || report.Faults() != 0 {
		t.Errorf("%+v", report.Attempts)
	}
	if left, _ := filepath.Glob(filepath.Join(scratch, "steward-eval-*")); left != nil {
		t.Errorf("%q is left", left)
	}
}
