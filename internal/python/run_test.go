package python

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/picture"
	"steward/internal/sandbox"
	"steward/internal/shell"
	"steward/protocol"
)

var must = disktest.Must

func usersPython(t testing.TB) Interpreter {
	found, err := Find(t.Context(), nil)
	if err != nil && runtime.GOOS == "windows" {
		t.Skip(err)
	}
	must(t, err)
	return found
}

// A bench is a session in the real Python, with the job that it is given next.
type bench struct {
	*testing.T
	*Session
	job Job
}

func newBench(t *testing.T, files disktest.Files) *bench {
	b := &bench{T: t, Session: &Session{}, job: Job{
		Command:     protocol.Command{Seconds: 600},
		Interpreter: usersPython(t),
		Bounds:      sandbox.Bounds{Kind: sandbox.Interpreter, Workspace: disktest.Dir(t, files), Temp: disktest.Dir(t, nil)},
	}}
	t.Cleanup(func() { b.lose("") })
	return b
}

func (b *bench) path(name string) string { return filepath.Join(b.job.Bounds.Workspace, name) }

func (b *bench) run(code string) Outcome { return b.runIn(b.Context(), code) }

func (b *bench) runIn(ctx context.Context, code string) Outcome {
	b.Helper()
	output := shell.NewOutput(shell.KeptBytes, strings.Clone, func(string, int64) {})
	b.job.Command.Text, b.job.Output = code, output
	outcome, err := b.Session.Run(ctx, b.job)
	must(b, err)
	output.Close()
	outcome.Output = output.String()
	return outcome
}

func notes(o Outcome) string { return strings.Join(o.Notes, " ") }

func TestCodeRunsAmongItsVariables(t *testing.T) {
	t.Parallel()
	b := newBench(t, disktest.Files{"json.py": "raise SystemExit('planted')", "mine.py": "def f(): return 1 / 0", "a/b": ""})
	const ok, failed = "exit status 0", "exit status 1"
	for _, step := range []struct{ code, ending, output string }{
		{"import json, os, subprocess, sys\nx = '价格'\nx", ok, "'价格'\n"},
		{"print(1, end=''); print(2, file=sys.stderr); _ = subprocess.run([sys.executable, '-c', 'print(3)'])", ok, "12\n3\n"},
		{"def f():\r\n\treturn json.dumps(None)\r\ndisplay(f(), 2)", ok, "'null'\n2\n"},
		{"# only a comment", ok, ""},
		{"os.chdir('a'); sys.stdout.close(); os.close(2); sys.exit(3)", "exit status 3", ""},
		{"print(os.path.isdir('a'), repr(sys.stdin.read()), x)", ok, "True '' 价格\n"},
		{"sys.exit('why')", failed, "why\n"},
		{"import io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nprint(1)", ok, "1\n"},
		{"import codecs\nsys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach())\nprint(2)", ok, "2\n"},
		{"print(3)", ok, "3\n"},
		{"class Old: mkdir = subtask.__globals__['MkdirWithoutMode']()\nOld().mkdir('made', 0o700)\nos.path.isdir('made')", ok, "True\n"},
	} {
		got := b.run(step.code)
		expect.Equal(t, []string{step.code, step.ending, step.output, ""}, []string{step.code, got.Ending, got.Output, notes(got)})
	}

	expect.Contains(t, b.run("x = 1\nreturn").Output, "line 2", "SyntaxError")
	expect.Equal(t, "'价格'\n", b.run("x").Output)
	expect.Contains(t, b.run("input('Name?')").Output, "EOFError: no one can type")
	trace := b.run("import mine\ntry: json.loads('{')\nexcept ValueError: mine.f()").Output
	expect.Contains(t, trace, "json.loads('{')", "JSONDecodeError", "mine.py", "ZeroDivisionError")
	expect.Equal(t, 3, strings.Count(trace, `File "`))

	disktest.Write(t, b.job.Bounds.Workspace, disktest.Files{"mine.py": "def f(): return 'mended'"})
	expect.Equal(t, "'mended'\n", b.run("import mine\nmine.f()").Output)
}

