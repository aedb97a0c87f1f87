// Package child runs a program that cannot outlive Steward, and has no console.
package child

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"steward/internal/i18n"
)

// outputGrace is how long a program's descendants may hold its output open after it has exited.
const outputGrace = 500 * time.Millisecond

// Run is [exec.Cmd.Run] for a whole tree of processes. All of them are killed when the first exits,
// when ctx ends, or when Steward does, however it ends. If ctx ended the program, Run returns ctx's error.
//
// It is no sandbox: on Linux, a descendant that leaves the process group is out of reach.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	runtime.LockOSThread() // Linux takes the end of the starting thread for the parent's death
	defer runtime.UnlockOSThread()
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	detach(cmd.SysProcAttr)
	cmd.WaitDelay = outputGrace
	if err := cmd.Start(); err != nil {
		return err
	}
	killTree, err := tether(cmd.Process)
	if err != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		return i18n.Errorf("cannot keep hold of %s: %w", cmd.Path, err)
	}
	defer killTree()
	defer context.AfterFunc(ctx, killTree)()

	switch err := cmd.Wait(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return err
	}
}
