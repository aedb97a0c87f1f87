package plugins

import (
	"cmp"
	"io"

	"steward/internal/capability"
	"steward/internal/workbook"
	"steward/protocol"
)

type sheetEditArgs struct {
	pathArgs
	Sheet  string         `json:"sheet,omitempty" jsonschema_description:"Needed if there are several"`
	Cells  []cellEdit     `json:"cells,omitempty"`
	Append [][]sheetValue `json:"append,omitempty" jsonschema_description:"Rows to add after the last, above any totals. A null cell takes the formula above it"`
}

type cellEdit struct {
	Cell    string     `json:"cell" jsonschema_description:"Such as B7, or D2:D9 to fill a range"`
	Value   sheetValue `json:"value,omitzero" jsonschema_description:"An empty string clears the cell"`
	Formula string     `json:"formula,omitempty" jsonschema_description:"Instead of a value, such as B2*C2"`
	Format  string     `json:"format,omitempty" jsonschema_description:"Such as #,##0.00. Default: as it is"`
}

func init() {
	register(capability.Spec[sheetEditArgs]{
		Descriptor: capability.Descriptor{
			Name: "sheet_edit",
			Description: "Set cells of an Excel workbook or append rows, leaving all else as it is. " +
				"Read it first, for its row numbers and column letters. Give numbers without quotes and dates as 2026-03-04.",
			Title:       "Edit a spreadsheet",
			About:       "Change cells of an Excel workbook or add rows, and keep its formatting, charts and macros.",
			Manual:      "spreadsheets.md#editing",
			Group:       capability.Sheets,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: atWorkbench(prepareSheetEdit),
	})
}

func prepareSheetEdit(bench capability.Workbench, args sheetEditArgs) (effects, error) {
	edit := workbook.Edit{Sheet: args.Sheet, Append: sheetInputs(args.Append), Today: bench.Now()}
	for _, c := range args.Cells {
		in := workbook.Input{Value: c.Value.Value, Formula: cmp.Or(c.Formula, c.Value.Formula), Format: cmp.Or(c.Format, c.Value.Format)}
		edit.Cells = append(edit.Cells, workbook.Assignment{Cells: c.Cell, Input: in})
	}
	return changeWorkbook(bench, args.Path, func(file *io.SectionReader) (workbook.Result, error) {
		return edit.Apply(bench.Context(), file, file.Size())
	})
}
