package desktop

import (
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"

	"steward/internal/config"
	"steward/internal/i18n"
)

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
