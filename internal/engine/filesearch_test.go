package engine

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
)

const manyIgnores = `# what a web project leaves out
node_modules/
dist/
coverage/
.cache/
.idea/
__pycache__/
/out
/vendor/**/testdata
*.log
*.tmp
*.py[cod]
*.o
*.swp
*~
.DS_Store
Thumbs.db
npm-debug.log*
!keep.log
`

// rareLines are each in a few files of [mixedTree], and in no other.
var rareLines = []string{
	"Paid to Quarnstead Holdings.", "the OVERDUE Reminder went out", "see refund-20417 and credit-88213", "ZXQ-4417-0093 was shipped",
}

// ownText returns the project's own code and prose, which is as mixed as real text is. A few of its files are in Chinese.
func ownText(b *testing.B) (text []byte) {
	for _, pattern := range []string{"../../docs/*.md", "../*/*.go", "../../frontend/src/features/*/*.tsx", "../i18n/zh-CN/*.json"} {
		names, err := filepath.Glob(pattern)
		must(b, err)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			content, err := os.ReadFile(name)
			must(b, err)
			text = append(text, content...)
		}
	}
	return text
}

// mixedTree returns a tree with one folder for every 16 files. Their sizes are log-normal, with a median of 3 kB and a
// mean of 8 kB. One in 30 is binary, one in 10 has CRLF, and one in 40 is ignored.
func mixedTree(b *testing.B, count int) string {
	root, text, random := disktest.Dir(b, files{".gitignore": manyIgnores}), ownText(b), rand.New(rand.NewPCG(1, 1))
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	word := func() string {
		return pick("report", "Notes", "index", "client", "Budget 2026", "handler", "draft", "résumé")
	}
	folders := []string{"."}
	for len(folders) < count/16 {
		if parent := pick(folders...); strings.Count(parent, "/") < 5 {
			folders = append(folders, path.Join(parent, fmt.Sprint(word(), len(folders))))
			must(b, os.Mkdir(filepath.Join(root, folders[len(folders)-1]), 0o777))
		}
	}
	for i := range count {
		size := min(int(3000*math.Exp(1.4*random.NormFloat64())), len(text)/2)
		from := random.IntN(len(text) - size)
		content, ending := bytes.ToValidUTF8(text[from:from+size], nil), pick(".md", ".txt", ".go", ".tsx", ".json", ".csv")
		switch {
		case i%1000 == 1:
			content, ending = fmt.Appendln(append(content, '\n'), rareLines[i/1000%len(rareLines)]), ".eml"
		case i%30 == 0:
			content, ending = append([]byte("\x89PNG\r\n\x1a\n\x00"), content...), ".png"
		case i%40 == 2:
			ending = ".log"
		case i%10 == 3:
			content = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
		}
		must(b, os.WriteFile(filepath.Join(root, pick(folders...), fmt.Sprint(word(), "-", i, ending)), content, 0o666))
	}
	return root
}

// BenchmarkFileSearch times a whole task that calls file_search, from submission to receipt, in turn with ripgrep.
// No case has matches enough to stop early, and both must find the same lines. Figures are medians.
func BenchmarkFileSearch(b *testing.B) {
	if _, err := exec.LookPath("rg"); err != nil {
		b.Skip("ripgrep is not installed")
	}
	work := mixedTree(b, 50_000)
	for _, c := range []struct {
		name, glob, content string
		planted             int
	}{
		{"name", "*.EML", "", 50},
		{"literal", "", "Quarnstead", 13},
		{"any case", "", "(?i)overdue reminder", 13},
		{"alternatives", "", `(refund|credit|invoice)-[0-9]{5}`, 12},
		{"classes", "", `[A-Z]{3}[_-][0-9]{4}[_-][0-9]{4}`, 12},
		{"no match", "", "the second letter to the tenants", 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			flags := []string{"--line-number", "--regexp", c.content}
			if c.glob != "" {
				flags = []string{"--files", "--iglob", c.glob}
			}
			search := scriptedTask(b, work, call("file_search", args{"path": ".", "name": c.glob, "content": c.content}))
			_, found := search()
			_, want := ripgrep(b, work, flags)
			equal(b, true, len(want) >= c.planted)
			equal(b, want, printedRows(found))

			var ours, theirs []time.Duration
			for b.Loop() {
				took, _ := search()
				ours = append(ours, took)
				took, _ = ripgrep(b, work, flags)
				theirs = append(theirs, took)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianMillis(ours), "ms")
			b.ReportMetric(medianMillis(theirs), "ms-ripgrep")
			b.ReportMetric(medianMillis(ours)/medianMillis(theirs), "of-ripgrep")
		})
	}
}

// ripgrep runs on every core and in no order, which is its quickest way.
func ripgrep(b *testing.B, folder string, flags []string) (time.Duration, []string) {
	cmd := exec.Command("rg", append([]string{"--no-config", "--hidden", "--no-require-git", "--no-ignore-global", "--path-separator=/"}, flags...)...)
	cmd.Dir = folder
	start := time.Now()
	output, err := cmd.Output()
	took := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 { // which means no match
		must(b, err)
	}
	return took, printedRows(string(output))
}

// printedRows returns the files that either search printed, with the numbers of their lines, sorted.
func printedRows(output string) (rows []string) {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "[Passed over") && !strings.HasPrefix(line, "No matches.") {
			fields := strings.Split(strings.TrimSpace(line), ":")
			rows = append(rows, strings.Join(fields[:min(len(fields), 2)], ":"))
		}
	}
	slices.Sort(rows)
	return rows
}
