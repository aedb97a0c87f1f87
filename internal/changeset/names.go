package changeset

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// placeFor returns path if nothing is there, and otherwise a free name like it.
func (o *overlay) placeFor(path string, remark i18n.Message) (string, error) {
	if n, err := o.find(path); err != nil || !n.exists {
		return path, err
	}
	return o.freeName(path, remark)
}

// homeFor is where an item is restored to. A file or a link in the place of one of its folders is gone around too.
func (o *overlay) homeFor(path string) (string, error) {
	const remark = "restored"
	home := ""
	for _, above := range slices.Backward(slices.Collect(upFrom(filepath.Dir(path)))) {
		if home == "" {
			home = above
			continue
		}
		home = filepath.Join(home, filepath.Base(above))
		n, err := o.find(home)
		if err == nil && n.exists && !n.mode.IsDir() {
			home, err = o.nameLike(home, remark, func(n *node) bool { return !n.exists || n.mode.IsDir() })
		}
		if err != nil {
			return "", err
		}
	}
	return o.placeFor(filepath.Join(home, filepath.Base(path)), remark)
}

// freeName returns a path like "report (remark).txt" at which nothing is.
func (o *overlay) freeName(path string, remark i18n.Message) (string, error) {
	return o.nameLike(path, remark, func(n *node) bool { return !n.exists })
}

func (o *overlay) nameLike(path string, remark i18n.Message, fits func(*node) bool) (string, error) {
	const longestStem, longestExtension = 200, 16 // so that the name still fits
	name := filepath.Base(path)
	extension := filepath.Ext(name)
	if extension == name || len(extension) > longestExtension {
		extension = ""
	}
	stem := strings.TrimSuffix(name, extension)
	stem = strings.ToValidUTF8(stem[:min(len(stem), longestStem)], "")
	for number, label := 2, remark.String(); ; number++ {
		free := beside(path, fmt.Sprintf("%s (%s)%s", stem, label, extension))
		if n, err := o.find(free); err != nil || fits(n) {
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
