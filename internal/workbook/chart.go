package workbook

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"steward/internal/workbook/formula"
)

const drawingSpace = schemas + "drawingml/2006/"

// A plot is a chart of a new sheet, with its data.
type plot struct {
	kind, title string
	labels      series
	values      []series
}

// A series is a column's title and records.
type series struct {
	title  string
	column int
	cells  []Cell // from row 2
}

// palette holds colours that stay apart for people who confuse red and green.
var palette = [...]string{"2F6DB5", "E8912D", "3A9E8F", "C8504F", "8465B0", "8C8C8C", "D4B13F", "6FB1E0", "8A5A44", "D98CB3"}

// pack writes the chart of the nth sheet, and the drawing that puts its corner at a cell.
func (p *plot) pack(out *packer, n int, sheet string, at formula.Address) {
	const width, height = 5_940_000, 3_240_000 // 16.5 by 9 cm
	parts := numberedParts(n)
	out.put(linksPath(parts[0]), linksXML(link{"rId1", "drawing", ".." + strings.TrimPrefix(parts[1], "xl")}))
	out.put(linksPath(parts[1]), linksXML(link{"rId1", "chart", ".." + strings.TrimPrefix(parts[2], "xl")}))
	out.put(parts[1], fmt.Sprintf(xmlHeader+
		`<xdr:wsDr xmlns:xdr="`+drawingSpace+`spreadsheetDrawing" xmlns:a="`+drawingSpace+`main"><xdr:oneCellAnchor>`+
		`<xdr:from><xdr:col>%d</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>%d</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>`+
		`<xdr:ext cx="%d" cy="%d"/><xdr:graphicFrame macro="">`+
		`<xdr:nvGraphicFramePr><xdr:cNvPr id="2" name="Chart 1" descr="%s"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>`+
		`<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm><a:graphic><a:graphicData uri="`+drawingSpace+`chart">`+
		`<c:chart xmlns:c="`+drawingSpace+`chart" xmlns:r="`+linkSpace+`" r:id="rId1"/></a:graphicData></a:graphic>`+
		`</xdr:graphicFrame><xdr:clientData/></xdr:oneCellAnchor></xdr:wsDr>`,
		at.Column-1, at.Row-1, width, height, escape(p.title)))
	out.put(parts[2], p.xml(sheet))
}

func (p *plot) xml(sheet string) string {
	var all strings.Builder
	for i := range p.values {
		all.WriteString(p.seriesXML(i, sheet))
	}
	const axisIDs = `<c:axId val="1"/><c:axId val="2"/>`
	var area, legend string
	switch p.kind {
	case "pie":
		area = `<c:pieChart><c:varyColors val="1"/>` + all.String() + `<c:firstSliceAng val="0"/></c:pieChart>`
	case "line":
		area = `<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>` + all.String() + `<c:marker val="1"/>` + axisIDs + `</c:lineChart>` + p.axes()
	default:
		area = `<c:barChart><c:barDir val="` + p.kind[:3] + `"/><c:grouping val="clustered"/><c:varyColors val="0"/>` + all.String() +
			`<c:gapWidth val="70"/>` + axisIDs + `</c:barChart>` + p.axes()
	}
	if p.kind == "pie" || len(p.values) > 1 {
		legend = `<c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>`
	}
	return xmlHeader + `<c:chartSpace xmlns:c="` + drawingSpace + `chart" xmlns:a="` + drawingSpace + `main"><c:roundedCorners val="0"/><c:chart>` +
		`<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="1300" b="1"/><a:t>` + escape(p.title) + `</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>` +
		`<c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>` + area + `</c:plotArea>` + legend +
		`<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr>` + fill("FFFFFF") + faintLine + `</c:spPr></c:chartSpace>`
}

const faintLine = `<a:ln w="9525"><a:solidFill><a:srgbClr val="D9D9D9"/></a:solidFill></a:ln>`

func fill(colour string) string {
	return `<a:solidFill><a:srgbClr val="` + colour + `"/></a:solidFill>`
}

