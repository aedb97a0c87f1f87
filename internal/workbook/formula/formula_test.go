package formula

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

var unknown = Value{Kind: Unknown}

// sample returns a model whose values are written as in a formula.
func sample() *Model {
	m := NewModel("Data", "Other sheet")
	for i, rows := range [][]string{{
		`"Item"|"Date"|"Qty"|"Price"|"Code"|"Ok"|"Err"`,
		`"Apple"|46053|3|1.5|"007"|TRUE|#DIV/0!`,
		`"Pear (x)"|46063|2|12.25|"12"|FALSE|1`,
		`"apple"|46081|4|0.1|"x"`,
		`"plum"|46085|-5|7`,
		`"pineapple"|46086||2`,
		`"苹果汁"|46203|10|100`,
	}, {"10|1", "20|2", "30|3"}} {
		for row, cells := range rows {
			for column, cell := range strings.Split(cells, "|") {
				m.sheets[i].Set(&Cell{Address: Address{row + 1, column + 1}, Value: literal(cell)})
			}
		}
	}
	return m
}

func literal(s string) Value {
	switch x, err := strconv.ParseFloat(s, 64); {
	case err == nil:
		return number(x)
	case s == "":
		return Value{}
	case s[0] == '"':
		return text(s[1 : len(s)-1])
	case s[0] == '#':
		return Value{Kind: Error, Text: s}
	}
	return truth(s == "TRUE")
}

func compute(t testing.TB, formula string, isNew bool) Value {
	m, cell := sample(), &Cell{Address: Address{2, 9}, Formula: formula, Value: unknown, New: isNew}
	m.sheets[0].Set(cell)
	if err := m.Compute(t.Context()); err != nil {
		t.Fatal(err)
	}
	return cell.Value
}

func TestResults(t *testing.T) {
	results, err := os.ReadFile("testdata/results.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(results)) {
		if formula, result, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "\t"); ok {
			got, want := compute(t, formula, true), literal(result)
			if got.Kind != want.Kind || got.Text != want.Text || math.Abs(got.Number-want.Number) > 1e-8*math.Abs(want.Number) {
				t.Errorf("%s is %+v, want %s", formula, got, result)
			}
		}
	}
}

func TestWhatIsNotCertainIsUnknown(t *testing.T) {
	for _, formula := range []string{
		"IFERROR(BESSELJ(1,1),0)", `"1,5"+1`, `COUNTIF(B2:B7,">1/2/2026")`, "VLOOKUP(3,C2:D7,2)", "C2:C7*2", "SUM(C2:C7*2)",
		"[1]Prices!A1", "SUM(Data:Other!A1)", "Missing", "TODAY()", "I2", "SUM(C2:C3 C3:C4)", `SUMPRODUCT((A:XFD="")*1)`,
	} {
		if got := compute(t, formula, false); got != unknown {
			t.Errorf("%s is %+v", formula, got)
		}
	}
}

func TestExtremeArgumentsGiveErrorsOrNothing(t *testing.T) {
	for _, formula := range []string{
		`REPT("ab",1E9)`, `SUBSTITUTE(REPT("a",30000),"a",REPT("b",30000))`, `SUBSTITUTE(REPT("a",2000),"a",REPT("b",2000))`, "DATE(1E14,1E14,1E14)",
		"EDATE(B2,1E14)", "NETWORKDAYS(1E14,B2)", "OFFSET(A1,1E99,0)", "LARGE(C2:C7,1E14)", "1E308*10", `TEXTJOIN("x",FALSE,A:A)`,
	} {
		if got := compute(t, formula, true); !got.failed() {
			t.Errorf("%s is %.80v", formula, fmt.Sprint(got))
		}
	}
}