func TestWhatCodeLeavesUndoneIsFinishedOrTold(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	b.job.Subtask = func(json.RawMessage) (string, sandbox.Bounds, error) {
		return disktest.Read(t, b.job.Bounds.Workspace)["a.csv"], b.job.Bounds, nil
	}
	got := b.run(`import csv, threading
rows, raw = csv.writer(open("a.csv", "w", newline="")), open("b", "wb")
rows.writerow([1]); print(repr(subtask("Read it."))); rows.writerow([2]); raw.write(b"B")
threading.Thread(target=threading.Event().wait).start()`)
	expect.Equal(t, "'1\\r\\n'\n", got.Output)
	expect.Equal(t, disktest.Files{"a.csv": "1\r\n2\r\n", "b": "B"}, disktest.Read(t, b.job.Bounds.Workspace))
	expect.Contains(t, notes(got), "Threads of the code have not ended")
}

func TestOnlyPlainVariablesOutlastAKernel(t *testing.T) {
	t.Parallel()
	b := newBench(t, disktest.Files{"key": "1"})
	b.job.Bounds.Masked = []string{b.path("key")}
	b.run("import os\nplain = {'a': [1, 2.5, None, (b'x', {True})]}\nfancy, huge = [os], 'x' * 10**6")
	const carried = "[Variables carried over: plain]\n{'a': [1, 2.5, None, (b'x', {True})]}\n"
	for cause, end := range map[string]func(){
		"exit status 7":           func() { b.run("plain = 0\nimport os\nos._exit(7)") },
		"has the network or not":  func() { b.job.Bounds.Network = !b.job.Bounds.Network },
		"ended from outside":      func() { b.kernel.process.Kill(); <-b.kernel.exited },
		"too large or unreadable": func() { b.run("subtask.__self__.host.tell(kind='plot', png='x' * 2**24)") },
		"key files": func() { // as an editor saves one
			must(t, os.WriteFile(b.path("new"), nil, 0o600))
			must(t, os.Rename(b.path("new"), b.path("key")))
		},
	} {
		end()
		got := b.run("plain")
		expect.Equal(t, carried, got.Output)
		expect.Contains(t, notes(got), "started afresh", cause)
	}

	b.lose("")
	b.values = "Y2J1aWx0aW5zCnByaW50CihWcGxhbnRlZAp0Ui4=" // a pickle that calls print
	expect.Equal(t, true, strings.HasSuffix(b.run("1").Output, "builtins.print is no plain value\n"))
}

func TestATimeoutLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	for _, c := range []struct {
		before, code string
		seconds      int
		grace        time.Duration
		lives        bool
	}{
		{"", "while True: pass", 0, time.Hour, true},
		{"", "try: time.sleep(3600)\nexcept Exception: time.sleep(3600)", 1, time.Hour, true},
		{"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(3600)'])", "while True: pass", 0, time.Hour, false},
		{"threading.Thread(target=time.sleep, args=[3600]).start()", "while True: pass", 0, time.Hour, false},
		{"signal.signal(signal.SIGINT, signal.SIG_IGN)", "while True: pass", 0, time.Millisecond, false},
	} {
		b.run("import signal, subprocess, sys, threading, time\n" + c.before)
		k := b.kernel
		b.job.Command.Seconds, b.job.grace = c.seconds, c.grace
		expect.Contains(t, b.run(c.code).Ending, "timed out")
		b.job.Command.Seconds = 600
		expect.Equal(t, []any{c.before, c.lives, c.lives}, []any{c.before, !k.hasExited(), b.run("time").OK})
	}
}

