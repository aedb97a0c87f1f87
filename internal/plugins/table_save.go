package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type saveArgs struct {
	tableArgs
	To string `json:"to" jsonschema_description:"Ends in .xlsx, .csv or .tsv"`
}

func init() {
	register(capability.Spec[saveArgs]{
		Descriptor: capability.Descriptor{
			Name:        "table_save",
			Description: "Save all rows of a SQLite SELECT on CSV, TSV or XLSX files as a new sheet. Name its columns with AS.",
			Title:       "Save a query's result",
			About:       "Write the rows that a query finds to an Excel workbook or a CSV file.",
			Manual:      "tables.md#saving",
			Group:       capability.Sheets,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareSave),
	})
}

func prepareSave(bench capability.Workbench, args saveArgs) (effects, error) {
	query, err := args.query(bench.Open)
	if err != nil {
		return nil, err
	}
	content, notes, err := query.Save(bench.Context(), args.To)
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		if note.Mild {
			bench.Remark(note.Deferred)
		} else {
			bench.Warn(note.Deferred)
		}
	}
	return effects{capability.Write(args.To, content)}, nil
}
