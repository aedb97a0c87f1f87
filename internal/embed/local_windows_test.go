package embed

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"steward/internal/expect"
)

func TestAMissingVisualCRuntimeIsNamedWithItsRemedy(t *testing.T) {
	t.Parallel()
	library, err := os.ReadFile(runtimeLibrary(t))
	if err != nil {
		t.Fatal(err)
	}
	wanting := bytes.ReplaceAll(library, []byte("MSVCP140.dll"), []byte("MSVCP999.dll"))
	folder := (&tiny{kind: "bert", dtype: "F32"}).save(t, "tiny", object{"onnxruntime.dll": wanting})
	_, err = opened(t, NewEncoder, filepath.Join(folder, "onnxruntime.dll"), folder).Query(t.Context(), "march")
	expect.Error(t, err, "Visual C++ Redistributable", visualC)
}
