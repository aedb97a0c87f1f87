//go:build !desktop && !dev

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"steward/protocol"
)

// window starts the build that has one, from where the installers put it.
func window() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	path := filepath.Join(filepath.Dir(self), "steward-desktop")
	if runtime.GOOS == "windows" {
		path = filepath.Join(filepath.Dir(self), "..", "Steward.exe")
	}
	if _, err := os.Stat(path); err != nil {
		return protocol.Errorf(protocol.CodeSetup, "The window, %s, is not there. See steward --help for the commands.", path)
	}
	desktop := exec.Command(path)
	desktop.Stdout, desktop.Stderr = os.Stdout, os.Stderr
	if err := desktop.Run(); desktop.ProcessState == nil {
		return err
	}
	os.Exit(desktop.ProcessState.ExitCode()) // it has said what went wrong
	return nil
}
