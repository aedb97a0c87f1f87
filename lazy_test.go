package main

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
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
