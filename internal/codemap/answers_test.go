package codemap

import (
	"strings"
	"testing"

	"steward/internal/codemap/outline"
	"steward/internal/expect"
)

const shop = `
-- go.mod --
module shop
-- tax/tax.go --
package tax

// Rate is in percent.
func Rate() int {
	return 20
}

type Table struct{ Rate int }

func Rated() {}
-- cart/cart.go --
package cart
import "shop/tax"
func Total() int { return tax.Rate() }
func Print() { Total(); Print() }
-- cart/cart_test.go --
package cart
func helper() { Print() }
func TestPrint() { helper() }
func TestNothing() {}
-- main.go --
package main
import ("shop/cart"; "example.test/flags")
func main() { flags.Parse(); cart.Print() }
`

func TestFindRanksAndNarrows(t *testing.T) {
	p := newProject(t, shop)
	expect.Equal(t, `3 declarations:
work/tax/tax.go:4 function Rate: func Rate() int
work/tax/tax.go:8 field Table.Rate: Rate int
work/tax/tax.go:10 function Rated: func Rated()`, text(p.ask(Find, Question{Folder: "work/", Name: "rate"})))
	expect.Equal(t, 1, len(p.ask(Find, Question{Name: "Rate", Kind: outline.Field}).Rows))
	for _, file := range []string{"tax", "tax/", "tax.go", `tax\tax.go`, "./tax/tax.go", "work/tax/tax.go", "/project/tax/tax.go", "Tax.go"} {
		expect.Equal(t, "4 declarations:", p.ask(Find, Question{Folder: "work", File: file}).Head)
	}
}

func TestAmbiguityAndMisses(t *testing.T) {
	p := newProject(t, shop)
	for q, want := range map[Question]string{
		{Name: "Rate"}:                       "is ambiguous. Call again with the path:line of one of these as file:\ntax/tax.go:4 function Rate: func Rate() int\ntax/tax.go:8",
		{Name: "Rate", File: "tax/tax.go:8"}: "tax/tax.go:8-8 field Table.Rate",
		{Name: "(*Table).Rate"}:              "tax/tax.go:8-8 field Table.Rate",
		{Name: "tax.Rate()"}:                 "tax/tax.go:3-6 function Rate\n// Rate is in percent.\nfunc Rate() int {\n\treturn 20\n}",
		{Name: "Rate", File: "tax.go"}:       "tax/tax.go:3-6 function Rate",
		{File: "tax/tax.go:5"}:               "tax/tax.go:3-6 function Rate",
		{Name: "Totl"}:                       "No declaration fits \"Totl\". The nearest are:\ncart/cart.go:3 function Total",
		{Name: "Total", File: "tax"}:         "No declaration in tax fits \"Total\". The nearest are:\ncart/cart.go:3",
		{Name: "Total", File: "none.go"}:     `No mapped file fits "none.go"`,
		{File: "none.go"}:                    `No mapped file fits "none.go"`,
		{Name: "example.test/shop/tax.Rate"}: "The nearest are:\ntax/tax.go:4 function Rate: func Rate() int\ntax/tax.go:8 field Table.Rate: Rate int\nOnly the project's own",
		{}:                                   "Give a name",
	} {
		answer := p.ask(Read, q)
		has(t, text(answer), want)
	}
	answer := p.ask(Read, Question{Name: "Zebra"})
	expect.Equal(t, Answer{Head: `No declaration fits "Zebra".`, Undecided: true}, answer)
	expect.Equal(t, "There is no declaration in tax/tax.go:1.", text(p.ask(Read, Question{File: "tax/tax.go:1"})))
	has(t, text(p.ask(Find, Question{Name: "Table", Kind: outline.Class})), "No class fits \"Table\". The nearest are:\ntax/tax.go:8 type Table")
}

func TestANameMeansTheCodeThatRuns(t *testing.T) {
	p := newProject(t, `
-- base.py --
class Base:
    def __init_subclass__(cls): cls.draw = wrap(cls.draw)
    def draw(self): pass
-- base.pyi --
class Base:
    def draw(self) -> None: ...
def native() -> int: ...
-- heir.py --
from base import Base
class Middle(Base): pass
class Heir(Middle): pass
-- lib.js --
export function pad() {}
-- lib.d.ts --
export function pad(): void
`)
	for q, want := range map[Question]string{
		{Name: "Base"}:                   "base.py:1-3 class Base",
		{Name: "draw"}:                   "base.py:3-3 method Base.draw",
		{Name: "Heir.draw"}:              "base.py:3-3 method Base.draw\n    def draw(self): pass\nHeir inherits it from Base.",
		{Name: "draw", File: "base.pyi"}: "base.pyi:2-2",
		{Name: "native"}:                 "base.pyi:3-3",
		{Name: "pad"}:                    "lib.js:1-1",
	} {
		has(t, text(p.ask(Read, q)), want)
	}
}

func TestAnAnswerIsCutToItsRows(t *testing.T) {
	p := newProject(t, "")
	p.write("a.go", "package a\n"+strings.Repeat("var a int\n", mostRows+2))
	for offset, want := range map[int]int{0: mostRows, mostRows: 2, 2 * mostRows: 0} {
		expect.Equal(t, want, len(p.ask(Find, Question{Offset: offset}).Rows))
	}
	p.write("a.go", "package a\nconst one = 1\n"+strings.Repeat("var _ = one\n", mostRows+2))
	expect.Equal(t, "Used by (1002 rows):", p.ask(Trace, Question{Name: "one"}).Rows[0])
}