func (p *plot) axes() string {
	order, labelsAt, valuesAt, crosses := "minMax", "b", "l", "autoZero"
	if p.kind == "bar" { // from the top down, as the table is
		order, labelsAt, valuesAt, crosses = "maxMin", "l", "b", "max"
	}
	const noTicks = `<c:majorTickMark val="none"/><c:minorTickMark val="none"/>`
	return `<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="` + order + `"/></c:scaling><c:delete val="0"/><c:axPos val="` + labelsAt + `"/>` +
		`<c:numFmt formatCode="General" sourceLinked="1"/>` + noTicks + `<c:tickLblPos val="low"/><c:spPr>` + faintLine + `</c:spPr>` +
		`<c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/></c:catAx>` +
		`<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="` + valuesAt + `"/>` +
		`<c:majorGridlines><c:spPr>` + faintLine + `</c:spPr></c:majorGridlines>` +
		`<c:numFmt formatCode="` + escape(cmp.Or(p.values[0].format(), "General")) + `" sourceLinked="0"/>` + noTicks +
		`<c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr><c:crossAx val="1"/><c:crosses val="` + crosses + `"/>` +
		`<c:crossBetween val="between"/></c:valAx>`
}

func (p *plot) seriesXML(i int, sheet string) string {
	values, colour := p.values[i], fill(palette[i%len(palette)])
	var xml strings.Builder
	title := formula.Address{Row: 1, Column: values.column}
	fmt.Fprintf(&xml, `<c:ser><c:idx val="%d"/><c:order val="%[1]d"/><c:tx><c:strRef><c:f>%s</c:f><c:strCache><c:ptCount val="1"/>`+
		`<c:pt idx="0"><c:v>%s</c:v></c:pt></c:strCache></c:strRef></c:tx>`,
		i, escape(formula.Area{First: title, Last: title}.Fixed(sheet)), escape(values.title))
	end := `</c:ser>`
	switch p.kind {
	case "pie":
		for slice := range values.cells {
			fmt.Fprintf(&xml, `<c:dPt><c:idx val="%d"/><c:bubble3D val="0"/><c:spPr>%s<a:ln>%s</a:ln></c:spPr></c:dPt>`,
				slice, fill(palette[slice%len(palette)]), fill("FFFFFF"))
		}
		xml.WriteString(`<c:dLbls><c:dLblPos val="outEnd"/><c:showLegendKey val="0"/><c:showVal val="0"/><c:showCatName val="0"/>` +
			`<c:showSerName val="0"/><c:showPercent val="1"/><c:showBubbleSize val="0"/></c:dLbls>`)
	case "line":
		xml.WriteString(`<c:spPr><a:ln w="28575">` + colour + `</a:ln></c:spPr><c:marker><c:symbol val="none"/></c:marker>`)
		end = `<c:smooth val="0"/>` + end
	default:
		xml.WriteString(`<c:spPr>` + colour + `</c:spPr><c:invertIfNegative val="0"/>`)
	}
	return xml.String() + `<c:cat>` + p.labels.xml(sheet, "str") + `</c:cat><c:val>` + values.xml(sheet, "num") + `</c:val>` + end
}

// format returns that of the series' first number.
func (s series) format() string {
	for _, cell := range s.cells {
		if cell.Kind == Number || cell.Kind == Clock {
			return cell.formatCode()
		}
	}
	return ""
}

// xml refers to the series' cells, and repeats them for programs that only show a file. Kind is "str" or "num".
func (s series) xml(sheet, kind string) string {
	var points strings.Builder
	for i, cell := range s.cells {
		text := cell.Shown()
		if kind == "num" {
			if cell.Kind != Number && cell.Kind != Clock {
				continue
			}
			text = strconv.FormatFloat(cell.Number, 'g', -1, 64)
		}
		fmt.Fprintf(&points, `<c:pt idx="%d"><c:v>%s</c:v></c:pt>`, i, escape(text))
	}
	format := ifSet(kind == "num", `<c:formatCode>`+escape(cmp.Or(s.format(), "General"))+`</c:formatCode>`)
	area := formula.Area{First: formula.Address{Row: 2, Column: s.column}, Last: formula.Address{Row: len(s.cells) + 1, Column: s.column}}
	return fmt.Sprintf(`<c:%sRef><c:f>%s</c:f><c:%[1]sCache>%[3]s<c:ptCount val="%d"/>%s</c:%[1]sCache></c:%[1]sRef>`,
		kind, escape(area.Fixed(sheet)), format, len(s.cells), &points)
}
