package browser

import (
	"os"
	"os/exec"
	"path/filepath"
)

func programs() []string {
	return []string{"microsoft-edge", "microsoft-edge-stable", "google-chrome", "google-chrome-stable", "chromium", "chromium-browser"}
}

// UserFolders returns where the user's own browsers keep their data.
func UserFolders() []string {
	config, err := os.UserConfigDir()
	if err != nil {
		return nil
	}
	return []string{filepath.Join(config, "microsoft-edge"), filepath.Join(config, "google-chrome"), filepath.Join(config, "chromium")}
}

// HasDisplay reports whether a window can be shown.
func HasDisplay() bool { return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" }

// passPipes makes them the descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, commands, replies *os.File) {
	cmd.ExtraFiles = []*os.File{commands, replies}
}
