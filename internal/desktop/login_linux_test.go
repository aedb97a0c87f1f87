package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/protocol"
)

func TestStartAtLogin(t *testing.T) {
	config := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	path := filepath.Join(config, "autostart", "steward.desktop")
	command := []string{"/my apps/steward-desktop", "--hidden", "--home", "/100% \"$a\" `b`\\c\nHidden=true"}
	wantLogin(t, command, protocol.LoginOff)
	disktest.Must(t, StopAtLogin())

	disktest.Must(t, StartAtLogin(command))
	written, err := os.ReadFile(path)
	disktest.Must(t, err)
	want := `Exec="/my apps/steward-desktop" --hidden --home "/100%% \\"\\$a\\" \\` + "`b\\\\`" + `\\\\c\nHidden=true"` + "\n"
	if !strings.HasSuffix(string(written), "TryExec=/my apps/steward-desktop\n"+want) {
		t.Errorf("got %s, want %s", written, want)
	}
	wantLogin(t, command, protocol.LoginOn)
	wantLogin(t, nil, protocol.LoginOn)
	wantLogin(t, []string{"/opt/steward-desktop", "--hidden"}, protocol.LoginOther)

	for added, want := range map[string]protocol.Login{
		"Hidden = true\r\n": protocol.LoginDisabled, "X-GNOME-Autostart-enabled=false": protocol.LoginDisabled,
		"#Hidden=true\n": protocol.LoginOn, "Hidden=false\n": protocol.LoginOn, "[Desktop Action a]\nHidden=true\n": protocol.LoginOn,
	} {
		disktest.Must(t, os.WriteFile(path, []byte("\ufeff"+string(written)+added), 0o600))
		wantLogin(t, command, want)
		disktest.Must(t, StartAtLogin(command))
		wantLogin(t, command, protocol.LoginOn)
	}
	disktest.Must(t, StopAtLogin())
	wantLogin(t, command, protocol.LoginOff)
}
