package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/local/localtest"
	"steward/protocol"
)

const (
	repository = localtest.Repository
	tinyName   = repository + "/Tiny-Q4_K_M.gguf"
)

var (
	must = disktest.Must
	tiny = localtest.GGUF("{{ tools }}", 8192) + strings.Repeat("weights ", 20_000)
)

func TestMain(m *testing.M) {
	localtest.Serve()
	m.Run()
}

func unwatched(protocol.Progress) {}

func libraryWith(t *testing.T, files map[string]string, intercept func(http.ResponseWriter, *http.Request) bool) Library {
	if files == nil {
		files = map[string]string{"Tiny-Q4_K_M.gguf": tiny}
	}
	localtest.Hub(t, files, intercept)
	library, err := OpenLibrary()
	must(t, err)
	return library
}

func wantModel(t *testing.T, library Library, name, content string) {
	t.Helper()
	file, err := library.Get(t.Context(), name, unwatched)
	if got, _ := os.ReadFile(file); err != nil || string(got) != content {
		t.Errorf("%s: got %d bytes in %q, and %v", name, len(got), file, err)
	}
}

func TestNamesAsPeopleWriteThem(t *testing.T) {
	library := libraryWith(t, map[string]string{
		"Tiny-Q4_K_M.gguf": tiny, "big/Tiny Q.Q8_0.gguf": tiny + "8", "mmproj-Q8_0.gguf": "eyes", "README.md": "", "../out-F16.gguf": tiny,
	}, nil)
	for _, name := range []string{repository, repository + "/", "hf.co/" + repository, " " + tinyName + "\n", "tiny-q4_k_m"} {
		wantModel(t, library, name, tiny)
	}
	for _, name := range []string{repository + ":q8_0", "https://huggingface.co/" + repository + "/blob/main/big/Tiny%20Q.Q8_0.gguf?download=true"} {
		wantModel(t, library, name, tiny+"8")
	}
	for name, text := range map[string]string{
		repository + ":F16": "Name one of the models", "maker/Other": "has no maker/Other", "nonsense": "neither a file nor",
		repository + "/../../x.gguf": "neither a file nor", "": "neither a file nor", "./gone.gguf": "does not exist",
	} {
		_, err := library.Get(t.Context(), name, unwatched)
		expect.Error(t, err, text)
	}
}

func TestAModelFromAFolder(t *testing.T) {
	library := libraryWith(t, nil, nil)
	root := disktest.Dir(t, disktest.Files{
		"one/deep/A.GGUF": tiny, "one/mmproj-A.gguf": "eyes", "two/a.gguf": tiny, "two/b.gguf": "<html>", "none/a.txt": "",
		"cut.gguf": tiny[:200], "eyes.gguf": localtest.GGUF("", 0),
	})
	wantModel(t, library, filepath.Join(root, "one"), tiny)
	wantModel(t, library, `"`+filepath.Join(root, "two", "a.gguf")+`"`, tiny)
	for name, text := range map[string]string{
		"two": "a.gguf and b.gguf", "none": "no model in GGUF", "two/b.gguf": "not a GGUF file", "cut.gguf": "damaged", "eyes.gguf": "no language model",
	} {
		_, err := library.Get(t.Context(), filepath.Join(root, name), unwatched)
		expect.Error(t, err, text)
	}
}

func TestACancelledDownloadIsListedAndResumed(t *testing.T) {
	var resumedAt atomic.Value
	library := libraryWith(t, nil, func(w http.ResponseWriter, r *http.Request) bool {
		if from := r.Header.Get("Range"); from != "" {
			resumedAt.Store(from)
			return false
		}
		fmt.Fprint(w, tiny[:len(tiny)/2])
		<-r.Context().Done()
		return true
	})
	ctx, cancel := context.WithCancel(t.Context())
	_, err := library.Get(ctx, tinyName, func(protocol.Progress) {
		_, err := library.Get(t.Context(), tinyName, unwatched) // progress may be told again after the cancel
		expect.Error(t, err, "being downloaded already")
		cancel()
	})
	part, _ := library.find(tinyName)
	if !errors.Is(err, context.Canceled) || part.Downloaded == 0 || part.File != "" {
		t.Fatalf("got %v and %+v", err, part)
	}
	var last protocol.Progress
	_, err = library.Get(t.Context(), tinyName, func(p protocol.Progress) { last = p })
	if size := int64(len(tiny)); err != nil || last.Done != size || last.Total != size || resumedAt.Load() != fmt.Sprintf("bytes=%d-", part.Downloaded) {
		t.Errorf("got %v and %+v, from %v", err, last, resumedAt.Load())
	}
	t.Setenv("HF_ENDPOINT", "offline")
	wantModel(t, library, tinyName, tiny)
}

