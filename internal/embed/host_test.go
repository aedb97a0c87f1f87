package embed

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/expect"
	"steward/internal/i18n"
)

func TestAWorkerComesAndGoes(t *testing.T) {
	t.Parallel()
	model := tiny{kind: "bert", dtype: "F32"}
	encoder := opened(t, NewEncoder, runtimeLibrary(t), model.save(t, "tiny", nil))
	query := func() {
		t.Helper()
		vector, err := encoder.Query(t.Context(), "march")
		if err != nil {
			t.Fatal(err)
		}
		wantDirection(t, vector, sumOf(model.forward("march", "")))
	}
	if encoder.link != nil {
		t.Error("a worker was started before it was needed")
	}

	query()
	killed := encoder.link
	_ = killed.worker.Stop()
	_, err := killed.ask(t.Context(), request{Texts: []string{"march"}})
	expect.Error(t, err, "its process broke down")

	query()
	idle := encoder.link
	encoder.idle.Reset(0)
	<-idle.ended.Done()

	query()
	last := encoder.link
	encoder.Close()
	if _, err := encoder.Query(t.Context(), "march"); !errors.Is(err, fs.ErrClosed) || !last.broken() {
		t.Errorf("after Close, a query gives %v", err)
	}
}

func TestACancelledCallLeavesTheWorkerInUse(t *testing.T) {
	t.Parallel()
	encoder := opened(t, NewEncoder, runtimeLibrary(t), (&tiny{kind: "bert", dtype: "F32"}).save(t, "tiny", nil))
	l, err := encoder.acquire()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.ask(ctx, request{Texts: slices.Repeat([]string{"march"}, 1000)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := encoder.Query(t.Context(), "march"); err != nil || encoder.link != l {
		t.Errorf("the next query gives %v, or needed another worker", err)
	}
}

func TestWeightsThatAreReplacedAreNotUsedUnderTheOldID(t *testing.T) {
	folder := (&tiny{kind: "bert", dtype: "F32"}).save(t, "tiny", nil)
	encoder := opened(t, NewEncoder, os.Args[0], folder)
	put(t, filepath.Join(folder, "model.safetensors"), []byte("others"))
	_, err := encoder.Query(t.Context(), "march")
	expect.Error(t, err, "model.safetensors has changed")
}

func TestAWorkerSaysInTheUsersLanguageThatTheLibraryIsNone(t *testing.T) {
	folder := (&tiny{kind: "bert", dtype: "F32"}).save(t, "tiny", object{"onnxruntime.dll": "no library"})
	i18n.Use(i18n.Chinese)
	defer i18n.Use(i18n.English)
	_, err := opened(t, NewEncoder, filepath.Join(folder, "onnxruntime.dll"), folder).Query(t.Context(), "march")
	if expect.Error(t, err, "ONNX Runtime could not be loaded"); !strings.Contains(i18n.Explain(err), "无法加载 ONNX Runtime") {
		t.Errorf("the user reads %q", i18n.Explain(err))
	}
}

func TestDamageThatOnlyAWorkerFindsIsNamed(t *testing.T) {
	library := runtimeLibrary(t)
	model := tiny{kind: "bert", dtype: "F32"}
	model.save(t, "sound", nil)
	model.weights["embeddings.LayerNorm.bias"][0] = math.NaN()
	for cause, files := range map[string]object{
		"values that are no numbers":       {"model.safetensors": model.safetensors()},
		"tokenizer.json is damaged":        {"tokenizer.json": []byte("{")},
		"ONNX Runtime refused its weights": {"model.safetensors": nil, "model.onnx": []byte("<html>")},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			folder := (&tiny{kind: "bert", dtype: "F32"}).save(t, "unsound", files)
			_, err := opened(t, NewEncoder, library, folder).Query(t.Context(), "march")
			expect.Error(t, err, "the model unsound cannot be used: ", cause)
		})
	}
}

func TestAQueryPassesBackgroundWorkAndCancellingDropsTheRest(t *testing.T) {
	const passages = 100
	in, toWorker := io.Pipe()
	fromWorker, out := io.Pipe()
	defer toWorker.Close()
	started, gate := make(chan struct{}, passages), make(chan struct{})
	var runs atomic.Int32
	go answer(json.NewDecoder(in), json.NewEncoder(out), func(_, text string) ([]float32, error) {
		if text == "passage" {
			runs.Add(1)
			started <- struct{}{}
			<-gate
		}
		return []float32{1}, nil
	})
	requests, replies := json.NewEncoder(toWorker), json.NewDecoder(fromWorker)
	next := func() (r reply) {
		if err := replies.Decode(&r); err != nil {
			t.Fatal(err)
		}
		return r
	}

	_ = requests.Encode(request{ID: 1, Texts: slices.Repeat([]string{"passage"}, passages), Background: true})
	<-started
	_ = requests.Encode(request{ID: 1, Cancel: true})
	_ = requests.Encode(request{ID: 2, Texts: []string{"question"}})
	if r := next(); r.ID != 2 || len(r.Results) != 1 {
		t.Errorf("the first reply is %+v", r)
	}
	close(gate)
	if r := next(); r.ID != 1 || r.Fault == nil || runs.Load() > mostLanes+1 {
		t.Errorf("after %d passages, the second reply is %+v", runs.Load(), r)
	}
}
