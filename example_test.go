package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

// The file, the script, the commands and their output all come from the manual. There, … stands for what varies.
func TestACapabilityIsOneFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it links the program")
	}
	t.Parallel()
	const unsorted, sorted = "tea\r\nbread\r\ntea\r\nmilk\r\n", "bread\r\nmilk\r\ntea\r\n"
	blocks := fencedBlocks(t, "docs/writing-a-capability.md")
	program := buildWith(t, "internal/plugins/file_sort.go", blocks["go"])
	root := disktest.Dir(t, disktest.Files{"work/list.txt": unsorted, "work/sort.json": blocks["json"]})
	work := filepath.Join(root, "work")

	steps, lists := strings.Split(blocks["console"], "$ steward ")[1:], []string{sorted, unsorted}
	expect.Equal(t, len(lists), len(steps))
	for i, step := range steps {
		arguments, shown, _ := strings.Cut(step, "\n")
		command := exec.CommandContext(t.Context(), program, strings.Fields(arguments)...)
		command.Dir = work
		command.Env = []string{"HOME=" + root, "USERPROFILE=" + root, "DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(root, "no-bus"),
			"STEWARD_HOME=" + filepath.Join(root, "data")}
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("steward %s: %v\n%s", arguments, err, output)
		}
		if pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), "…", ".+"); !regexp.MustCompile("^" + pattern + "$").Match(output) {
			t.Errorf("steward %s printed\n%s\nand the manual shows\n%s", arguments, output, shown)
		}
		expect.Equal(t, lists[i], disktest.Read(t, work)["list.txt"])
	}
}

// fencedBlocks returns the code of a page that has one block in each language.
func fencedBlocks(t *testing.T, path string) map[string]string {
	page, err := os.ReadFile(path)
	disktest.Must(t, err)
	blocks := map[string]string{}
	for _, block := range regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		blocks[block[1]] = block[2]
	}
	return blocks
}

// buildWith builds the console program as if the source had one more file. Without cgo, it shares the cache of make console.
func buildWith(t *testing.T, path, source string) (program string) {
	folder := disktest.Dir(t, disktest.Files{"added.go": source})
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{path: filepath.Join(folder, "added.go")}})
	disktest.Must(t, err)
	disktest.Write(t, folder, disktest.Files{"overlay.json": string(overlay)})

	program = filepath.Join(folder, "steward.exe")
	arguments := []string{"build", "-overlay", filepath.Join(folder, "overlay.json"), "-ldflags", "-s -w", "-o", program}
	// Only these are compiled again, which is quicker without optimising or collecting garbage.
	for _, name := range slices.Concat([]string{"plugins"}, slices.Concat(tiers[tierOf("engine"):]...)) {
		arguments = append(arguments, "-gcflags=steward/internal/"+name+"=-N -l")
	}
	build := exec.CommandContext(t.Context(), "go", append(arguments, ".")...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOGC=off", "GOMEMLIMIT=1GiB")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}