func TestAChainIsComputedFromItsEnd(t *testing.T) {
	m, total := NewModel("S"), &Cell{Address: Address{1, 1}, Formula: "B5000", Value: unknown}
	m.sheets[0].Set(total)
	for row := 2; row <= 5000; row++ {
		m.sheets[0].Set(&Cell{Address: Address{row, 2}, Formula: fmt.Sprintf("B%d+1", row-1), Value: unknown})
	}
	if err := m.Compute(t.Context()); err != nil || total.Value != number(4999) {
		t.Error(total.Value, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := m.Compute(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestInvalidateFindsEveryUser(t *testing.T) {
	for formula, want := range map[string]bool{
		"D3": true, "SUM(D:D)": true, "SUM(3:3)": true, "data!$d$3": true, "Price": true, `INDIRECT("D3")`: true, "OFFSET(A1,2,3)": true,
		"SUM(D1:INDEX(E1:E9,5))": true, `SUMIF(A1:A7,"x",D1)`: true, "SUM(Data:Other!D3)": true, "J1": true,
		"D2": false, "'Other sheet'!D3": false, `"D3"&LOG10(2)`: false, "[1]Data!D3": false, `SUMIF(A1:A7,"x",C1:C7)`: false,
	} {
		m, cell := sample(), &Cell{Address: Address{1, 9}, Formula: formula, Value: number(1)}
		m.Define("price", nil, "Data!$D$3")
		m.sheets[0].Set(cell)
		m.sheets[0].Set(&Cell{Address: Address{1, 10}, Formula: "D3"})
		if err := m.Invalidate(t.Context(), []Place{{m.sheets[0], Address{3, 4}}}); err != nil || cell.Stale != want {
			t.Errorf("%s: stale is %t (%v)", formula, cell.Stale, err)
		}
	}
}

func TestTableReferences(t *testing.T) {
	m := sample()
	m.AddTable(Table{Name: "T", Sheet: m.sheets[0], Area: Area{Address{1, 2}, Address{8, 4}}, HeaderRows: 1, TotalRows: 1, Columns: []string{"a", "b#", "c"}})
	for reference, want := range map[string]string{
		"T": "B2:D7", "t[A]": "B2:B7", "[c]": "D2:D7", "T[[#This Row],[b'#]:[c]]": "C3:D3", "T[#All]": "B1:D8", "T[[#Totals],[c]]": "D8",
		"T[d]": "", "T[[#This Row],c]": "", "U[a]": "",
	} {
		if _, area, ok := m.tableArea(reference, Place{m.sheets[0], Address{3, 3}}); ok != (want != "") || ok && area.String() != want {
			t.Errorf("%s is %s, %t", reference, area, ok)
		}
	}
}

func TestMove(t *testing.T) {
	const formula = `SUM(B2:$C$3,'A1 x'!B$2,Q1!B:B,2:3)&"B2"&LOG10(T[B2])+A1`
	if got, want := Move(formula, 1, -1), `SUM(A3:$C$3,'A1 x'!A$2,Q1!A:A,3:4)&"B2"&LOG10(T[B2])+#REF!`; got != want {
		t.Errorf("got %s", got)
	}
}

// Tokens lose nothing, computing ends, and what is vetted stays so.
func FuzzFormula(f *testing.F) {
	f.Add(`IF(SUMIFS(D:D,A:A,"p*")>1,VLOOKUP(A2,'Other sheet'!A1:B3,2,0),{1,-2;3,4})&TEXT(B2,"d")`)
	f.Add(`INDEX(OFFSET(C2:D7,1,0),MATCH(1,(A2:A7="x")*1,0),)+SUBTOTAL(9,T[[#All],[a]])+MID(LEFT(A2,2),1,1)+XLOOKUP(1,C2:C7,D2:E7)%`)
	f.Fuzz(func(t *testing.T, formula string) {
		var joined strings.Builder
		for _, token := range tokenize(formula) {
			joined.WriteString(token.source)
		}
		if joined.String() != formula {
			t.Errorf("the tokens are %q", &joined)
		}
		compute(t, formula, true)
		m := sample()
		at := Place{m.sheets[0], Address{1, 9}}
		if stored, _, err := m.Vet(formula, at); err == nil {
			if again, _, err := m.Vet(stored, at); err != nil || again != stored {
				t.Errorf("%q became %q: %v", stored, again, err)
			}
		}
	})
}
