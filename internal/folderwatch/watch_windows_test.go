package folderwatch

import "testing"

func TestTheWatchIsAboveAllThatMayBeRenamed(t *testing.T) {
	for folder, want := range map[string]string{
		`C:\Users\me\Documents\Tax\2029`: `C:\Users\me\Documents`,
		`c:\users\ME\Desktop`:            `c:\users\ME\Desktop`,
		`C:\Users\me`:                    `C:\Users\me`,
		`D:\Work\Clients`:                `D:\Work`,
		`D:\`:                            `D:\`,
	} {
		if got := topmost(folder, `C:\Users\me`); got != want {
			t.Errorf("%s is watched from %s, want %s", folder, got, want)
		}
	}
}
