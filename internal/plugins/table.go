package plugins

import (
	"io"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/table"
)

// tableArgs are the arguments of a capability that runs a query.
type tableArgs struct {
	Files []string `json:"files" jsonschema:"minItems=1,maxItems=50" jsonschema_description:"They are the tables t1, t2 and so on, with columns named by their headers"`
	SQL   string   `json:"sql" jsonschema_description:"Dates are YYYY-MM-DD. Text compares in any letter case"`
	table.Options
	Password string          `json:"password,omitempty"`
	PerFile  []table.Options `json:"per_file,omitempty" jsonschema_description:"Where the files differ: one for each, in order"`
}

func (a tableArgs) query(open func(path string) (*io.SectionReader, error)) (table.Query, error) {
	if len(a.PerFile) > len(a.Files) {
		return table.Query{}, i18n.New("per_file has more items than files; to read two sheets of a workbook, name it twice in files")
	}
	query := table.Query{SQL: a.SQL}
	for i, path := range a.Files {
		file, err := open(path)
		if err != nil {
			return table.Query{}, err
		}
		options := a.Options
		if i < len(a.PerFile) {
			options = a.PerFile[i].Or(options)
		}
		query.Sources = append(query.Sources, table.Source{Name: path, File: file, Password: a.Password, Options: options})
	}
	return query, nil
}

// warnOfFormulas only warns, since a formula may be what the user asked for.
func warnOfFormulas(view capability.View, name string, before, after []byte) {
	if bench, ok := view.(capability.Workbench); ok {
		if warning := table.FormulaWarning(name, before, after); warning != nil {
			bench.Warn(warning)
		}
	}
}
