package plugins

import (
	"io"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/workbook"
	"steward/protocol"
)

type sheetCreateArgs struct {
	pathArgs
	Sheets []newSheet `json:"sheets" jsonschema:"minItems=1"`
	Add    bool       `json:"add,omitempty" jsonschema_description:"Add the sheets to the workbook that is at path"`
}

type newSheet struct {
	Name    string            `json:"name,omitempty"`
	Columns []string          `json:"columns" jsonschema_description:"The titles, which are row 1"`
	Rows    [][]sheetValue    `json:"rows" jsonschema_description:"From row 2, such as [[\"2026-03-04\", \"Taxi\", 2, 12.5, {\"formula\": \"C2*D2\"}]]"`
	Formats map[string]string `json:"formats,omitempty" jsonschema_description:"By column title, such as {\"Price\": \"$#,##0.00\", \"Share\": \"0%\"}"`
	Totals  []string          `json:"totals,omitempty" jsonschema_description:"Titles of the columns to sum in an added last row"`
	Chart   *newChart         `json:"chart,omitempty"`
}

type newChart struct {
	Type   string   `json:"type" jsonschema:"enum=column,enum=bar,enum=line,enum=pie"`
	Title  string   `json:"title,omitempty"`
	Labels string   `json:"labels,omitempty" jsonschema_description:"A column title. Default: the first"`
	Values []string `json:"values,omitempty" jsonschema_description:"Column titles. Default: all with numbers"`
}

func init() {
	register(capability.Spec[sheetCreateArgs]{
		Descriptor: capability.Descriptor{
			Name: "sheet_create",
			Description: "Create an Excel workbook (.xlsx), or add sheets to one. Give numbers without quotes and dates as 2026-03-04. " +
				`Only {"formula": "…"} is a formula. The result tells what the formulas come to.`,
			Title:   "Create a spreadsheet",
			About:   "Make an Excel workbook with formulas, totals and a chart, or add sheets to one.",
			Manual:  "spreadsheets.md#creating",
			Group:   capability.Sheets,
			Effects: kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareSheetCreate),
	})
}

func prepareSheetCreate(bench capability.Workbench, args sheetCreateArgs) (effects, error) {
	drafts := make([]workbook.Draft, len(args.Sheets))
	for i, sheet := range args.Sheets {
		drafts[i] = workbook.Draft{
			Name: sheet.Name, Header: sheet.Columns, Rows: sheetInputs(sheet.Rows), Formats: sheet.Formats, Totals: sheet.Totals,
		}
		if chart := sheet.Chart; chart != nil {
			drafts[i].Chart = &workbook.ChartDraft{Chart: workbook.Chart{Kind: chart.Type, Title: chart.Title}, Labels: chart.Labels, Values: chart.Values}
		}
	}
	if args.Add {
		return changeWorkbook(bench, args.Path, func(file *io.SectionReader) (workbook.Result, error) {
			return workbook.AddSheets(bench.Context(), file, file.Size(), bench.Now(), drafts...)
		})
	}
	if err := checkExtension(args.Path, ".xlsx"); err != nil {
		return nil, err
	}
	made, err := workbook.Create(bench.Context(), bench.Now(), drafts...)
	if err != nil {
		return nil, i18n.Errorf("cannot create %s: %w", args.Path, err)
	}
	return writeWorkbook(bench, args.Path, made), nil
}
