package main

import (
	"go/ast"
	"go/constant"
	"go/types"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A mistake in a lazy pattern would otherwise show only on the day that it is needed.
func TestLazyPatternsCompile(t *testing.T) {
	compiled := 0
	for _, p := range product(t) {
		for expression := range p.TypesInfo.Types {
			call, ok := expression.(*ast.CallExpr)
			if !ok || types.ExprString(call.Fun) != "lazy.Regexp" {
				continue
			}
			if pattern := p.TypesInfo.Types[call.Args[0]].Value; pattern != nil {
				compiled++
				if _, err := regexp.Compile(constant.StringVal(pattern)); err != nil {
					t.Errorf("%s: %v", p.Fset.Position(call.Pos()), err)
				}
			}
		}
	}
	if compiled == 0 {
		t.Error("no pattern was found")
	}
}

// Go initialises packages by their imports and then by name, so one more import could put headroom too late.
func TestStartCollectsNoGarbageAmongTheLibraries(t *testing.T) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	command.Env = append(os.Environ(), "GOGC=", "GODEBUG=inittrace=1,gctrace=1")
	trace, err := command.CombinedOutput()
	before, _, found := strings.Cut(string(trace), "init steward/internal/plugins ")
	if err != nil || !found || strings.Contains(before, "gc 1 @") {
		t.Errorf("%v:\n%s", err, trace)
	}
}
