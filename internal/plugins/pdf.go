package plugins

import (
	"steward/internal/capability"
	"steward/internal/document"
)

type lockArgs struct {
	Password string `json:"password,omitempty" jsonschema_description:"Only if the file is locked"`
}

func (a lockArgs) open(bench capability.Workbench, name string) (document.Request, error) {
	file, err := bench.Open(name)
	if err != nil {
		return document.Request{}, err
	}
	return document.Request{Name: name, File: file, Size: file.Size(), Password: a.Password}, nil
}

// writePDFs asks for each PDF at its path, and notes each caveat once.
func writePDFs(bench capability.Workbench, paths []string, pdfs ...document.Assembly) (writes effects, err error) {
	noted := map[string]bool{}
	for i, pdf := range pdfs {
		if err := checkExtension(paths[i], ".pdf"); err != nil {
			return nil, err
		}
		for _, caveat := range pdf.Caveats {
			if !noted[caveat.English()] {
				noted[caveat.English()] = true
				bench.Warn(caveat)
			}
		}
		writes = append(writes, capability.Write(paths[i], pdf.Content))
	}
	return writes, nil
}
