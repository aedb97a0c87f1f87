package desktop

import (
	"encoding/xml"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"git.sr.ht/~jackmordaunt/go-toast/v2/wintoast"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/protocol"
)

func TestStartAtLogin(t *testing.T) {
	for i, key := range []*string{&runKey, &approvedKey} {
		before, own := *key, fmt.Sprint(`Software\StewardTest`, os.Getpid(), "-", i)
		*key = own
		t.Cleanup(func() {
			*key = before
			disktest.Must(t, registry.DeleteKey(registry.CURRENT_USER, own))
		})
	}
	command := []string{`C:\My 应用\Steward.exe`, "--hidden", "--home", `D:\my data\`}
	wantLogin(t, command, protocol.LoginOff)
	disktest.Must(t, StopAtLogin())

	disktest.Must(t, StartAtLogin(command))
	line, err := readValue(runKey, registry.Key.GetStringValue)
	disktest.Must(t, err)
	if words, err := windows.DecomposeCommandLine(line); err != nil || !slices.Equal(words, command) {
		t.Errorf("%s starts %q: %v", line, words, err)
	}
	wantLogin(t, command, protocol.LoginOn)
	wantLogin(t, []string{`E:\Steward.exe`, "--hidden"}, protocol.LoginOther)

	switches, _, err := registry.CreateKey(registry.CURRENT_USER, approvedKey, registry.SET_VALUE)
	disktest.Must(t, err)
	defer switches.Close()
	for first, want := range map[byte]protocol.Login{2: protocol.LoginOn, 3: protocol.LoginDisabled} {
		disktest.Must(t, switches.SetBinaryValue(appName, append([]byte{first}, make([]byte, 11)...)))
		wantLogin(t, command, want)
		disktest.Must(t, StartAtLogin(command))
		wantLogin(t, command, protocol.LoginOn)
	}
	expect.Error(t, StartAtLogin([]string{strings.Repeat("a", maxRunLength)}), "too long")
	disktest.Must(t, StopAtLogin())
	wantLogin(t, command, protocol.LoginOff)
}

func TestAHotkeyIsHeardAndGivenBack(t *testing.T) {
	h, err := ParseHotkey("Ctrl+Alt+Shift+F23")
	disktest.Must(t, err)
	pressed := make(chan bool, 9)
	release, err := h.Register(func() { pressed <- true })
	disktest.Must(t, err)
	_, err = h.Register(nil)
	expect.Error(t, err, "another program has taken Ctrl+Alt+Shift+F23")

	const down, up = 0, 2
	for _, motion := range []uintptr{down, up} {
		for _, key := range []uintptr{windows.VK_CONTROL, windows.VK_MENU, windows.VK_SHIFT, windows.VK_F23} {
			_, _, _ = user32.NewProc("keybd_event").Call(key, 0, motion, 0)
		}
	}
	<-pressed
	release()
	release, err = h.Register(nil)
	disktest.Must(t, err)
	release()
}

func TestAToastStaysText(t *testing.T) {
	const hostile = `"/><action activationType='protocol' arguments="calc:"/>]]>&`
	var got struct {
		Launch  string   `xml:"launch,attr"`
		Texts   []string `xml:"visual>binding>text"`
		Actions []struct {
			Label  string `xml:"content,attr"`
			Action string `xml:"arguments,attr"`
		} `xml:"actions>action"`
	}
	text := toast(Notification{Title: hostile, Message: hostile, Click: hostile, Buttons: []Button{{hostile, hostile}}})
	disktest.Must(t, xml.Unmarshal([]byte(text), &got))
	if got.Launch != hostile || !slices.Equal(got.Texts, []string{hostile, hostile}) ||
		len(got.Actions) != 1 || Button(got.Actions[0]) != (Button{hostile, hostile}) {
		t.Errorf("%s reads as %+v", text, got)
	}
}

// The test does as Windows does for a toast: it asks COM for the class, and calls it.
func TestAToastsActionIsHeardWithoutAToastFirst(t *testing.T) {
	acted := make(chan string)
	n := &Notifier{Act: func(action string) { acted <- action }}
	disktest.Must(t, n.Listen())
	defer n.Close()

	runtime.LockOSThread()
	disktest.Must(t, windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED))
	defer windows.CoUninitialize()
	class, err := windows.GUIDFromString(activator)
	disktest.Must(t, err)
	var callback *wintoast.INotificationActivationCallback
	result, _, _ := ole32.NewProc("CoCreateInstance").Call(uintptr(unsafe.Pointer(&class)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(wintoast.IID_INotificationActivationCallback)), uintptr(unsafe.Pointer(&callback)))
	if result != 0 {
		t.Fatalf("COM said %#x", result)
	}
	_, _, _ = syscall.SyscallN(callback.VTable.Activate, uintptr(unsafe.Pointer(callback)),
		uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(appName))), uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("done 1"))), 0, 0)
	wantNext(t, acted, "done 1")
}
