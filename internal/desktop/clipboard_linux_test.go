package desktop

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"
)

func ownDisplay(t *testing.T) {
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "64x64x8")
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

func TestClipboard(t *testing.T) {
	ownDisplay(t)
	var clipboard Clipboard
	if text, err := clipboard.Read(t.Context()); text != "" || err != nil {
		t.Errorf("read %q, %v from an empty clipboard", text, err)
	}
	const want = "-o 茶 🍵 $(two)\n"
	if err := clipboard.Write(t.Context(), want); err != nil {
		t.Fatal(err)
	}
	var text string
	for tries := 0; text == "" && tries < 1000; tries++ { // xclip returns before the display has heard of it
		text, _ = clipboard.Read(t.Context())
	}
	if text != want {
		t.Errorf("read %q, want %q", text, want)
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := clipboard.Read(t.Context()); err == nil || !strings.Contains(err.Error(), "needs xclip") {
		t.Errorf("without xclip: %v", err)
	}
	t.Setenv("DISPLAY", "")
	if err := clipboard.Write(t.Context(), want); err == nil || !strings.Contains(err.Error(), "no display") {
		t.Errorf("without a display: %v", err)
	}
}