func TestSubtasksAndAnswers(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	ctx, stop := context.WithCancel(t.Context())
	b.job.Subtask = func(arguments json.RawMessage) (string, sandbox.Bounds, error) {
		var subtask struct{ Goal string }
		must(t, json.Unmarshal(arguments, &subtask))
		expect.Equal(t, true, b.kernel.paused)
		switch after := b.job.Bounds; subtask.Goal {
		case "refuse":
			return "", after, RefusalError("no")
		case "stop":
			stop()
		case "add a key":
			after.Masked = []string{b.path(".env")}
			return "", after, nil
		}
		return strings.ToUpper(subtask.Goal), b.job.Bounds, nil
	}
	got := b.run(`from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor() as pool: print(*pool.map(subtask, "abc"))
try: subtask("refuse")
except SubtaskError as error: final_answer(error, deliverables="a.txt")
print("not reached")`)
	expect.Equal(t, []string{"A B C\n", `{"summary": "no", "deliverables": ["a.txt"], "citations": []}`}, []string{got.Output, string(got.Answer)})
	expect.Equal(t, nil, b.run("try: final_answer(1)\nfinally: 1 / 0").Answer)
	expect.Contains(t, b.run("while True: subtask('a')").Ending, fmt.Sprint("more than ", maxSubtasks))
	expect.Contains(t, b.run("subtask('add a key')").Ending, "key files")
	expect.Equal(t, true, b.runIn(ctx, "subtask('stop')\nopen('after', 'w')").Stopped)
	expect.Equal(t, disktest.Files{}, disktest.Read(t, b.job.Bounds.Workspace))
}

const drawing = `import struct, zlib
def chunk(kind, data): return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
class Picture:
    def __init__(self, width, height, claimed=None): self.width, self.height, self.claimed = width, height, claimed or height
    def _repr_png_(self):
        head = chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.claimed, 8, 0, 0, 0, 0))
        rows = chunk(b"IDAT", zlib.compress(bytes((self.width + 1) * self.height)))
        return b"\x89PNG\r\n\x1a\n" + head + chunk(b"tEXt", b"a\0planted") + rows + chunk(b"IEND", b"")
`

func TestPlotsAreDrawnAnew(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	got := b.run(drawing + "display(Picture(9000, 1, claimed=9000), Picture(5, 1, claimed=5))\nPicture(2800, 20)")
	expect.Equal(t, 1, len(got.Plots))
	expect.Equal(t, []int{picture.PlotSide, 10}, []int{got.Plots[0].Width, got.Plots[0].Height})
	expect.Equal(t, false, strings.Contains(string(got.Plots[0].Data), "planted"))
	expect.Contains(t, notes(got), "sees 1 plot", "Not shown: 2 plots")
	expect.Equal(t, maxPlots, len(b.run("display(*[Picture(1, 1)] * 50)").Plots))
}

func TestMatplotlibAndPillow(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	if !b.run("import matplotlib.pyplot as plt, PIL.Image").OK {
		t.Skip("it needs a STEWARD_PYTHON that has matplotlib")
	}
	got := b.run("plt.plot([1, 2]); plt.show(); PIL.Image.new('P', (30, 20)).show(); plt.bar([1], [2]); plt.figure(); None")
	expect.Equal(t, []any{"", 3}, []any{got.Output, len(got.Plots)})
	if width := got.Plots[0].Width; width < 1000 || width > picture.PlotSide || got.Plots[1].Width != 30 {
		t.Errorf("they are %d and %d pixels wide", width, got.Plots[1].Width)
	}
	expect.Equal(t, 0, len(b.run("1").Plots))
}

func TestSessionsAreBounded(t *testing.T) {
	t.Parallel()
	var sessions Sessions
	defer sessions.Close()
	b := newBench(t, nil)
	use := func(owner Owner, last string) Outcome {
		b.Session = sessions.Take(owner, last)
		defer sessions.Keep(b.Session, "call")
		return b.run("n = globals().get('n', 0) + 1\nn")
	}
	first, second := Owner{Conversation: "0"}, Owner{Conversation: "1"}
	for i := range maxIdle + 1 {
		use(Owner{Conversation: fmt.Sprint(i)}, "")
	}
	use(Owner{"0", "a subtask"}, "")
	expect.Equal(t, "2\n", use(second, "call").Output)
	displaced := use(first, "call")
	expect.Contains(t, displaced.Output+notes(displaced), "carried over: n]\n2\n", "needed its place")
	back := use(first, "an earlier call")
	expect.Contains(t, back.Output+notes(back), "1\n", "went back")

	k := b.kernel
	sessions.End(first)
	expect.Equal(t, true, k.hasExited())
}
