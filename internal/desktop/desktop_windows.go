package desktop

import (
	"context"
	"fmt"
	"html"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"git.sr.ht/~jackmordaunt/go-toast/v2/wintoast"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"steward/internal/config"
	"steward/internal/i18n"
)

// notify writes its own XML. The library's template lets text end its CDATA
// section, and its fallback pastes the result into a PowerShell script.
func notify(ctx context.Context, title, message string) error {
	if err := canNotify(ctx); err != nil {
		return err
	}
	toast := fmt.Sprintf(`<toast duration="long"><visual><binding template="ToastGeneric">`+
		`<text>%s</text><text>%s</text></binding></visual></toast>`, html.EscapeString(title), html.EscapeString(message))
	runtime.LockOSThread() // COM keeps its state by thread
	defer runtime.UnlockOSThread()
	err := wintoast.SetAppData(wintoast.AppData{AppID: appName})
	if err == nil {
		err = wintoast.Push(appName, toast)
	}
	if err != nil {
		return i18n.Errorf("the notification service refused it (%w)", err)
	}
	return nil
}

// canNotify reads the two switches in Settings, because Windows drops a toast without a word.
func canNotify(ctx context.Context) error {
	const settings = `Software\Microsoft\Windows\CurrentVersion\`
	if switchedOff(settings+"PushNotifications", "ToastEnabled") || switchedOff(settings+`Notifications\Settings\`+appName, "Enabled") {
		return i18n.New("notifications are switched off in Windows Settings")
	}
	return ctx.Err()
}

func switchedOff(path, name string) bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	value, _, err := key.GetIntegerValue(name)
	return err == nil && value == 0
}

func reveal(path string) error {
	system, err := windows.GetWindowsDirectory()
	if err != nil {
		return err
	}
	cmd := exec.Command(filepath.Join(system, "explorer.exe"))
	cmd.Env = config.Environ()
	// Explorer wants the quotes around the path alone. No file's name holds one.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `explorer.exe /select,"` + path + `"`}
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release() // its exit status is 1 even when it succeeds
}

func open(target string) error {
	config.WithdrawKey()
	name, err := windows.UTF16PtrFromString(target)
	if err == nil {
		err = windows.ShellExecute(0, nil, name, nil, nil, windows.SW_SHOWNORMAL)
	}
	if err != nil {
		return i18n.Errorf("no application could open %s (%w)", target, err)
	}
	return nil
}

var allowSetForegroundWindow = user32.NewProc("AllowSetForegroundWindow")

// yieldForeground passes on the right to come to the front, which only the process that the user just started has.
func yieldForeground() {
	const anyProcess = 0xFFFFFFFF
	_, _, _ = allowSetForegroundWindow.Call(anyProcess) // without it, the window's taskbar button flashes
}
