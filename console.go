//go:build !desktop && !dev

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"steward/internal/desktop"
	"steward/protocol"
)

// window starts the build that has one, from where the installers put it.
func window(request desktop.Request) error {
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
	program := exec.Command(path)
	if request != desktop.Show {
		program.Args = append(program.Args, "--"+string(request))
	}
	program.Stdout, program.Stderr = os.Stdout, os.Stderr
	if err := program.Run(); program.ProcessState == nil {
		return err
	}
	os.Exit(program.ProcessState.ExitCode()) // it has said what went wrong
	return nil
}
