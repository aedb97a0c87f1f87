package cli

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"steward/internal/disktest"
	"steward/internal/local/localtest"
	"steward/internal/model/modeltest"
	"steward/internal/sample"
	"steward/protocol"
)

var must = disktest.Must

func TestMain(m *testing.M) {
	localtest.Serve()
	testscript.Main(m, map[string]func(){"steward": func() {
		os.Exit(Main(os.Args[1:], func() error { return errors.New("no window in tests") }))
	}})
}

// environment keeps a command away from the user's data, desktop and model.
func environment(t testing.TB, root string) []string {
	cache, err := os.UserCacheDir() // shared, so that the PDF engine compiles once
	must(t, err)
	return []string{
		"HOME=" + root, "USERPROFILE=" + root, "STEWARD_HOME=" + filepath.Join(root, "data"),
		"XDG_CACHE_HOME=" + cache, "LOCALAPPDATA=" + cache, "DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(root, "no-bus"),
		"STEWARD_WORKSPACE=", "STEWARD_SCRIPT=", "OPENAI_BASE_URL=", "OPENAI_API_KEY=", "OPENAI_MODEL=",
		"STEWARD_LIBRARY_URL=", "STEWARD_WEB_SEARCH=", "TAVILY_API_KEY=", "TAVILY_BASE_URL=", "BRAVE_API_KEY=", "BRAVE_BASE_URL=", "SEARXNG_URL=",
		"STEWARD_TESSERACT=off", "STEWARD_PYTHON=off", "STEWARD_VISION_MODEL=", "STEWARD_EMBED_MODEL=off", "STEWARD_RERANK_MODEL=off",
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, environment(t, env.WorkDir)...)
			locked, err := os.ReadFile("../engine/testdata/locked.pdf")
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "locked.pdf"), locked, 0o666),
				os.WriteFile(filepath.Join(env.WorkDir, "report.pdf"), sample.PDF("Report", "One", "Two", "Three"), 0o666))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// sql FILE STATEMENT changes a database.
			"sql": func(ts *testscript.TestScript, _ bool, args []string) {
				db, err := sql.Open("sqlite", ts.MkAbs(args[0]))
				ts.Check(err)
				_, err = db.Exec(args[1])
				ts.Check(errors.Join(err, db.Close()))
			},
			// exits STATUS ARGS... runs steward, and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("steward", args[1:]...)); ok {
					status = exit.ExitCode()
				}
				if fmt.Sprint(status) != args[0] {
					ts.Fatalf("the exit status is %d", status)
				}
			},
		},
	})
}

func command(t *testing.T, root string, server *modeltest.Server, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "steward", args...)
	cmd.Dir = filepath.Join(root, "work")
	cmd.Env = slices.Concat(os.Environ(), environment(t, root), []string{"OPENAI_BASE_URL=" + server.URL, "OPENAI_MODEL=scripted"})
	return cmd
}

// watch starts cmd, and passes each of its events to see with a way to answer.
func watch(t *testing.T, cmd *exec.Cmd, see func(body protocol.Body, reply func(line string))) (status int) {
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	events := json.NewDecoder(bufio.NewReader(stdout))
	for event := (protocol.Event{}); events.Decode(&event) == nil; {
		see(event.Body, func(line string) { fmt.Fprintln(stdin, line) })
	}
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func decide(card protocol.Card) string {
	return fmt.Sprintf(`{"type":"decide","card":%q,"decision":"approve"}`, card.ID)
}

func TestCardsAreAnsweredOnStandardInput(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{"work/a": "A"})
	move := func(from, to string) modeltest.Turn {
		return modeltest.Calls(modeltest.Call{Name: "fs_move", Arguments: map[string]string{"from": from, "to": to}})
	}
	server := modeltest.Start(t, move("a", "b"), move("b", "c"), modeltest.Say("Moved."))
	status := watch(t, command(t, root, server, "run", "--json", "Move it"), func(body protocol.Body, reply func(string)) {
		if opened, ok := body.(protocol.CardOpened); ok {
			reply("not an answer")
			reply(`{"type":"decide","card":"another","decision":"reject"}`)
			reply(decide(opened.Card))
		}
	})
	if got := disktest.Read(t, filepath.Join(root, "work")); status != 0 || got["c"] != "A" {
		t.Errorf("exit status %d, files %v", status, got)
	}
}

func TestPipedTextIsAttached(t *testing.T) {
	server := modeltest.Start(t, modeltest.Say("Short."))
	cmd := command(t, disktest.Dir(t, disktest.Files{"work/": ""}), server, "run", "Summarise", "this")
	cmd.Stdin = strings.NewReader("piped words")
	must(t, cmd.Run())
	if sent := server.Requests()[0].Messages[1].Content; !strings.HasPrefix(sent, "Summarise this") || !strings.Contains(sent, "piped words") {
		t.Errorf("the model was sent %q", sent)
	}
}

func TestTypedAnswers(t *testing.T) {
	for line, want := range map[string]protocol.Answer{
		"Y":                       {Decision: protocol.DecisionApprove},
		"y -1 -3":                 {Decision: protocol.DecisionApprove, Skip: []int{0, 2}},
		"c use dates":             {Decision: protocol.DecisionRequestChanges, Note: "use dates"},
		"no":                      {Decision: protocol.DecisionReject},
		"y 2":                     {}, // it could mean "only row 2"
		"yes but not the big one": {},
		"maybe":                   {},
	} {
		got, err := parseTyped(line, protocol.Card{})
		if err != nil {
			got = protocol.Answer{}
		}
		if !cmp.Equal(want, got) {
			t.Errorf("%q gives %+v", line, got)
		}
	}
}
