package python

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

// program writes a shell script called python3, and returns its folder.
func program(t *testing.T, folder, script string) string {
	must(t, os.MkdirAll(folder, 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "python3"), []byte("#!/bin/sh\n"+script), 0o700))
	return folder
}

func TestFindRunsNothingThatATaskCouldHaveChanged(t *testing.T) {
	python, work, other := usersPython(t), disktest.Dir(t, nil), disktest.Dir(t, nil)
	planted := program(t, filepath.Join(work, "bin"), "echo > "+work+"/ran")
	disktest.Symlink(t, "python3", filepath.Join(planted, "python"))
	disktest.Symlink(t, filepath.Join(planted, "python3"), filepath.Join(other, "python3"))
	disktest.Symlink(t, planted, filepath.Join(other, "linked"))
	shim := program(t, filepath.Join(other, "shims"), fmt.Sprintf("python 2>/dev/null\nexec %s \"$@\"", python.Path))
	t.Chdir(work)
	t.Setenv(choice, "")
	t.Setenv("VIRTUAL_ENV", work)

	t.Setenv("PATH", strings.Join([]string{"bin", planted, other, filepath.Join(other, "linked")}, ":"))
	_, err := Find(t.Context(), []string{work})
	expect.Contains(t, fmt.Sprint(err), "where a task could change it")

	t.Setenv("PATH", os.Getenv("PATH")+":"+shim)
	found, err := Find(t.Context(), []string{work})
	must(t, err)
	expect.Equal(t, python, found)
	_, err = os.Stat(filepath.Join(work, "ran"))
	expect.Equal(t, true, os.IsNotExist(err))

	expect.Equal(t, Interpreter{Path: filepath.Join(planted, "python"), Folders: python.Folders}, found.InProject(work, []string{work}))
}

func TestFindSaysWhyThereIsNone(t *testing.T) {
	t.Setenv("VIRTUAL_ENV", "")
	for _, c := range []struct{ chosen, script, want string }{
		{"", "", "Python is not installed. To install it, run"},
		{"off", "", "switched off"},
		{"/no/python", "", "not found at /no/python"},
		{"", "exit 3", "does not start (exit status 3)"},
		{"", "echo hello", "it is no Python"},
		{"", `echo '{"path": "/bin/sh", "version": "3.6.1"}'`, "version 3.6.1, and 3.8 or later is needed"},
	} {
		folder := t.TempDir()
		if c.script != "" {
			program(t, folder, c.script)
		}
		t.Setenv("PATH", folder)
		t.Setenv(choice, c.chosen)
		_, err := Find(t.Context(), nil)
		expect.Contains(t, fmt.Sprint(err), c.want)
	}
}

func TestCheckOnlyCompiles(t *testing.T) {
	python, work := usersPython(t), disktest.Dir(t, disktest.Files{"json.py": "print('{}'); raise SystemExit"})
	t.Chdir(work)
	t.Setenv("PYTHONPATH", work)
	for text, from := range map[string]string{
		"# coding: gbk\nopen('" + work + "/ran', 'w')\n'\\d'": "",
		"a = '价格'\nreturn a\n":                                "return a\n",
		"a = ('价格']\n":                                        "]\n",
	} {
		at, fault := python.Check(t.Context(), []string{work}, text)
		if fault == "" {
			at = len(text)
		}
		expect.Equal(t, from, text[at:])
	}
	expect.Equal(t, 1, len(disktest.Read(t, work)))
}
