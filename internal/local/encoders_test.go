package local

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/local/localtest"
	"steward/protocol"
)

// serveRuntime puts a package index with one small wheel in the place of the real ones, and returns the wheel's bytes.
func serveRuntime(t *testing.T) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(t, archive.AddFS(os.DirFS(disktest.Dir(t, disktest.Files{
		"onnxruntime/LICENSE": "MIT", "onnxruntime/ThirdPartyNotices.txt": "…", "onnxruntime/capi/lib": "code", "onnxruntime/python.py": "",
	}))))
	must(t, archive.Close())
	real := wheels
	t.Cleanup(func() { wheels = real })
	wheels = []wheel{{runtime.GOOS + "/" + runtime.GOARCH, "any", "lib", int64(packed.Len()), fmt.Sprintf("%x", sha256.Sum256(packed.Bytes()))}}

	const name = "onnxruntime-" + runtimeVersion + "-cp311-cp311-any.whl"
	mux := http.NewServeMux()
	mux.HandleFunc("/simple/onnxruntime/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<a href="/other.whl">other</a><a href="../../files/%s#sha256=0">it</a>`, name)
	})
	mux.HandleFunc("/files/"+name, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed.Bytes()) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv(runtimeVariable, server.URL+"/simple/")
	return packed.Bytes()
}

func encodersWith(t *testing.T, files map[string]string, intercept func(http.ResponseWriter, *http.Request) bool) Encoders {
	serveRuntime(t)
	return libraryWith(t, files, intercept).Encoders()
}

func wantEncoder(t *testing.T, e Encoders, want map[string]string) {
	t.Helper()
	folder, err := e.Folder(repository)
	if err != nil || folder == "" {
		t.Fatalf("the model is in %q: %v", folder, err)
	}
	got := disktest.Read(t, folder)
	if maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasSuffix(name, "/") }); !maps.Equal(map[string]string(got), want) {
		t.Errorf("the folder holds %v", slices.Sorted(maps.Keys(got)))
	}
}

func TestOnlyWhatAnEncoderNeedsIsDownloaded(t *testing.T) {
	files := localtest.Encoder()
	files["onnx/model.onnx"], files["pytorch_model.bin"] = "graph", "pickle"
	e := encodersWith(t, files, nil)
	var reports []protocol.Progress
	must(t, e.Fetch(t.Context(), []string{"https://huggingface.co/" + repository}, func(p protocol.Progress) { reports = append(reports, p) }))
	wantEncoder(t, e, localtest.Encoder())
	last := reports[len(reports)-1]
	if last.Done != last.Total || last.Total != reports[0].Total || !slices.IsSortedFunc(reports, func(a, b protocol.Progress) int { return int(a.Done - b.Done) }) {
		t.Errorf("the progress was %v", reports)
	}
	library, err := e.Runtime()
	must(t, err)
	if unpacked := disktest.Read(t, filepath.Dir(library)); unpacked["lib"] != "code" || len(unpacked) != 3 {
		t.Errorf("the runtime is %v", unpacked)
	}

	t.Run("and then no server is asked", func(t *testing.T) {
		refusing := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Error("asked for", r.URL) }))
		defer refusing.Close()
		t.Setenv("HF_ENDPOINT", refusing.URL)
		t.Setenv(runtimeVariable, refusing.URL)
		must(t, e.Fetch(t.Context(), []string{repository}, unwatched))
	})

	if list := e.List(); len(list) != 2 || !list[0].Whole || !list[1].Whole {
		t.Errorf("the downloads are %v", list)
	}
	expect.Error(t, e.Remove("../.."), "No model called")
	must(t, e.Remove(repository))
	if list := e.List(); len(list) != 1 || list[0].Name != RuntimeName {
		t.Errorf("after a removal the downloads are %v", list)
	}

	delete(files, "model.safetensors")
	must(t, e.Fetch(t.Context(), []string{repository}, unwatched))
	delete(files, "pytorch_model.bin")
	wantEncoder(t, e, files)
}

func TestAnotherArchitectureComesAsONNX(t *testing.T) {
	files := localtest.Encoder()
	files["config.json"], files["onnx/model.onnx"] = `{"model_type":"distilbert"}`, "graph"
	e := encodersWith(t, files, nil)
	must(t, e.Fetch(t.Context(), []string{repository}, unwatched))
	delete(files, "model.safetensors")
	wantEncoder(t, e, files)
}

