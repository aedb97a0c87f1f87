package changeset

import (
	"fmt"
	"path/filepath"
	"strings"

	"steward/internal/pathguard"
)

// placeFor returns path if nothing is there, and otherwise a free name like it.
func (o *overlay) placeFor(path, remark string) (string, error) {
	if n, err := o.find(path); err != nil || !n.exists {
		return path, err
	}
	return o.freeName(path, remark)
}

// freeName returns a path like "report (remark).txt" at which nothing is.
func (o *overlay) freeName(path, remark string) (string, error) {
	const longestStem, longestExtension = 200, 16 // so that the name still fits
	name := filepath.Base(path)
	extension := filepath.Ext(name)
	if extension == name || len(extension) > longestExtension {
		extension = ""
	}
	stem := strings.TrimSuffix(name, extension)
	stem = strings.ToValidUTF8(stem[:min(len(stem), longestStem)], "")
	for number, label := 2, remark; ; number++ {
		free := beside(path, fmt.Sprintf("%s (%s)%s", stem, label, extension))
		if n, err := o.find(free); err != nil || !n.exists {
			return free, err
		}
		label = fmt.Sprint(remark, " ", number)
	}
}

// beside returns the path of name in the folder that holds path. Nothing is beside the empty path.
func beside(path, name string) string {
	if path == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(path), name)
}

// onlyCaseDiffers reports whether this system takes two spellings for one path.
func onlyCaseDiffers(a, b string) bool { return a != b && pathguard.Key(a) == pathguard.Key(b) }
