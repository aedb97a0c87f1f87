package plugins

import (
	"path"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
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
		if !strings.EqualFold(path.Ext(paths[i]), ".pdf") {
			return nil, i18n.Errorf("%s does not end in .pdf; give the new file's full path", paths[i])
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
