package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/gaia"
	"steward/internal/model/modeltest"
	"steward/internal/tau"
	"steward/protocol"
)

// evaluate runs steward eval in root, for a user whose model is on server. It returns all that is printed.
func evaluate(t *testing.T, root string, server *modeltest.Server, status int, args ...string) string {
	t.Helper()
	command := exec.Command("steward", append([]string{"eval"}, args...)...)
	command.Dir, command.Env = root, append(os.Environ(), environment(t, root)...)
	command.Env = append(command.Env, "OPENAI_BASE_URL="+server.URL, "OPENAI_MODEL=tested")
	output, _ := command.CombinedOutput() // the status tells
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("%v: status %d, want %d\n%s", args, command.ProcessState.ExitCode(), status, output)
	}
	return string(output)
}

func TestEvalTauRetail(t *testing.T) {
	shop, err := filepath.Abs("../tau/testdata/shop")
	must(t, err)
	root, server := disktest.Dir(t, nil), modeltest.Start(t, modeltest.Say("A blue mug costs 12.30."))
	run := func(status int, args ...string) string {
		return evaluate(t, root, server, status, append([]string{tau.Suite, "--data", shop}, args...)...)
	}
	expect.Contains(t, run(0, "--limit", "1"), "Doing nothing", "self-check, and no score")
	expect.Equal(t, 0, len(server.Requests())+len(server.Side()))
	expect.Contains(t, run(2, "--customer-model", "other"), "Add --live")
	expect.Contains(t, run(2, "--only", "ask,7"), `There is no task "7"`)

	var report tau.Report
	must(t, json.Unmarshal([]byte(run(0, "--live", "--only", "ask", "--customer-model", "other", "--max-turns", "1", "--json")), &report))
	expect.Equal(t, "tested other", report.Run.Model+" "+report.CustomerModel)
	expect.Contains(t, string(server.Side()[0].Body), `"model":"other"`)
	expect.Contains(t, report.Attempts[0].Reason, "had not left after turn 1")
	expect.Contains(t, strings.Join(report.Notes, " "), "not the leaderboard's score", "1 of these 1 tasks")
}

// ownQuestions are the test's, in GAIA's layout.
const ownQuestions = `{"task_id": "a", "Question": "Which fruit does the note name?", "Level": "2", "Final answer": "quince", "file_name": "a.txt"}
{"task_id": "b", "Question": "How wide is the picture?", "Level": "1", "Final answer": "64", "file_name": "b.png"}
{"task_id": "c", "Question": "Which gull is the largest?", "Level": "1", "Final answer": "black-backed", "file_name": ""}
{"task_id": "d", "Question": "What is left out?", "Level": "3", "Final answer": "this", "file_name": "absent.txt"}
`

func gaiaCopy(t *testing.T) string {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 48))))
	return disktest.Dir(t, disktest.Files{
		"GAIA/2023/validation/metadata.jsonl": ownQuestions, "GAIA/2023/validation/a.txt": "A quince.", "GAIA/2023/validation/b.png": picture.String(),
		"GAIA/2023/test/metadata.jsonl": regexp.MustCompile(`"Final answer": .*`).ReplaceAllString(ownQuestions, `"Final answer": "?"}`),
	})
}

func calling(name string, arguments map[string]any) modeltest.Turn {
	return modeltest.Calls(modeltest.Call{Name: name, Arguments: arguments})
}

