package pathguard

import (
	"errors"

	"golang.org/x/sys/unix"
)

// Held reports whether a program has the file at real open for writing, which is when the system grants no lease
// to read it. It cannot tell of another user's file, or on a file system without leases.
func Held(real string) bool {
	file, err := Open(real)
	if err != nil {
		return false
	}
	// Closing ends the lease.
	defer file.Close()
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN) && !onNetwork(real) // where it is also refused for want of one from the server
}
