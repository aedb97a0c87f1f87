package speech

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// install makes these programs the only ones. Each notes its arguments, environment and input, and then runs its script.
func install(t *testing.T, scripts map[string]string) (dir string, noted func(name string) string) {
	dir = t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("OPENAI_API_KEY", key)
	files := map[string]string{"sound.wav": header(integers, 16, "") + chunk("data", 0x7FFFF000, "samples!")}
	for name, script := range scripts {
		files[name] = "#!/bin/sh\nPATH=/usr/bin:/bin\ncd '" + dir + "'\n" + `echo "$@" >>"$0.args"; env >>"$0.env"; cat >>"$0.input"` + "\n" + script
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir, func(name string) string {
		content, _ := os.ReadFile(filepath.Join(dir, name)) // what never ran has noted nothing
		return string(content)
	}
}

func read(ctx context.Context, text string) error {
	return Reader{Voice: System(2).Voice, Redact: redact, Busy: func(bool) {}}.Read(ctx, text)
}

func TestProgramsGetTheTextOnlyAsInputAndNoKeys(t *testing.T) {
	_, noted := install(t, map[string]string{"espeak-ng": "cat sound.wav", "aplay": "", "spd-say": ""})
	if err := read(t.Context(), "--help $(it) is here.\n你好。"); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"espeak-ng.args":  "--stdin --stdout -b 1 -v en -s 350\n--stdin --stdout -b 1 -v cmn-latn-pinyin -s 350\n",
		"espeak-ng.input": "--help $(it) is here.你好。", "aplay.input": "samples!samples!", "spd-say.args": "",
	} {
		if noted(name) != want {
			t.Errorf("%s is %q", name, noted(name))
		}
	}
	if env := noted("espeak-ng.env") + noted("aplay.env"); !strings.Contains(env, "PATH=") || strings.Contains(env, key) {
		t.Errorf("the environment is %s", env)
	}
}

func TestStoppingEndsTheProgramAndHushesTheService(t *testing.T) {
	dir, noted := install(t, map[string]string{"setsid": "", "spd-say": `case "$*" in *--wait) echo >sounding; sleep 600;; esac`})
	sounding := filepath.Join(dir, "sounding")
	if err := syscall.Mkfifo(sounding, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		_, _ = os.ReadFile(sounding) // which waits for the program
		stop()
	}()
	if err := read(ctx, "One. Two."); err != nil || noted("spd-say.input") != "One.\n \n" {
		t.Errorf("it was told %q, %v", noted("spd-say.input"), err)
	}
	if !strings.Contains(noted("setsid.args"), "spd-say") {
		t.Error("the service was left to start among the processes that Steward ends")
	}
}

func TestWhatIsMissingOrFailsIsNamed(t *testing.T) {
	if install(t, nil); !errors.Is(read(t.Context(), "Hello."), errNoVoice) {
		t.Error("there is a voice")
	}
	if install(t, map[string]string{"espeak-ng": ""}); !errors.Is(read(t.Context(), "Hello."), errNoPlayer) {
		t.Error("there is a player")
	}
	install(t, map[string]string{"espeak-ng": "cat sound.wav", "pacat": "echo Connection refused >&2; exit 1"})
	if err := read(t.Context(), "Hello."); err == nil || !strings.HasPrefix(err.Error(), "Reading aloud failed (pacat: Connection refused)") {
		t.Errorf("got %v", err)
	}
}