func TestEvalGAIA(t *testing.T) {
	root := gaiaCopy(t)
	before := disktest.Snapshot(t, filepath.Join(root, "GAIA"))
	private := modeltest.Start(t) // stands for any server on the user's network
	server := modeltest.Start(t,
		calling("file_read", map[string]any{"path": filepath.Join(root, "GAIA/2023/validation/metadata.jsonl")}),
		calling("fetch_url", map[string]any{"url": private.URL + "/models"}),
		calling("file_read", map[string]any{"path": "a.txt"}),
		calling("file_write", map[string]any{"path": "a.txt", "content": "Spoilt."}),
		modeltest.Say("I read it.\nFINAL ANSWER: Quince."),
		modeltest.Say("FINAL ANSWER: forty-eight"),
		modeltest.Fail(http.StatusBadRequest, "cannot take: Which gull is the largest?"),
	)
	output := evaluate(t, root, server, 0, gaia.Suite, "--data", "GAIA", "--out", "report.json")
	saved, err := os.ReadFile(filepath.Join(root, "report.json"))
	must(t, err)
	expect.Contains(t, output, "FAILED b: The answer does not match.", "FAILED c: There is no answer: the model or its server failed.", "No search service")
	expect.Lacks(t, strings.ToLower(output+string(saved)), "fruit", "quince", "forty-eight", "gull", "black-backed")
	var report gaia.Report
	must(t, json.Unmarshal(saved, &report))
	expect.Equal(t, "level 2", report.Rows[1].Name)
	expect.Equal(t, []float64{0, 1}, []float64{report.Rows[0].Figures["pass@1"], report.Rows[1].Figures["pass@1"]})

	requests := server.Requests()
	expect.Contains(t, string(requests[0].Body), "Which fruit", "FINAL ANSWER:", "the user attached these")
	expect.Contains(t, string(requests[4].Body), "Keep to the workspace.", "A quince.", "Done: ")
	expect.Lacks(t, string(requests[4].Body), "black-backed", `\"object\"`)
	expect.Equal(t, 1, len(requests[5].Messages[1].Images))
	expect.Lacks(t, string(requests[5].Body), "fruit")
	expect.Equal(t, 0, len(server.Side()))
	expect.Equal(t, before, disktest.Snapshot(t, filepath.Join(root, "GAIA")))

	server.Add(modeltest.Say("FINAL ANSWER: herring"))
	expect.Contains(t, evaluate(t, root, server, 0, gaia.Suite, "--data", "GAIA", "--only", "c", "--reveal", "--json"),
		`"question":"Which gull is the largest?"`, `"model_answer":"herring"`, `"gold":"black-backed"`, "may not be passed on")
	expect.Contains(t, evaluate(t, root, server, 2, gaia.Suite), "--data")
	expect.Contains(t, evaluate(t, root, server, 2, gaia.Suite, "--data", "GAIA", "--level", "3"), "absent.txt")
	expect.Contains(t, evaluate(t, root, server, 2, gaia.Suite, "--data", "GAIA", "--level", "4"), "The levels are")
}

func TestAGAIATaskSearchesWithTheUsersServiceAndPostsNothing(t *testing.T) {
	var asked atomic.Int32
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		fmt.Fprint(w, `{"results": [{"title": "Quinces", "url": "https://orchard.example/", "content": "A hard, yellow fruit."}]}`)
	}))
	defer service.Close()
	root := gaiaCopy(t)
	must(t, os.Mkdir(filepath.Join(root, "data"), 0o700))
	_, err := config.Update(filepath.Join(root, "data"), func(s *config.Settings) error {
		s.WebSearch = protocol.WebSearch{Service: protocol.SearchSearXNG, URL: service.URL}
		return nil
	})
	must(t, err)
	server := modeltest.Start(t,
		calling("file_read", map[string]any{"path": "a.txt"}),
		calling("web_search", map[string]any{"query": "quince"}), // a word of the file's, which needs a card
		calling("fetch_url", map[string]any{"url": service.URL, "method": "POST", "body": "quince"}),
		modeltest.Say("FINAL ANSWER: quince"),
	)
	expect.Lacks(t, evaluate(t, root, server, 0, gaia.Suite, "--data", "GAIA", "--level", "2"), "FAILED", "No search service")
	expect.Contains(t, string(server.Requests()[3].Body), "A hard, yellow fruit.")
	expect.Equal(t, 1, asked.Load())
}

func TestHiddenAnswersGiveASubmissionAndNoScore(t *testing.T) {
	root := gaiaCopy(t)
	server := modeltest.Start(t, modeltest.Fail(http.StatusUnauthorized, "wrong key"), modeltest.Say("FINAL ANSWER: ?"), modeltest.Fail(http.StatusBadRequest, "no"))
	hidden := []string{gaia.Suite, "--data", "GAIA/2023/test", "--level", "1"}
	expect.Contains(t, evaluate(t, root, server, 2, hidden...), "--submission")
	hidden = append(hidden, "--submission", "answers.jsonl")
	expect.Contains(t, evaluate(t, root, server, 2, hidden...), "needs an API key") // which leaves no file in the way

	output := evaluate(t, root, server, 0, hidden...)
	expect.Contains(t, output, "there is no score")
	expect.Lacks(t, output, "pass@", "FAILED")
	expect.Contains(t, evaluate(t, root, server, 2, hidden...), "exists already")
	submission, err := os.ReadFile(filepath.Join(root, "answers.jsonl"))
	must(t, err)
	expect.Equal(t, `{"task_id":"b","model_answer":"?"}`+"\n"+`{"task_id":"c","model_answer":""}`+"\n", string(submission))
}
