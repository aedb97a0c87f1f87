package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"steward/internal/cli"
)

// foreignFlags belong to other programs, and the manual names them without their command.
var foreignFlags = []string{"--bind-fd", "--context", "--jinja", "--language", "--no-hardlinks"}

// privateVariables pass between Steward and what it starts. No user sets them.
var privateVariables = []string{"STEWARD_COMMAND", "STEWARD_FOLDER_NOTE", "STEWARD_OFFER"}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z][\w-]*) +[A-Z]`)
	listedFlag    = regexp.MustCompile(`(?m)^  (?:-\w,|   ) (--[\w-]+)`)
	longFlag      = regexp.MustCompile(`\B--[a-z][a-z-]*[a-z]\b`)
	// An invocation ends at a pipe, a quotation, a comment or the next column.
	invocation = regexp.MustCompile(`(?:^|[ (]|bin/)(steward(?: [^ "'#)|<>;&][^ )]*)*)(?:$|[ )])`)
)

// commandTree has the flags of each command, as --help gives them.
type commandTree map[string][]string

func readCommandTree(t *testing.T) commandTree {
	t.Setenv("STEWARD_HOME", t.TempDir())
	tree := commandTree{}
	for queue := []string{"steward"}; len(queue) > 0; queue = queue[1:] {
		_, usage, _ := strings.Cut(helpOf(t, queue[0]), "Usage:\n")
		tree[queue[0]] = nil
		for _, flag := range listedFlag.FindAllStringSubmatch(usage, -1) {
			tree[queue[0]] = append(tree[queue[0]], flag[1])
		}
		_, below, _ := strings.Cut(usage, "Commands:\n")
		for _, command := range listedCommand.FindAllStringSubmatch(below, -1) {
			queue = append(queue, queue[0]+" "+command[1])
		}
	}
	if !slices.Contains(tree["steward vault restore"], "--json") {
		t.Fatal("the help was not understood:", tree)
	}
	return tree
}

func helpOf(t *testing.T, command string) string {
	output, err := os.Create(filepath.Join(t.TempDir(), "help"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = output
	status := cli.Start(append(strings.Fields(command)[1:], "--help"), nil)
	help, err := os.ReadFile(output.Name())
	if err != nil || status != 0 {
		t.Fatal(command, status, err)
	}
	return string(help)
}

// resolve returns the commands that an invocation names. "steward mcp on|off" names two.
func (tree commandTree) resolve(words []string) []string {
	last := words[0]
	if len(words) == 1 || !slices.ContainsFunc(slices.Collect(maps.Keys(tree)), func(c string) bool { return strings.HasPrefix(c, last+" ") }) {
		return []string{last}
	}
	next := strings.Trim(words[1], "[]")
	if next == "" || next[0] < 'a' || next[0] > 'z' {
		return []string{last}
	}
	var commands []string
	if next != words[1] {
		commands = append(commands, last)
	}
	for name := range strings.SplitSeq(next, "|") {
		commands = append(commands, tree.resolve(append([]string{last + " " + name}, words[2:]...))...)
	}
	return commands
}

// invocations gives the flags that a page uses with each command.
func (tree commandTree) invocations(p page) map[string][]string {
	used := map[string][]string{}
	for _, code := range p.code() {
		for _, found := range invocation.FindAllStringSubmatch(code, -1) {
			own, _, _ := strings.Cut(found[1], " -- ")
			for _, command := range tree.resolve(strings.Fields(own)) {
				used[command] = append(used[command], longFlag.FindAllString(own, -1)...)
			}
		}
	}
	return used
}

func TestManualNamesRealCommandsAndFlags(t *testing.T) {
	tree := readCommandTree(t)
	known := slices.Concat(append(slices.Collect(maps.Values(tree)), foreignFlags)...)
	for _, p := range readManual(t) {
		for command, used := range tree.invocations(p) {
			flags, exists := tree[command]
			if !exists {
				t.Errorf("%s names %s, which is no command", p.name, command)
			} else if unknown := without(slices.Compact(slices.Sorted(slices.Values(used))), flags); len(unknown) > 0 {
				t.Errorf("%s gives %s the flags %v, which it lacks", p.name, command, unknown)
			}
		}
		for _, span := range p.spans {
			if flag := longFlag.FindString(span); flag != "" && strings.HasPrefix(span, flag) && !slices.Contains(known, flag) {
				t.Errorf("%s names %s, which no command has", p.name, flag)
			}
		}
	}
}

// A flag counts as documented on any page that names its command.
func TestManualHasEveryCommandAndFlag(t *testing.T) {
	tree := readCommandTree(t)
	documented := map[string][]string{}
	for _, p := range readManual(t) {
		flags := longFlag.FindAllString(strings.Join(p.code(), "\n"), -1)
		for command := range tree.invocations(p) {
			documented[command] = slices.Concat(documented[command], flags, []string{"--help"})
		}
	}
	for _, command := range slices.Sorted(maps.Keys(tree)) {
		if documented[command] == nil {
			t.Errorf("no page names `%s`", command)
		} else if missing := without(tree[command], documented[command]); len(missing) > 0 {
			t.Errorf("no page that names `%s` has its flags %v", command, missing)
		}
	}
}

// readSource returns the product's Go code, and the tests and scripts around it.
func readSource(t *testing.T) (product, rest string) {
	var products, others strings.Builder
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "node_modules", "dist"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains([]string{".go", ".sh", ".ts", ".py"}, filepath.Ext(name)) && name != "Makefile" {
			return err
		}
		text, err := os.ReadFile(name)
		if filepath.Ext(name) == ".go" && !strings.HasPrefix(name, "build") && !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(filepath.Dir(name), "test") {
			products.Write(text)
		} else {
			others.Write(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return products.String(), others.String()
}

func TestManualAgreesWithTheSource(t *testing.T) {
	var (
		variable = regexp.MustCompile(`STEWARD_[A-Z_]*[A-Z]`)
		testName = regexp.MustCompile(`\b(?:Test|Benchmark|Fuzz)[A-Z]\w+`)
		target   = regexp.MustCompile(`(?:^|\$ |=\S+ )make ([a-z][\w-]*)`)
		file     = regexp.MustCompile(`(?:^| )(?:\./)?((?:internal|frontend/(?:src|e2e)|protocol|build|\.ci|\.github)/[\w./-]*\w)(?:$| )`)
		notThere = regexp.MustCompile(`^build/(bin|tools)\b|TAG|TOPIC`)
	)
	product, rest := readSource(t)
	source := product + rest
	var documented []string
	for _, p := range readManual(t) {
		check := func(name string, exists bool) {
			if !exists {
				t.Errorf("%s names %s, which the project lacks", p.name, name)
			}
		}
		for _, code := range p.code() {
			for _, name := range variable.FindAllString(code, -1) {
				documented = append(documented, name)
				check(name, strings.Contains(source, name))
			}
			for _, name := range testName.FindAllString(code, -1) {
				check(name, strings.Contains(rest, "func "+name))
			}
			for _, found := range target.FindAllStringSubmatch(code, -1) {
				check("make "+found[1], strings.Contains(rest, "\n"+found[1]+":"))
			}
			for _, found := range file.FindAllStringSubmatch(code, -1) {
				_, err := os.Stat(found[1])
				check(found[1], err == nil || notThere.MatchString(found[1]))
			}
		}
	}
	variables := slices.Compact(slices.Sorted(slices.Values(variable.FindAllString(product, -1))))
	if missing := without(variables, slices.Concat(documented, privateVariables)); len(missing) > 0 {
		t.Errorf("no page names %v", missing)
	}
	for _, name := range regexp.MustCompile(`docs/[a-z-]+\.md`).FindAllString(product, -1) {
		if _, err := os.Stat(name); err != nil {
			t.Errorf("the source refers to %s, which is not there", name)
		}
	}
}
