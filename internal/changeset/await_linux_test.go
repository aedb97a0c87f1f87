package changeset

import (
	"testing"

	"golang.org/x/sys/unix"
)

const wantedMark = "https://files.example/a%0D%0Ab/r.pdf"

func checkMarks(t *testing.T, folders ...string) {
	for _, folder := range folders {
		if err := unix.Setxattr(folder, "user.test", nil, 0); err != nil {
			t.Skipf("%s has no extended attributes: %v", folder, err)
		}
	}
}

func markOf(t *testing.T, path string) string {
	mark := make([]byte, 1000)
	size, err := unix.Getxattr(path, "user.xdg.origin.url", mark)
	must(t, err)
	return string(mark[:size])
}
