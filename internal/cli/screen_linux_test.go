package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// The keys, as a terminal sends them.
const (
	enter, tab, up, down, end = "\r", "\t", "\x1b[A", "\x1b[B", "\x1b[F"
	ctrlC, ctrlD, pageUp      = "\x03", "\x04", "\x1b[5~"
)

// A screen is a program in a pseudo-terminal, and what an emulator makes of its output.
type screen struct {
	t        *testing.T
	cmd      *exec.Cmd
	pty, tty *os.File
	// drawn receives after each output.
	drawn chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	output   []byte
}

func openScreen(t *testing.T, cmd *exec.Cmd, columns, rows int) *screen {
	s := &screen{t: t, cmd: cmd, drawn: make(chan struct{}, 1), emulator: vt.NewEmulator(columns, rows)}
	var err error
	s.pty, s.tty, err = pty.Open()
	must(t, err)
	s.resize(columns, rows)
	cmd.Env = slices.Concat([]string{"TERM=xterm-256color"}, slices.DeleteFunc(cmd.Env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"TERM", "TMUX", "COLORTERM", "NO_COLOR"}, name)
	}), []string{"GORACE=atexit_sleep_ms=0"})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.tty, s.tty, s.tty
	cmd.SysProcAttr = &unix.SysProcAttr{Setsid: true, Setctty: true}
	go func() { _, _ = io.Copy(s, s.pty) }()
	go func() { _, _ = io.Copy(s.pty, s.emulator) }() // its answers to queries
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has ended it
		s.tty.Close()
		s.pty.Close()
		s.emulator.InputPipe().(io.Closer).Close()
	})
	return s
}

func (s *screen) start() *screen {
	must(s.t, s.cmd.Start())
	return s
}

func (s *screen) Write(output []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.drawn <- struct{}{}:
	default:
	}
	s.output = append(s.output, output...)
	return s.emulator.Write(output)
}

func (s *screen) resize(columns, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(columns, rows)
	must(s.t, pty.Setsize(s.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}))
}

func (s *screen) press(keys ...string) {
	_, err := s.pty.WriteString(strings.Join(keys, ""))
	must(s.t, err)
}

// until waits for the emulator to be in a state.
func (s *screen) until(state string, holds func() bool) {
	s.t.Helper()
	hung := time.After(20 * time.Second)
	for {
		s.mu.Lock()
		held, shown := holds(), s.emulator.String()
		s.mu.Unlock()
		if held {
			return
		}
		select {
		case <-s.drawn:
		case <-hung:
			s.t.Fatalf("the screen never %s:\n%s", state, shown)
		}
	}
}

// shows waits until the screen has all the texts at once.
func (s *screen) shows(texts ...string) {
	s.t.Helper()
	s.until(fmt.Sprintf("showed %q", texts), func() bool {
		shown := s.emulator.String()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(shown, text) })
	})
}

func (s *screen) loses(text string) {
	s.t.Helper()
	s.until("lost "+text, func() bool { return !strings.Contains(s.emulator.String(), text) })
}

// styleOf returns the SGR sequence of the first cell that shows text.
func (s *screen) styleOf(text string) string {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	for y, line := range strings.Split(s.emulator.String(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return s.emulator.CellAt(s.emulator.WidthMethod().StringWidth(before), y).Style.String()
		}
	}
	s.t.Fatalf("%q is not on the screen", text)
	return ""
}

// exits waits for the program to end, and checks that it gave the terminal back as it was.
func (s *screen) exits(status int) {
	s.t.Helper()
	if _ = s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != status {
		s.t.Errorf("the program ended with %v", s.cmd.ProcessState)
	}
	s.until("was given back", func() bool { return !s.emulator.IsAltScreen() && !s.emulator.CursorHidden() })
	modes, err := unix.IoctlGetTermios(int(s.pty.Fd()), unix.TCGETS)
	if must(s.t, err); modes.Lflag&unix.ECHO == 0 || modes.Lflag&unix.ICANON == 0 {
		s.t.Error("the terminal was left raw")
	}
}
