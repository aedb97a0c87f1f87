package knowledge

import (
	"fmt"
	"io/fs"
	"syscall"
)

// stampOf has the time of the last change of status too, which no program can set back.
func stampOf(info fs.FileInfo) string {
	var changed int64
	if status, ok := info.Sys().(*syscall.Stat_t); ok {
		changed = status.Ctim.Nano()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), changed)
}
