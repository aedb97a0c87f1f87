package config

import (
	"path/filepath"
	"testing"

	"steward/internal/disktest"
)

func TestHome(t *testing.T) {
	base := t.TempDir()
	t.Chdir(base)
	t.Setenv("XDG_CONFIG_HOME", base)
	t.Setenv("AppData", base)
	for value, want := range map[string]string{"": "Steward", "data": "data"} {
		t.Setenv("STEWARD_HOME", value)
		home, err := Home()
		must(t, err)
		equal(t, home, filepath.Join(base, want))
	}
}

func TestPortableFolder(t *testing.T) {
	for name, c := range map[string]struct {
		program, want string
		files         disktest.Files
	}{
		"beside the window":       {"Steward.exe", "data", disktest.Files{"data/": ""}},
		"a renamed copy":          {"Steward (1).exe", "data", disktest.Files{"data/": ""}},
		"no folder":               {"Steward.exe", "", disktest.Files{}},
		"a file of that name":     {"Steward.exe", "", disktest.Files{"data": "text"}},
		"the console build":       {"cli/steward.exe", "data", disktest.Files{"Steward.exe": "", "data/": ""}},
		"typed in capitals":       {"CLI/STEWARD.EXE", "data", disktest.Files{"Steward.exe": "", "data/": ""}},
		"it follows the window":   {"cli/steward.exe", "", disktest.Files{"Steward.exe": "", "cli/data/": ""}},
		"the console build alone": {"cli/steward.exe", "cli/data", disktest.Files{"data/": "", "cli/data/": ""}},
		"a copy in a subfolder":   {"old/Steward.exe", "", disktest.Files{"Steward.exe": "", "data/": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			root := disktest.Dir(t, c.files)
			if c.want != "" {
				c.want = filepath.Join(root, c.want)
			}
			equal(t, dataBeside(filepath.Join(root, c.program)), c.want)
		})
	}
}
