package changeset

import (
	"os"
	"testing"
)

const wantedMark = "[ZoneTransfer]\r\nZoneId=3\r\nHostUrl=https://files.example/a%0D%0Ab/r.pdf\r\n"

func checkMarks(t *testing.T, folders ...string) {
	for _, folder := range folders {
		if err := os.WriteFile(folder+":test", nil, 0o666); err != nil {
			t.Skipf("%s has no named streams: %v", folder, err)
		}
	}
}

func markOf(t *testing.T, path string) string {
	mark, err := os.ReadFile(path + ":Zone.Identifier")
	must(t, err)
	return string(mark)
}
