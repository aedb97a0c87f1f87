package document

import (
	"bytes"
	"errors"
	"image"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"
)

// cachingReaders share a cache. The second has no engine, and so reads only what the first has.
func cachingReaders(t testing.TB) (first, second *Reader) {
	kept := cache{t.TempDir()}
	second = &Reader{pdf: newEngine(""), cache: kept}
	second.pdf.close()
	return &Reader{pdf: reader.pdf, cache: kept}, second
}

func TestASecondReadNeedsNeitherEngineNorRecogniser(t *testing.T) {
	first, second := cachingReaders(t)
	e := &eye{name: "ocr", text: "confidential"}
	req := withEyes(request(t, "a.pdf", smallPDF(sayAt(2, 8, "confidential"), smallScan), ""), e)
	want, err := first.Read(t.Context(), req)
	got, again := second.Read(t.Context(), req)
	if err := errors.Join(err, again); err != nil || !reflect.DeepEqual(got, want) || len(e.sizes) != 1 {
		t.Errorf("got %+v, %v after %d recognitions; want %+v", got, err, len(e.sizes), want)
	}

	entries, _ := filepath.Glob(filepath.Join(first.cache.dir, "*"))
	for _, entry := range entries {
		kept, err := os.ReadFile(entry)
		if err != nil || bytes.Contains(kept, []byte("confidential")) {
			t.Errorf("the cache holds %q, %v", kept, err)
		}
		if err := os.WriteFile(entry, kept[:len(kept)/2], 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := first.Read(t.Context(), req); err != nil || !reflect.DeepEqual(got, want) || len(e.sizes) != 2 {
		t.Errorf("with damaged entries: got %+v, %v", got, err)
	}
}

func TestTheCacheServesOnlyTheSameContentAndPassword(t *testing.T) {
	r, _ := cachingReaders(t)
	for _, amount := range []string{"100", "900"} { // of the same name and size
		if doc, err := r.Read(t.Context(), request(t, "a.pdf", pdfOf(say(amount)), "")); err != nil || doc.Pages[0].Text != amount {
			t.Errorf("got %+v, %v; want %s", doc, err, amount)
		}
	}
	req := request(t, "a.pdf", lockedPDF("secret", "hello"), "")
	for i, want := range []error{nil, ErrLocked, ErrWrongPassword} {
		req.Password = []string{"secret", "", "guess"}[i]
		if _, err := r.Read(t.Context(), req); !errors.Is(err, want) {
			t.Errorf("with %q: got %v", req.Password, err)
		}
	}
}

func TestOnlyTheWantedPagesAreExtracted(t *testing.T) {
	r, _ := cachingReaders(t)
	data := pdfOf(say("one"), say("two"), say("three"))
	for i, pages := range []string{"3", "1"} {
		if _, err := r.Read(t.Context(), request(t, "a.pdf", data, pages)); err != nil {
			t.Fatal(err)
		}
		var kept extract
		r.cache.load(keyOf([]byte(data), ""), &kept)
		if got := slices.Sorted(maps.Keys(kept.Pages)); !slices.Equal(got, []int{1, 3}[1-i:]) {
			t.Errorf("after page %s, it has extracted %v", pages, got)
		}
	}
}

func TestAScanOfALargeFileIsKnownByItsPixels(t *testing.T) {
	e, kept := &eye{name: "ocr", text: "Total"}, cache{t.TempDir()}
	for _, shade := range []byte{1, 2, 1} {
		s := recognition{cache: kept, req: withEyes(request(t, "a.pdf", "a", ""), e), draw: func(int) (*image.RGBA, error) {
			return &image.RGBA{Pix: []byte{shade, 0, 0, 0, 0, 0, 0, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}, nil
		}}
		if doc, err := s.read(t.Context(), Document{PageCount: 1, Pages: []Page{{Number: 1, Scan: true}}}); err != nil || doc.Pages[0].Text != e.text {
			t.Errorf("got %+v, %v", doc, err)
		}
	}
	if len(e.sizes) != 2 {
		t.Errorf("two pictures took %d recognitions", len(e.sizes))
	}
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	c := cache{t.TempDir()}
	for i := range byte(4) {
		c.store(key{i}, i)
		path, _ := c.entry(key{i})
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Duration(int(i)-9)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	has := func(i byte) bool { return c.load(key{i}, new(byte)) }
	has(0)
	if c.trim(3, maxCacheBytes); has(1) || !has(0) || !has(2) || !has(3) {
		t.Error("want all but entry 1 kept")
	}
	if c.trim(3, 1); has(0) || has(2) || has(3) {
		t.Error("want none kept within one byte")
	}
}