func TestABrokenConnectionIsTakenUpAgain(t *testing.T) {
	for _, ranges := range []bool{true, false} {
		var requests atomic.Int32
		library := libraryWith(t, nil, func(w http.ResponseWriter, r *http.Request) bool {
			if requests.Add(1) == 1 {
				fmt.Fprint(w, tiny[:len(tiny)/2])
				panic(http.ErrAbortHandler)
			}
			if !ranges {
				r.Header.Del("Range")
			}
			return false
		})
		wantModel(t, library, tinyName, tiny)
	}
}

func TestAWrongDownloadIsNeverAModel(t *testing.T) {
	for sent, text := range map[string]string{tiny[:len(tiny)-1] + "X": "checksum", "<html>": "less than the whole"} {
		library := libraryWith(t, nil, func(w http.ResponseWriter, _ *http.Request) bool {
			fmt.Fprint(w, sent)
			return true
		})
		_, err := library.Get(t.Context(), tinyName, unwatched)
		expect.Error(t, err, text)
		if m, _ := library.find(tinyName); m.File != "" || m.Downloaded > 6 {
			t.Errorf("it left %+v", m)
		}
	}
}

func TestListingsThatAreRefusedBeforeAnyDownload(t *testing.T) {
	library := libraryWith(t, nil, nil)
	for listing, text := range map[string]string{
		`[{"path":"a.gguf","size":4000000000000000,"lfs":{"oid":"` + strings.Repeat("0", 64) + `"}}]`: "Make room",
		`[{"path":"a.gguf","size":4}]`: "no checksum", `[{"path":"model.safetensors"}]`: "no model in GGUF", `<html>`: "list of files",
	} {
		hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, listing) }))
		t.Setenv("HF_ENDPOINT", hub.URL)
		_, err := library.Get(t.Context(), repository, unwatched)
		expect.Error(t, err, text)
		hub.Close()
	}
}

func TestASplitModelIsDownloadedAndRemovedAsOne(t *testing.T) {
	library := libraryWith(t, map[string]string{"Big-00001-of-00002.gguf": tiny, "Big-00002-of-00002.gguf": "more"}, nil)
	wantModel(t, library, repository, tiny)
	if models := library.List().Models[len(catalogue):]; len(models) != 1 || models[0].Title != "Big" || models[0].Bytes != int64(len(tiny)+4) {
		t.Errorf("got %+v", models)
	}
	keep := func(string) error { return nil }
	must(t, library.Remove("big", keep))
	expect.Error(t, library.Remove("big", keep), "No model called")
}

func TestTheSuggestionAndTheWindowFollowMemory(t *testing.T) {
	h, err := readHeader(filepath.Join(disktest.Dir(t, disktest.Files{"a.gguf": tiny}), "a.gguf"))
	must(t, err)
	h.bytes = 2_500_000_000
	for _, c := range []struct {
		memory float64
		title  string
		window int
	}{{0, "Qwen3.5-2B", 4096}, {5.8, "Qwen3.5-2B", 8192}, {7.4, "Qwen3.5-4B", 16384}, {15.3, "Qwen3.5-9B", 32768}, {64, "Qwen3-30B-A3B", 32768}} {
		bytes := int64(c.memory * gibibyte)
		models := slices.DeleteFunc(catalogueFor(bytes), func(m protocol.LocalModel) bool { return !m.Suggested })
		if len(models) != 1 || models[0].Title != c.title || h.window(bytes) != c.window {
			t.Errorf("%v GiB: got %+v and %d tokens", c.memory, models, h.window(bytes))
		}
	}
	if memory() < gibibyte/4 {
		t.Errorf("this computer has %d bytes", memory())
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(localtest.GGUF("tools", 8192))
	f.Fuzz(func(t *testing.T, file string) {
		h := header{numbers: map[string]int64{}, texts: map[string]string{}}
		if h.parse(&decoder{Reader: bufio.NewReader(strings.NewReader(file))}) {
			if window := h.window(8 * gibibyte); window < minWindow || window > maxWindow {
				t.Errorf("got %d tokens", window)
			}
		}
	})
}
