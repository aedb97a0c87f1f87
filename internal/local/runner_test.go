package local

import (
	"context"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/local/localtest"
)

func newRunner(t *testing.T) (*Runner, Model) {
	localtest.Install(t, "")
	m, err := Inspect(filepath.Join(disktest.Dir(t, disktest.Files{"a.gguf": tiny}), "a.gguf"), 100_000)
	must(t, err)
	r := &Runner{}
	t.Cleanup(func() { r.StopAllBut("") })
	return r, m
}

func get(at Endpoint, path string) (string, error) {
	request, _ := http.NewRequest(http.MethodGet, at.BaseURL+path, nil)
	request.Header.Set("Authorization", "Bearer "+at.Key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// visit uses a model, and returns the process that served it.
func visit(t *testing.T, r *Runner, m Model) (p *process) {
	must(t, r.Use(t.Context(), m, func(context.Context, Endpoint) error {
		p = r.servers[m].process
		return nil
	}))
	return p
}

func TestAServerIsPrivateAndKeptUntilAnotherIsNeeded(t *testing.T) {
	r, m := newRunner(t)
	first := visit(t, r, m)
	arguments, err := get(first.Endpoint, "/arguments")
	if err != nil || len(first.Key) < 26 || strings.Contains(arguments, first.Key) ||
		!strings.Contains(arguments, "--host 127.0.0.1 ") || !strings.Contains(arguments, "--ctx-size 8192 ") {
		t.Errorf("got %q and %v", arguments, err)
	}
	r.StopAllBut(m.File)
	if visit(t, r, m) != first {
		t.Error("it was started twice")
	}
	m.Window /= 2
	if second := visit(t, r, m); !first.hasEnded() || second.Key == first.Key {
		t.Error("the first server, or its key, lives on")
	}
}

func TestAServerInUseIsStoppedOnlyAfterwards(t *testing.T) {
	r, m := newRunner(t)
	p := visit(t, r, m)
	must(t, r.Use(t.Context(), m, func(_ context.Context, at Endpoint) error {
		r.StopAllBut("")
		_, err := get(at, "/arguments")
		return err
	}))
	if !p.hasEnded() {
		t.Error("it lives on")
	}
}

func TestAnIdleServerIsStoppedAndStartedAgain(t *testing.T) {
	r, m := newRunner(t)
	r.idleLimit = time.Nanosecond
	first := visit(t, r, m)
	<-first.ended
	if visit(t, r, m) == first {
		t.Error("the stopped server was used")
	}
}

func TestAServerThatDiesIsStartedAgainOnce(t *testing.T) {
	for deaths := 1; deaths <= 2; deaths++ {
		r, m := newRunner(t)
		tries := 0
		err := r.Use(t.Context(), m, func(ctx context.Context, at Endpoint) error {
			if tries++; tries > deaths {
				return nil
			}
			_, _ = get(at, "/die")
			<-ctx.Done()
			return ctx.Err()
		})
		if tries != 2 || (err == nil) != (deaths == 1) || err != nil && !strings.Contains(err.Error(), "stopped (exit status 9)") {
			t.Errorf("%d deaths: got %v after %d tries", deaths, err, tries)
		}
	}
}

func TestAFailureToStartIsExplained(t *testing.T) {
	r, m := newRunner(t)
	t.Setenv("OPENAI_API_KEY", "secret")
	for said, text := range map[string]string{
		"error: it has <$OPENAI_API_KEY>":                      "it has <>",
		"alloc_tensor_range: failed to allocate CPU buffer":    "not enough memory for a.gguf",
		"error loading model: unknown model architecture: 'x'": "update llama.cpp",
		"fine\nerror: odd key $LLAMA_API_KEY\nexiting":         "(error: odd key [key])",
	} {
		t.Setenv("LOCALTEST_FAILURE", said)
		expect.Error(t, r.Use(t.Context(), m, nil), text)
	}
	t.Setenv(programVariable, filepath.Join(t.TempDir(), "gone"))
	expect.Error(t, r.Use(t.Context(), m, nil), "Run “"+installCommand()+"”")
}
