package main

import (
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

// A package imports only from its own tier or a lower one.
var tiers = [][]string{
	{
		"protocol", "a2ui", "capability", "child", "config", "desktop", "document", "i18n", "pathguard", "phrase",
		"duplicate", "photo", "picture", "placement", "presence", "preview", "prototype", "quote", "recurrence", "search", "tesseract", "textedit", "words",
		"archive", "arrange", "compare", "convert", "draft", "table", "word", "workbook", "formula", "numfmt", "officelock", "wiki",
		"folderwatch", "speech", "wallclock", "microphone", "shellrule", "tokenizer", "netguard", "webpage", "browser", "act",
		"narrate", "markdown", "lazy", "headroom", "resident", "ownfile",
	},
	{"postgres", "local", "model", "sandbox", "shell", "store", "python", "javascript", "embed", "bert", "onnx", "index", "chunk", "websearch"},
	{"voice", "adapt", "mcp", "backup", "changeset", "knowledge", "inquiry", "codemap", "golang", "outline", "script", "memory", "routine", "sample", "schedule", "shelf", "skill", "snapshot", "task", "trigger"},
	{"agent", "eval", "plugins", "retail", "policy", "spend", "verify", "vision"},
	{"engine"},
	{"cli", "tui", "injection", "noting", "stage", "tau", "gaia", "jobs", "slash"},
	{"steward"},
}

// outsideTiers are for tests and code generation, and no package of the product may import them.
var outsideTiers = []string{"pgtest", "browsertest", "clocktest", "disktest", "embedtest", "expect", "indextest", "pagetest", "phototest", "localtest", "mcptest", "modeltest", "schemagen", "shoptest", "storetest", "tesseracttest"}

var rules = []struct {
	importers func(name string) bool
	banned    []string
	reason    string
}{
	{
		is("plugins"),
		[]string{"os", "io/ioutil", "path/filepath", "net", "syscall", "unsafe", "plugin", "golang.org/x/sys", "database/sql"},
		"a capability reaches the world only through its effects and handles",
	},
	{
		is("plugins"),
		internal("backup", "changeset", "config", "desktop", "local", "mcp", "memory", "model", "pathguard", "policy", "routine", "sample", "skill", "schedule", "store", "task",
			"python", "sandbox", "shelf", "shell", "snapshot", "netguard", "ownfile", "websearch", "knowledge", "index/postgres"),
		"these would give a capability a way around the pipeline",
	},
	{not("tau"), internal("tau/retail"), "the shop's tools exist only in their evaluation"},
	{is("agent"), internal("policy", "plugins", "changeset"), "the loop is given an executor, and decides nothing about safety"},
	{not("engine"), internal("policy", "plugins", "verify"), "the engine is the only wiring"},
	{is("cli", "slash", "steward"), internal("agent", "backup", "changeset", "schedule", "store", "task"), "front ends go through the engine"},
	{not("steward"), []string{"github.com/wailsapp"}, "the rest is tested with no display and no cgo"},
}

func is(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

func not(name string) func(string) bool { return func(other string) bool { return other != name } }

func internal(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, "steward/internal/"+name)
	}
	return paths
}

var load = sync.OnceValues(func() ([]*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode}, ".", "./internal/...", "./protocol/...")
})

func product(t *testing.T) []*packages.Package {
	all, err := load()
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatal("cannot load the packages:", err)
	}
	return slices.DeleteFunc(slices.Clone(all), func(p *packages.Package) bool { return is(outsideTiers...)(path.Base(p.PkgPath)) })
}

func tierOf(importPath string) int {
	return slices.IndexFunc(tiers, func(tier []string) bool { return slices.Contains(tier, path.Base(importPath)) })
}

func TestImportTiers(t *testing.T) {
	for _, p := range product(t) {
		if tierOf(p.PkgPath) < 0 {
			t.Errorf("%s has no tier", p.PkgPath)
		}
		for imported := range p.Imports {
			if tier := tierOf(imported); strings.HasPrefix(imported, "steward/") && (tier < 0 || tier > tierOf(p.PkgPath)) {
				t.Errorf("%s imports %s, which is not in its tier or below", p.PkgPath, imported)
			}
		}
	}
}

func TestForbiddenImports(t *testing.T) {
	for _, p := range product(t) {
		for _, rule := range rules {
			for imported := range p.Imports {
				matches := func(banned string) bool { return strings.HasPrefix(imported+"/", banned+"/") }
				if rule.importers(path.Base(p.PkgPath)) && slices.ContainsFunc(rule.banned, matches) {
					t.Errorf("%s imports %s, but %s", p.PkgPath, imported, rule.reason)
				}
			}
		}
	}
}

// usersOf returns the other packages that use a field or method of a type, or with no type, a function.
func usersOf(t *testing.T, pkg, typeName, name string) (users []string) {
	all := product(t)
	home := all[slices.IndexFunc(all, func(p *packages.Package) bool { return p.Name == pkg })].Types
	object := home.Scope().Lookup(name)
	if typeName != "" {
		object, _, _ = types.LookupFieldOrMethod(home.Scope().Lookup(typeName).Type(), true, home, name)
	}
	for _, p := range all {
		for _, used := range p.TypesInfo.Uses {
			if used == object && p.Types != home && !slices.Contains(users, p.Name) {
				users = append(users, p.Name)
			}
		}
	}
	return users
}

func TestOnlyPolicyRunsACapability(t *testing.T) {
	if users := usersOf(t, "capability", "Call", "Run"); !slices.Equal(users, []string{"policy"}) {
		t.Errorf("Run is used by %v", users)
	}
	if users := usersOf(t, "shell", "", "RunWithin"); !slices.Equal(users, []string{"policy"}) {
		t.Errorf("commands are run by %v", users)
	}
	if users := usersOf(t, "shell", "", "Run"); users != nil {
		t.Errorf("commands are run with no confinement by %v", users)
	}
	if users := usersOf(t, "browser", "", "New"); !slices.Equal(users, []string{"engine"}) {
		t.Errorf("browsers are started by %v", users)
	}
	if users := usersOf(t, "changeset", "Journal", "Apply"); !slices.Equal(users, []string{"policy"}) {
		t.Errorf("Apply is used by %v", users)
	}
}

func TestOnlyChangeSetsChangeFiles(t *testing.T) {
	for _, name := range []string{"Create", "Mkdir", "CopyLink", "Chmod", "SetModTime", "Inherit", "InheritZone", "Rename", "Remove", "RemoveEmpty"} {
		if users := usersOf(t, "pathguard", "", name); !slices.Equal(users, []string{"changeset"}) {
			t.Errorf("pathguard.%s is used by %v", name, users)
		}
	}
}
