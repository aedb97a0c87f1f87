package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

func programs() (paths []string) {
	for _, program := range []string{`Microsoft\Edge\Application\msedge.exe`, `Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`} {
		for _, variable := range []string{"ProgramFiles(x86)", "ProgramFiles", "LocalAppData"} {
			if folder := os.Getenv(variable); folder != "" {
				paths = append(paths, filepath.Join(folder, program))
			}
		}
	}
	return paths
}

// UserFolders returns where the user's own browsers keep their data.
func UserFolders() []string {
	local, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	return []string{local + `\Microsoft\Edge\User Data`, local + `\Google\Chrome\User Data`, local + `\Chromium\User Data`}
}

// HasDisplay reports whether a window can be shown.
func HasDisplay() bool { return true }

// passPipes names their handles, which have the same numbers in the browser.
func passPipes(cmd *exec.Cmd, commands, replies *os.File) {
	in, out := syscall.Handle(commands.Fd()), syscall.Handle(replies.Fd())
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{in, out}}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in, out))
	// In compatibility mode, or if Steward runs as administrator, the browser would start itself again, without the pipes.
	cmd.Args = append(cmd.Args, "--edge-skip-compat-layer-relaunch", "--do-not-de-elevate")
}