func TestACancelledEncoderIsNotUsedAndGoesOnLater(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	files := localtest.Encoder()
	ranges := make(chan string, 2)
	e := encodersWith(t, files, func(w http.ResponseWriter, r *http.Request) bool {
		if r.PathValue("name") != "model.safetensors" {
			return false
		}
		ranges <- r.Header.Get("Range")
		if ctx.Err() != nil {
			return false
		}
		cancel()
		<-r.Context().Done()
		return true
	})
	if err := e.Fetch(ctx, []string{repository}, unwatched); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	disktest.Write(t, e.path(repository), disktest.Files{"model.safetensors.part": files["model.safetensors"][:1000]})
	if folder, _ := e.Folder(repository); folder != "" || e.List()[0].Whole {
		t.Error("half a model counts as one")
	}
	must(t, e.Fetch(t.Context(), []string{repository}, unwatched))
	if first, second := <-ranges, <-ranges; first != "" || second != "bytes=1000-" {
		t.Errorf("asked for %q and %q", first, second)
	}
	wantEncoder(t, e, files)
}

func TestTwoFetchesMakeOneDownload(t *testing.T) {
	begun, waiting := make(chan struct{}), make(chan struct{})
	e := encodersWith(t, localtest.Encoder(), func(_ http.ResponseWriter, r *http.Request) bool {
		if r.PathValue("name") == "model.safetensors" {
			close(begun) // which a second download would panic at
			<-waiting
		}
		return false
	})
	first := make(chan error)
	go func() { first <- e.Fetch(t.Context(), []string{repository}, unwatched) }()
	<-begun
	expect.Error(t, e.Remove(repository), "being downloaded")
	release := sync.OnceFunc(func() { close(waiting) })
	must(t, errors.Join(e.Fetch(t.Context(), []string{repository}, func(protocol.Progress) { release() }), <-first))
	wantEncoder(t, e, localtest.Encoder())
}

func TestAnEncoderThatCannotBeHadSaysWhy(t *testing.T) {
	for _, c := range []struct{ file, listed, sent, want string }{
		{"model.safetensors", "", "", "neither model.safetensors nor"},
		{"tokenizer.json", "", "", "has no tokenizer.json"},
		{"tokenizer.json", `{"model":{"type":"BPE"}}`, "", `"BPE"`},
		{"config.json", `{"model_type":"distilbert"}`, "", `its architecture is "distilbert"`},
		{"config.json", "{}", "[]", "does not match the hub's checksum"},
		{"model.safetensors", "good", "evil", "does not match the hub's checksum"},
	} {
		files := localtest.Encoder()
		files[c.file] = c.listed
		e := encodersWith(t, files, func(w http.ResponseWriter, r *http.Request) bool {
			if r.PathValue("name") != c.file || c.sent == "" {
				return false
			}
			fmt.Fprint(w, c.sent)
			return true
		})
		expect.Error(t, e.Fetch(t.Context(), []string{repository}, unwatched), c.want)
		if folder, _ := e.Folder(repository); folder != "" {
			t.Errorf("%v: the model counts as whole", c)
		}
	}

	e := encodersWith(t, localtest.Encoder(), nil)
	expect.Error(t, e.Fetch(t.Context(), []string{"maker/Other", repository}, unwatched), "has no maker/Other")
	wantEncoder(t, e, localtest.Encoder())
}

func TestARuntimeThatIsNotThePinnedOneIsRefused(t *testing.T) {
	e := libraryWith(t, localtest.Encoder(), nil).Encoders()
	serveRuntime(t)[40] ^= 1
	expect.Error(t, e.Fetch(t.Context(), []string{repository}, unwatched), "checksum")
	if library, _ := e.Runtime(); library != "" {
		t.Error("it was unpacked")
	}
	wheels[0].platform = "absent"
	expect.Error(t, e.Fetch(t.Context(), []string{repository}, unwatched), "does not offer")

	own := filepath.Join(disktest.Dir(t, disktest.Files{"own": "code"}), "own")
	t.Setenv(runtimeVariable, own)
	if library, err := e.Runtime(); library != own || e.Fetch(t.Context(), []string{repository}, unwatched) != nil {
		t.Errorf("the library is %q: %v", library, err)
	}
	t.Setenv(runtimeVariable, own+"x")
	expect.Error(t, e.Fetch(t.Context(), []string{repository}, unwatched), "correct STEWARD_ONNXRUNTIME")
}

func TestEncoderNamesAsPeopleWriteThem(t *testing.T) {
	folder := disktest.Dir(t, localtest.Encoder())
	t.Chdir(filepath.Dir(folder))
	for name, want := range map[string]string{
		"a/b.c\r\n": "a/b.c", "hf.co/a/b/": "a/b", "https://huggingface.co/a/b/tree/main": "a/b",
		`"` + folder + `"`: folder, filepath.Base(folder): folder,
	} {
		if got, err := EncoderName(name); got != want {
			t.Errorf("%q is %q: %v", name, got, err)
		}
	}
	for name, text := range map[string]string{
		"": "neither a folder", "MiniLM": "neither a folder", "a/b/../../c": "neither a folder", "./gone": "is not a folder",
		filepath.Join(folder, "config.json"): "is not a folder", filepath.Join(folder, "1_Pooling"): "neither model.safetensors",
	} {
		_, err := EncoderName(name)
		expect.Error(t, err, text)
	}
}
