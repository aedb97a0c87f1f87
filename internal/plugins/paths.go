package plugins

import "strings"

// splitPath parts a path as the model spells it, with either kind of slash, after its last one.
func splitPath(path string) (folder, name string) {
	cut := strings.LastIndexAny(path, `/\`) + 1
	return path[:cut], path[cut:]
}

func namesOf(paths ...string) (names []string) {
	for _, path := range paths {
		_, name := splitPath(path)
		names = append(names, name)
	}
	return names
}
