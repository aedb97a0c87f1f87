package changeset

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The fault tests prove nothing of a call that goes around the seam.
func TestOnlyTheSeamReachesTheDisk(t *testing.T) {
	reaches := regexp.MustCompile(`"(os|syscall)"|\b(pathguard|filepath)\.\w+\(`)
	pure := regexp.MustCompile(`\.(Key|Within|Overlap|IsAbsent|Cause|CheckNewName|CheckRecordable|Owns|Dir|Base|Join|Ext|Rel|ToSlash)\(`)
	names, err := filepath.Glob("*.go")
	if len(names) == 0 {
		t.Fatal("there is no source:", err)
	}
	for _, name := range names {
		if name == "disk.go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := os.ReadFile(name)
		must(t, err)
		for _, call := range reaches.FindAllString(string(source), -1) {
			if !pure.MatchString(call) && name+call != "journal.gopathguard.Real(" { // once, for the data folder
				t.Errorf("%s has %s", name, call)
			}
		}
	}
}
