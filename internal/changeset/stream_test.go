package changeset

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
)

var streamTime = time.Date(2010, 1, 2, 3, 4, 6, 0, time.UTC)

// doubled is a stream of a file's content, twice.
func (b bench) doubled(source string) Stream {
	return Stream{Sources: []string{b.path(source)}, Modified: streamTime, Write: func(_ context.Context, w io.Writer) error {
		for range 2 {
			file, err := b.disk.Open(b.path(source))
			if err != nil {
				return err
			}
			if err := errors.Join(copying(file)(w), file.Close()); err != nil {
				return err
			}
		}
		return nil
	}}
}

func TestStreamsRunBeforeTheirSourceGoes(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	before := disktest.Snapshot(t, b.root)
	b.apply("task", "stream new/deep/x a", "stream new/deep/y a", "copy new/deep/x z", "delete a")
	after := files{"new/deep/x": "AA", "new/deep/y": "AA", "z": "AA"}
	b.want(after)
	info, err := os.Stat(b.path("new/deep/x"))
	must(t, err)
	expect.Equal(t, streamTime, info.ModTime())

	sets, err := b.Sets("task")
	must(t, err)
	expect.Equal(t, [][]int{{0}, {1}, {2, 3}, {4, 5}}, b.wavesOf(sets[0].Steps))

	must(t, second(b.Undo(t.Context(), "task", AllOrNone)))
	b.wantSnapshot(before)
	must(t, second(b.Redo(t.Context(), "task", AllOrNone)))
	b.want(after)
}

func TestStreamIsBoundToItsSource(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	changes := b.changes("stream new/x a")
	disktest.Write(t, b.root, files{"a": "longer"})
	expect.Error(t, b.Recheck(changes), "changed after the preview")

	// With its size and time as they were, only the digest tells.
	disktest.Write(t, b.root, files{"a": "B"})
	must(t, b.Recheck(changes))
	if err := b.Apply(t.Context(), "task", "", changes); !errors.Is(err, ErrDrift) {
		t.Fatal(err)
	}
	b.want(files{"a": "B"})
}

func TestStreamRefusals(t *testing.T) {
	b := newBench(t, files{"a": "A", "b": "B"})
	expect.Error(t, second(b.plan("stream b a")), "nothing is overwritten")
	expect.Error(t, second(b.plan("move a c", "stream x c")), "later reply")
	expect.Error(t, second(b.plan("stream x a", "write x text")), "later reply")
}

func TestStreamIsNotHeld(t *testing.T) {
	const size = 32 << 20
	b, block := newBench(t, nil), make([]byte, 64<<10)
	stream := Stream{IndexBytes: 100 << 10, Write: func(_ context.Context, w io.Writer) (err error) {
		for n := 0; n < size && err == nil; n += len(block) {
			_, err = w.Write(block)
		}
		return err
	}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	plan := b.NewPlan()
	must(t, plan.Stream(t.Context(), b.path("large"), stream))
	runtime.ReadMemStats(&after)
	expect.Equal(t, size, plan.Changes()[0].Size)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size/8 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestEnds(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for range 200 {
		kept, whole := &ends{most: 10}, []byte{}
		for range 3 + random.Uint64()%5 {
			part := make([]byte, 4+random.Uint64()%12)
			_, _ = random.Read(part)
			_, _ = kept.Write(part)
			whole = append(whole, part...)
		}
		for offset := range len(whole) - 3 {
			got := make([]byte, 4)
			_, err := kept.ReadAt(got, int64(offset))
			if atEnd := offset <= 6 || offset >= len(whole)-10; err != nil && atEnd || err == nil && !bytes.Equal(got, whole[offset:][:4]) {
				t.Fatalf("at %d of %x: %x, %v", offset, whole, got, err)
			}
		}
	}
}
