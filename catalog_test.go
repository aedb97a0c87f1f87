package main

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const i18nPath = "steward/internal/i18n"

func TestCatalogsMatchTheSource(t *testing.T) {
	sentences := sentencesInSource(t)
	names, _ := filepath.Glob("internal/i18n/*/*.json")
	var folders []string
	for _, name := range names {
		folders = append(folders, filepath.Dir(name))
	}
	if len(folders) == 0 {
		t.Fatal("there is no catalog")
	}
	for _, folder := range slices.Compact(folders) {
		catalog := readCatalog(t, folder)
		for _, english := range slices.Sorted(maps.Keys(sentences)) {
			found := sentences[english]
			translation, ok := catalog[english]
			switch {
			case !ok && strings.TrimSpace(verb.ReplaceAllString(english, "")) == "":
			case translation == "":
				t.Errorf("%s: %s lacks %q", found.at, folder, english)
			case found.isFormat && !maps.Equal(verbsOf(english), verbsOf(translation)):
				t.Errorf("%s: the placeholders of %q are not those of %q", folder, translation, english)
			}
		}
		for english := range catalog {
			if _, used := sentences[english]; !used {
				t.Errorf("%s has %q, which the source does not", folder, english)
			}
		}
	}
}

// A package's variables are set before the language is.
func TestNothingIsTranslatedTooEarly(t *testing.T) {
	atOnce := []string{i18nPath + ".Text", i18nPath + ".Sprintf", "steward/internal/task.End"}
	for _, p := range product(t) {
		for _, variable := range p.TypesInfo.InitOrder {
			ast.Inspect(variable.Rhs, func(node ast.Node) bool {
				name, _ := node.(*ast.Ident)
				if function, ok := p.TypesInfo.Uses[name].(*types.Func); ok && slices.Contains(atOnce, function.FullName()) {
					t.Errorf("%s: this would be English in every language", p.Fset.Position(node.Pos()))
				}
				_, later := node.(*ast.FuncLit)
				return !later
			})
		}
	}
}

func readCatalog(t *testing.T, folder string) map[string]string {
	all := map[string]string{}
	names, _ := filepath.Glob(filepath.Join(folder, "*.json"))
	for _, name := range names {
		var entries map[string]string
		text, err := os.ReadFile(name)
		if err := errors.Join(err, json.Unmarshal(text, &entries)); err != nil {
			t.Fatal(name, err)
		}
		for english, translation := range entries {
			if other, ok := all[english]; ok && other != translation {
				t.Errorf("%s gives %q as %q, and another file as %q", name, english, translation, other)
			}
			all[english] = translation
		}
	}
	return all
}

// verb captures an index and a star for the precision, a precision in digits, an index, and the letter.
var verb = regexp.MustCompile(`%[-+# 0]*\d*(?:\.(?:\[(\d+)\])?(\*)|(\.\d+))?(?:\[(\d+)\])?([a-zA-Z%]?)`)

// verbsOf says how a format prints each of its arguments, by their numbers.
func verbsOf(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	take := func(index, how string) {
		if n, err := strconv.Atoi(index); err == nil {
			next = n
		}
		verbs[next] = how
		next++
	}
	for _, parts := range verb.FindAllStringSubmatch(format, -1) {
		if parts[2] != "" {
			take(parts[1], "*")
		}
		if parts[5] != "%" {
			take(parts[4], parts[3]+parts[5])
		}
	}
	return verbs
}

type sentence struct {
	at       token.Position
	isFormat bool
}

// sentencesInSource finds each constant of the type Message, and each format that reaches a catalog.
func sentencesInSource(t *testing.T) map[string]sentence {
	positions, files, info := checkEveryBuild(t)
	found := map[string]sentence{}
	for expression, value := range info.Types {
		if value.Value != nil && types.Unalias(value.Type).String() == i18nPath+".Message" {
			found[constant.StringVal(value.Value)] = sentence{at: positions.Position(expression.Pos())}
		}
	}
	// formats has the position of the format among a function's arguments. One that hands on its own is added.
	formats := map[string]int{"(" + i18nPath + ".Language).Sprintf": 0, "steward/internal/phrase.Count": 1}
	for known := 0; known < len(formats); {
		known = len(formats)
		eachCall(files, info, func(caller, callee *types.Func, call *ast.CallExpr) {
			at, translates := formats[callee.FullName()]
			if !translates {
				return
			}
			format := call.Args[at]
			name, _ := format.(*ast.Ident)
			if value := info.Types[format].Value; value != nil {
				found[constant.StringVal(value)] = sentence{positions.Position(format.Pos()), true}
			} else if own := parameterIndex(caller, info.Uses[name]); own >= 0 {
				formats[caller.FullName()] = own
			} else if caller == nil || caller.Pkg().Path() != i18nPath {
				t.Fatalf("%s: a format that is not a constant cannot be translated", positions.Position(format.Pos()))
			}
		})
	}
	return found
}

func parameterIndex(function *types.Func, object types.Object) int {
	if function == nil {
		return -1
	}
	return slices.IndexFunc(slices.Collect(function.Signature().Params().Variables()), func(p *types.Var) bool { return p == object })
}

// eachCall visits the calls of functions and methods. Outside any function, caller is nil.
func eachCall(files []*ast.File, info *types.Info, visit func(caller, callee *types.Func, call *ast.CallExpr)) {
	for _, file := range files {
		for _, declaration := range file.Decls {
			var caller *types.Func
			if function, ok := declaration.(*ast.FuncDecl); ok {
				caller, _ = info.Defs[function.Name].(*types.Func)
			}
			for node := range ast.Preorder(declaration) {
				call, ok := node.(*ast.CallExpr)
				if !ok {
					continue
				}
				name, _ := call.Fun.(*ast.Ident)
				if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
					name = selector.Sel
				}
				if callee, ok := info.Uses[name].(*types.Func); ok {
					visit(caller, callee, call)
				}
			}
		}
	}
}

type loadedPackages map[string]*types.Package

func (l loadedPackages) Import(path string) (*types.Package, error) {
	if l[path] == nil {
		return nil, errors.New("it is in another build")
	}
	return l[path], nil
}

// checkEveryBuild gives types to the files of all systems and tags at once. What
// they then declare twice, or import from beyond this build, has no bearing on their text.
func checkEveryBuild(t *testing.T) (*token.FileSet, []*ast.File, *types.Info) {
	loaded := loadedPackages{}
	for _, p := range product(t) {
		for _, each := range append(p.Types.Imports(), p.Types) {
			loaded[each.Path()] = each
		}
	}
	positions, config := token.NewFileSet(), types.Config{Importer: loaded, Error: func(error) {}}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	var all []*ast.File
	for _, p := range product(t) {
		var files []*ast.File
		for _, name := range slices.Concat(p.GoFiles, p.IgnoredFiles) {
			if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		_, _ = config.Check(p.PkgPath, positions, files, info)
		all = append(all, files...)
	}
	return positions, all, info
}
