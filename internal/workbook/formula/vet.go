package formula

import (
	"slices"
	"strings"

	"steward/internal/i18n"
)

// Vet returns a new formula for a cell as a file stores it, and the addresses that it links to.
//
// It refuses what Excel would call a damaged file, and whatever could run something or reach outside
// the workbook. Functions are allowed by name, since a macro or an add-in is called like any other.
func (m *Model) Vet(formula string, at Place) (stored string, links []string, err error) {
	formula = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(formula), "="))
	var text strings.Builder
	for _, t := range tokenize(formula) {
		if t.source == "|" || strings.ContainsAny(t.sheet, `[]/\`) {
			return "", nil, i18n.New("it reaches another file or program, which is not allowed; copy the values into the workbook")
		}
		text.WriteString(m.storedForm(t, at.Sheet))
	}
	root, err := parse(formula)
	if err != nil {
		return "", nil, err
	}
	v := vetter{Model: m, at: at}
	err = v.vet(root, 0)
	return text.String(), v.links, err
}

func (m *Model) storedForm(t token, home *Sheet) string {
	body := t.body
	switch {
	case t.kind == functionToken:
		body = storedName(t.functionName())
	case t.kind == areaToken, t.kind == errorToken, t.isTruth():
		body = strings.ToUpper(body)
	}
	if sheet := m.sheetOf(t, home); t.sheet != "" && sheet != nil {
		return Qualify(sheet.Name, body)
	}
	return body
}

// Qualify puts a sheet's name before a reference, in quotes unless it is plainly a word.
func Qualify(sheet, reference string) string {
	stem := strings.TrimRight(sheet, "0123456789")
	if len(stem) <= 3 || strings.ContainsFunc(stem, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) || tokenize(sheet)[0].isTruth() {
		sheet = QuoteSheet(sheet)
	}
	return sheet + "!" + reference
}

type vetter struct {
	*Model
	at    Place
	links []string
}

func (v *vetter) vet(n *node, nesting int) error {
	const longestText, deepest = 255, 64
	switch {
	case v.sheetOf(n.token, v.at.Sheet) == nil:
		return i18n.Errorf("the workbook has no sheet named %q", n.sheet)
	case n.kind == textToken && length(n.text()) > longestText:
		return i18n.Errorf("it has a text longer than the %d characters that Excel allows in a formula; put that in a cell", longestText)
	case n.kind == nameToken || n.kind == tableToken:
		return v.vetName(n.token)
	case n.kind == functionToken && nesting == deepest:
		return i18n.Errorf("it nests more than the %d functions that Excel allows", deepest)
	case n.kind == functionToken:
		if err := v.vetCall(n); err != nil {
			return err
		}
		nesting++
	case n.source == ":" && slices.ContainsFunc(n.args, func(end *node) bool { return end.isConstant() || end.kind == signToken && end.source != ":" }):
		return i18n.New("it has a colon that is not between two cells; write a time as TIME(9,30,0)")
	}
	for _, arg := range n.args {
		if err := v.vet(arg, nesting); err != nil {
			return err
		}
	}
	return nil
}

func (v *vetter) vetName(t token) error {
	definition, defined := v.definition(t, v.at.Sheet)
	_, _, isTable := v.tableArea(t.source, v.at)
	switch {
	case defined && ReachesOut(definition):
		return i18n.New("it reaches another file or program, which is not allowed; copy the values into the workbook")
	case defined, isTable, t.isTruth():
		return nil
	}
	return i18n.Errorf(`%.40s is no cell or name of the workbook; refer to cells as in B2, and put text in "double quotes"`, t.source)
}

func (v *vetter) vetCall(n *node) error {
	name := n.functionName()
	f, allowed := lookUp(name)
	pairs := strings.HasSuffix(name, "IFS") // of arguments, after those that it must have
	switch {
	case isOutward(name) && name != "HYPERLINK":
		return i18n.Errorf("%s can reach outside the workbook, which is not allowed; put in the values themselves", name)
	case !allowed:
		return i18n.Errorf("%.40s is not among the functions that can be written; use common ones by their English names, such as SUMIFS or VLOOKUP", name)
	case len(n.args) < f.least || len(n.args) > f.most || pairs && (len(n.args)-f.least)%2 != 0:
		return i18n.Errorf("%s cannot take %d arguments", name, len(n.args))
	case name != "HYPERLINK":
		return nil
	}
	if address := n.args[0]; address.kind == textToken {
		for _, start := range []string{"https://", "http://", "mailto:"} {
			if strings.HasPrefix(strings.ToLower(address.text()), start) {
				v.links = append(v.links, address.text())
				return nil
			}
		}
	}
	return i18n.New("a link that is built from cells could send them away, and one to a file could run it; give HYPERLINK one fixed web or mail address")
}

// isOutward reports whether a function of Excel, LibreOffice or Google Sheets can use the network, a file or a program.
func isOutward(name string) bool {
	const names = " CALL COPILOT DDE DETECTLANGUAGE EXEC GOOGLEFINANCE GOOGLETRANSLATE HYPERLINK IMAGE INDIRECT PY REGISTER REGISTER.ID " +
		"RTD STOCKHISTORY TRANSLATE WEBSERVICE "
	return strings.Contains(names, " "+name+" ") || strings.HasPrefix(name, "IMPORT") || strings.HasPrefix(name, "CUBE")
}

// ReachesOut reports whether a formula that is in a workbook already can send what it computes elsewhere.
func ReachesOut(formula string) bool {
	return slices.ContainsFunc(tokenize(formula), func(t token) bool {
		return t.source == "|" || t.kind == functionToken && t.functionName() != "INDIRECT" && isOutward(t.functionName())
	})
}

// Resembles reports whether text would be a formula over cells or functions, if it were typed into a cell.
func Resembles(text string) bool {
	body, ok := strings.CutPrefix(text, "=")
	if !ok {
		return false
	}
	_, err := parse(body)
	return err == nil && slices.ContainsFunc(tokenize(body), func(t token) bool { return t.kind == areaToken || t.kind == functionToken })
}

// Shape returns a formula's outermost function or sign, and the shapes of its operands.
// It is nil for a formula that cannot be read.
func (m *Model) Shape(formula string, home *Sheet) *Shape {
	root, err := parse(formula)
	if err != nil {
		return nil
	}
	return m.shape(root, home)
}

// A Shape is a formula as a tree. A leaf is a reference if it has a Sheet, and else a constant or a name.
type Shape struct {
	Operator string
	Operands []*Shape
	Sheet    *Sheet
	Area     Area
}

func (m *Model) shape(n *node, home *Sheet) *Shape {
	s := new(Shape)
	switch n.kind {
	case areaToken:
		s.Sheet, s.Area = m.sheetOf(n.token, home), n.span.area()
	case functionToken, signToken:
		s.Operator = n.functionName()
	}
	for _, arg := range n.args {
		s.Operands = append(s.Operands, m.shape(arg, home))
	}
	return s
}