func TestReadTakesInCommentsDecoratorsAndOverloads(t *testing.T) {
	for _, c := range []struct{ file, before, definition, after string }{
		{"a.py", "a = 1\n", "# Seconds.\nit = (\n  1)", "\nb = 2"},
		{"a.py", "class A:\n", "  @cache\n  def it(self):\n    return '''\nclass B:\n'''", "\n\n  # Next.\n  b = 2"},
		{"a.ts", "enum E {\n", "  // First.\n  it,", "\n  other }"},
		{"a.ts", "f()\n", "/** Twice. */\nexport function it(a: string): void;\nexport function it(a) {\n}", "\nf()"},
		{"a.go", "package a\nconst (\n", "\t// it is first.\n\tit = iota", "\n\tother\n)"},
	} {
		p := newProject(t, "")
		p.write(c.file, c.before+c.definition+c.after)
		read := p.ask(Read, Question{Name: "it"})
		expect.Equal(t, c.definition, strings.Join(read.Rows, "\n"))
	}
}

func TestTraceOpensEachSymbolOnce(t *testing.T) {
	expect.Equal(t, `cart/cart.go:3 function Total: func Total() int
Used by:
cart/cart.go:4 called by function Print: func Print() { Total(); Print() }
  cart/cart.go:4 called by function Print: func Print() { Total(); Print() }
  main.go:3 called by function main: func main() { flags.Parse(); cart.Print() }
  cart/cart_test.go:2 called by function helper: func helper() { Print() }
    cart/cart_test.go:3 called by test TestPrint: func TestPrint() { helper() }
Uses:
tax/tax.go:4 function Rate, called on line 3`, newProject(t, shop).trace("Total", "", 6))
}

func TestTraceAndBlastOfAClass(t *testing.T) {
	p := newProject(t, `
-- src/a.test.ts --
import { Box } from "~/box";
test("opens, and shuts", () => new Box());
-- src/box.ts --
export class Box { size = 1; open() { return pad(this.size) } }
function pad(n) {}
export function spare() {}
-- src/in/use.ts --
import { Box } from "@/box";
import { Box as Same } from "src/box";
let box: Box, same: Same;
`)
	expect.Equal(t, `src/box.ts:1 class Box: export class Box { size = 1; open() { return pad(this.size) } }
Used by:
src/in/use.ts:3 used by variable box: let box: Box, same: Same;
src/a.test.ts:2 called by test opens, and shuts: test("opens, and shuts", () => new Box());
src/a.test.ts:1 imported by the file's top level: import { Box } from "~/box";
src/in/use.ts:1 imported by the file's top level: import { Box } from "@/box";
src/in/use.ts:2 imported by the file's top level: import { Box as Same } from "src/box";
Uses:
src/box.ts:2 function pad, called on line 1
`+approximate, p.trace("Box", "", 1))
	has(t, text(p.ask(Blast, Question{Name: "Box"})), `src/a.test.ts:2 "opens, and shuts" (1 step)`)
	has(t, text(p.ask(Blast, Question{Name: "spare"})), "reached by 0 tests", "through a registry")
}

func TestBlastRadius(t *testing.T) {
	p := newProject(t, shop)
	expect.Equal(t, `A change to tax/tax.go:4 function Rate may affect 2 symbols within 2 steps, and 1 symbol further away. It is reached by 1 test.
Tests, the nearest first:
cart/cart_test.go:3 TestPrint (4 steps)
Affected, the nearest first:
cart/cart.go:3 function Total calls Rate (1 step)
cart/cart.go:4 function Print calls Total (2 steps)`, text(p.ask(Blast, Question{Name: "tax.Rate", Depth: 2})))
	has(t, text(p.ask(Blast, Question{File: "cart/cart.go"})), "the whole file, may affect 1 symbol", "main.go:3 function main calls Print")
}

func TestBlastRadiusKeepsDoubtAlongTheWay(t *testing.T) {
	p := newProject(t, `
-- a.py --
class A:
    def run(self): ...
class B(A):
    def run(self): ...
def go(x): x.run()
def start(): go(1)
`)
	has(t, text(p.ask(Blast, Question{Name: "A.run"})), "a.py:4 method B.run implements or extends A.run",
		"may affect 1 symbol (and possibly 2 more)", "function go possibly calls A.run", "function start possibly calls go", onlyPossible, approximate)
}

func TestOverview(t *testing.T) {
	p := newProject(t, shop)
	expect.Equal(t, `4 source files.
Go: 4 files (1 of tests), 21 lines
Entry points: main.go
Imported from outside, the commonest first: example.test/flags
Most used from other files:
cart/cart.go:4 function Print, by 1 file
tax/tax.go:4 function Rate, by 1 file
Folders:
.: 1 file (0 of tests), 3 lines; imports cart
cart: 2 files (1 of tests), 8 lines; imported by 1 folder; imports tax
tax: 1 file (0 of tests), 10 lines; imported by 1 folder`, text(p.ask(Overview, Question{})))

	p.write("a/a.js", `import "../b/b"`)
	p.write("b/b.js", `import "../a/a"`)
	has(t, text(p.ask(Overview, Question{})), "imports b; in a cycle with b", approximate)
}

func TestOnlyWhatIsApproximateSaysSo(t *testing.T) {
	p := newProject(t, shop)
	p.write("tool.py", "def tool(): ...\n")
	for name, want := range map[string]bool{"Total": false, "tool": true} {
		for _, verb := range []Verb{Find, Read, Trace, Blast} {
			expect.Equal(t, want, strings.Contains(text(p.ask(verb, Question{Name: name})), "Approximate:"))
		}
	}
}
