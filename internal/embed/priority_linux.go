package embed

import "golang.org/x/sys/unix"

// lowerPriority makes the calling thread give way to others. If that is refused, it only does not.
func lowerPriority() { _ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), 10) }
