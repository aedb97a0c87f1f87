package stage

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Furnish makes a folder, and writes files into it by their slash-separated paths, which cannot lead out of it.
// A path that ends in a slash is a folder.
func Furnish(folder string, files map[string]string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, content := range files {
		if err = errors.Join(err, root.MkdirAll(path.Dir(name), 0o777)); !strings.HasSuffix(name, "/") {
			err = errors.Join(err, root.WriteFile(name, []byte(content), 0o666))
		}
	}
	return err
}

// Tree returns all that is in a folder, as [Furnish] takes it. A link is not followed: its content is its kind.
func Tree(folder string) (map[string]string, error) {
	files, tree := map[string]string{}, os.DirFS(folder)
	return files, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			files[name+"/"] = ""
		case !entry.Type().IsRegular():
			files[name] = entry.Type().String()
		default:
			var content []byte
			content, err = fs.ReadFile(tree, name)
			files[name] = string(content)
		}
		return err
	})
}
