package pathguard

import "golang.org/x/sys/unix"

// BirthOf tells a file or folder from an earlier one whose number it was given. It is 0 where the file system does not say.
func BirthOf(real string) int64 {
	var status unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, real, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &status) != nil {
		return 0
	}
	return status.Btime.Sec*1e9 + int64(status.Btime.Nsec)
}
