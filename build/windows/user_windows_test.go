//go:build installer

package windows_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// A user runs Steward with a new profile folder, and has not installed it yet.
type user struct{ profile string }

func newUser(t *testing.T) user {
	if folder := registered("InstallLocation"); folder != "" {
		t.Fatalf("Steward is installed in %s, and this test would replace it", folder)
	}
	// The installer takes this for WebView2, and so downloads nothing.
	key, existed, err := registry.CreateKey(registry.CURRENT_USER, webView2Key, registry.SET_VALUE)
	must(t, err)
	defer key.Close()
	if !existed {
		must(t, key.SetStringValue("pv", "120.0.0.0"))
		t.Cleanup(func() { must(t, registry.DeleteKey(registry.CURRENT_USER, webView2Key)) })
	}
	return user{disktest.Dir(t, nil)}
}

func (u user) data() string { return filepath.Join(u.profile, "Roaming", "Steward") }

func (u user) sample() string { return filepath.Join(u.profile, "Steward", "Sample") }

func (u user) command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = u.profile
	cmd.Env = append(os.Environ(), "USERPROFILE="+u.profile, "APPDATA="+filepath.Dir(u.data()),
		"LOCALAPPDATA="+filepath.Join(u.profile, "Local"),
		"STEWARD_HOME=", "STEWARD_WORKSPACE=", "STEWARD_SCRIPT=", "OPENAI_BASE_URL=", "OPENAI_API_KEY=", "OPENAI_MODEL=")
	return cmd
}

func (u user) run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := u.command(t, program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// startTask leaves a program waiting at a card that makes a folder among the sample files.
// The function that it returns approves the card, and waits for the task to complete.
func (u user) startTask(t *testing.T, program, folder string) (finish func()) {
	mkdir := modeltest.Call{Name: "fs_create_directory", Arguments: map[string]string{"path": folder}}
	server := modeltest.Start(t, modeltest.Calls(mkdir), modeltest.Say("Done."))
	cmd := u.command(t, program, "run", "--json", "--folder", u.sample(), "Make a folder")
	cmd.Env = append(cmd.Env, "OPENAI_BASE_URL="+server.URL, "OPENAI_MODEL=scripted")
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())

	events := json.NewDecoder(bufio.NewReader(stdout))
	var opened protocol.CardOpened
	for found := false; !found; {
		var event protocol.Event
		must(t, events.Decode(&event))
		opened, found = event.Body.(protocol.CardOpened)
	}
	return func() {
		fmt.Fprintf(stdin, `{"type":"decide","card":%q,"decision":"approve"}`+"\n", opened.Card.ID)
		for events.Decode(new(protocol.Event)) == nil {
		}
		must(t, cmd.Wait())
		if !exists(filepath.Join(u.sample(), folder)) {
			t.Errorf("%s did not make its folder", program)
		}
	}
}

// nsis runs an installer or uninstaller, which takes its last argument without quotes.
func nsis(program, args string) error {
	cmd := exec.Command(program)
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `"` + program + `" ` + args}
	return cmd.Run()
}

// uninstall runs what Windows would. That hands over to a copy of itself, whose last step it waits for.
func uninstall(t *testing.T) {
	t.Helper()
	program, args, _ := strings.Cut(strings.TrimPrefix(registered("QuietUninstallString"), `"`), `" `)
	must(t, nsis(program, args))
	for registered("InstallLocation") != "" {
		time.Sleep(50 * time.Millisecond)
	}
}

// registered returns a value of Steward's entry in the list of apps, or "".
func registered(name string) string {
	key, err := registry.OpenKey(registry.CURRENT_USER, uninstallKey, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue(name)
	return value
}

func knownFolder(t *testing.T, id *windows.KNOWNFOLDERID) string {
	path, err := windows.KnownFolderPath(id, windows.KF_FLAG_CREATE)
	must(t, err)
	return path
}

// wantResources checks a program's icon and version, and that it asks for no administrator.
func wantResources(t *testing.T, program, version string) {
	t.Helper()
	info := make([]byte, 64<<10)
	must(t, windows.GetFileVersionInfo(program, 0, uint32(len(info)), unsafe.Pointer(&info[0])))
	var fixed *windows.VS_FIXEDFILEINFO
	must(t, windows.VerQueryValue(unsafe.Pointer(&info[0]), `\`, unsafe.Pointer(&fixed), new(uint32)))
	if got := fmt.Sprintf("%d.%d.%d", fixed.FileVersionMS>>16, fixed.FileVersionMS&0xFFFF, fixed.FileVersionLS>>16); got != version {
		t.Errorf("%s has the version %s, want %s", program, got, version)
	}

	// The icon's largest image is a PNG, which a program holds as it is.
	content, icon := read(t, program), read(t, "icon.ico")
	if image := icon[strings.Index(icon, "\x89PNG"):strings.Index(icon, "IEND")]; !strings.Contains(content, image) {
		t.Errorf("%s lacks the icon", program)
	}
	if !strings.Contains(content, `requestedExecutionLevel level="asInvoker"`) {
		t.Errorf("%s does not say that it needs no administrator", program)
	}
}

// wantFiles checks the names of all the files and empty folders below a folder.
func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(maps.Keys(disktest.Read(t, folder)))); diff != "" {
		t.Fatalf("in %s:\n%s", folder, diff)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
