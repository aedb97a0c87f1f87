package local

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"steward/internal/child"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	// loadLimit leaves time to read a large model from a slow disk.
	loadLimit    = 10 * time.Minute
	pollInterval = 50 * time.Millisecond
	logBytes     = 16 << 10
)

// An Endpoint is a llama-server that is ready.
type Endpoint struct{ BaseURL, Key string }

// A process is one run of llama-server.
type process struct {
	Endpoint
	stop context.CancelCauseFunc
	// loaded is closed when the server is ready, and ended when it is gone, with the reason in err.
	loaded, ended chan struct{}
	err           error
}

// start returns at once.
func start(m Model) (*process, error) {
	program, err := Program()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, i18n.Errorf("There is no free port for llama-server: %w.", err)
	}
	origin := "http://127.0.0.1:" + port
	p := &process{
		Endpoint: Endpoint{BaseURL: origin + "/v1", Key: rand.Text()},
		loaded:   make(chan struct{}), ended: make(chan struct{}),
	}
	// One slot, so that requests take turns and each has the whole window.
	cmd := exec.Command(program, "--model", m.File, "--alias", Title(m.File), "--host", "127.0.0.1", "--port", port,
		"--jinja", "--ctx-size", strconv.Itoa(m.Window), "--parallel", "1", "--temp", m.temperature)
	// The user's own variables win over the first two, which stop a runaway reply and a cache of 8 GiB.
	// The key is here because every user of a computer can read a command line.
	cmd.Env = append([]string{"LLAMA_ARG_N_PREDICT=" + strconv.Itoa(m.Window/2), "LLAMA_ARG_CACHE_RAM=1024"}, config.Environ()...)
	cmd.Env = append(cmd.Env, "LLAMA_API_KEY="+p.Key)
	log := &tail{}
	cmd.Stdout, cmd.Stderr = log, log

	ctx, stop := context.WithCancelCause(context.Background())
	p.stop = stop
	go func() {
		err := child.Run(ctx, cmd)
		stop(explain(filepath.Base(m.File), err, strings.ReplaceAll(string(log.text), p.Key, "[key]")))
		p.err = context.Cause(ctx)
		close(p.ended)
	}()
	go p.awaitHealth(ctx, origin+"/health")
	return p, nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

func (p *process) awaitHealth(ctx context.Context, address string) {
	deadline := time.AfterFunc(loadLimit, func() {
		p.stop(i18n.New("The model did not load within ten minutes, so choose a smaller one."))
	})
	defer deadline.Stop()
	client := &http.Client{Timeout: 5 * time.Second}
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		if response, err := client.Get(address); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				close(p.loaded)
				return
			}
		}
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-logBytes, 0):]
	return len(p), nil
}

// failures are what llama-server says, in lower case, and what that means for the user.
var failures = []struct {
	signs   []string
	meaning i18n.Message
}{
	{
		[]string{"failed to allocate", "unable to allocate", "out of memory", "bad_alloc"},
		"There is not enough memory for %s. Close other programs, or choose a smaller model.",
	},
	{
		[]string{"unknown model architecture", "unknown pre-tokenizer", "error: invalid argument"},
		"This llama-server is too old for %s, so update llama.cpp.",
	},
	{[]string{"corrupted or incomplete"}, "%s is damaged or incomplete, so download it again."},
	{[]string{"couldn't bind"}, "Another program took the port that was meant for %s, so try again."},
}

// explain says why llama-server ended by itself.
func explain(model string, exit error, log string) error {
	for _, failure := range failures {
		for _, sign := range failure.signs {
			if strings.Contains(strings.ToLower(log), sign) {
				return protocol.Errorf(protocol.CodeFailed, "%s", fmt.Sprintf(failure.meaning.String(), model))
			}
		}
	}
	cause := i18n.Explain(cmp.Or(exit, i18n.New("it gave no reason")))
	for line := range strings.Lines(log) {
		if strings.Contains(strings.ToLower(line), "error") {
			cause = phrase.Clip(strings.TrimSpace(line), 200)
			break
		}
	}
	return i18n.Errorf("The llama-server for %s stopped (%s). If memory is short, choose a smaller model; otherwise update llama.cpp.", model, cause)
}
