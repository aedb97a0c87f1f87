package onnx

import "github.com/ebitengine/purego"

// lookUp loads a library, and returns the address of one of its functions.
func lookUp(path, name string) (uintptr, error) {
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, name)
}
