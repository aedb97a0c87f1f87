package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
)

// hookedFile calls before on each read within the middle of a padded PDF,
// which only PDFium looks at.
type hookedFile struct {
	io.ReaderAt
	before func() error
}

func (f hookedFile) ReadAt(p []byte, offset int64) (int, error) {
	if offset > headBytes && offset < 2*headBytes {
		if err := f.before(); err != nil {
			return 0, err
		}
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func hookedRequest(t *testing.T, before func() error) Request {
	padding := func(n int) string { return strings.Repeat(" ", n) }
	req := request(t, "a.pdf", pdfOf(padding(headBytes*3/2), say("hello"), padding(2*tailBytes)), "")
	req.File = hookedFile{req.File, before}
	return req
}

// ownReader has an engine of its own on the shared, filled cache.
func ownReader(t *testing.T) *Reader {
	if err := reader.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	r := &Reader{pdf: newEngine(reader.pdf.cacheDir)}
	t.Cleanup(r.pdf.close)
	return r
}

func stillReads(t *testing.T, r *Reader) {
	t.Helper()
	doc, err := r.Read(t.Context(), request(t, "a.pdf", pdfOf(say("hello")), ""))
	if err != nil || doc.Pages[0].Text != "hello" {
		t.Errorf("a good PDF gave %+v, %v", doc, err)
	}
}

func TestDiskErrorIsNotTakenForABlankPage(t *testing.T) {
	unplugged := errors.New("unplugged")
	if _, err := reader.Read(t.Context(), hookedRequest(t, func() error { return unplugged })); !errors.Is(err, unplugged) {
		t.Errorf("got %v", err)
	}
}

func TestCancelledReadsFreeTheirInstances(t *testing.T) {
	for range maxInstances + 1 {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		stuck := hookedRequest(t, func() error {
			cancel()
			<-t.Context().Done()
			return nil
		})
		if _, err := reader.Read(ctx, stuck); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
	}
	stillReads(t, reader)
}

func TestEndlessPageIsStopped(t *testing.T) {
	// Each form draws the next twenty times, which makes 20^12 drawings.
	var forms []string
	for i := range 12 {
		entries := fmt.Sprintf("/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X %d 0 R >> >>", i+5)
		forms = append(forms, stream(entries, strings.Repeat("/X Do ", 20)))
	}
	endless := testPDF{resources: "/XObject << /X 4 0 R >>", extra: forms}.with("/X Do")

	r := ownReader(t)
	r.pdf.stepTimeout = 100 * time.Millisecond
	if _, err := r.Read(t.Context(), request(t, "a.pdf", endless, "")); !errors.Is(err, errTooSlow) {
		t.Errorf("got %v", err)
	}
	r.pdf.stepTimeout = stepTimeout
	stillReads(t, r)
}

func TestPanicBecomesAnError(t *testing.T) {
	_, err := reader.pdf.run(t.Context(), func(pdfium.Pdfium, func()) (Document, error) { panic("bad file") })
	if !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
	stillReads(t, reader)
}

func TestCloseEndsARead(t *testing.T) {
	r := ownReader(t)
	stuck := hookedRequest(t, func() error {
		err := r.Close()
		<-t.Context().Done()
		return err
	})
	for range 2 { // one under way, and one after
		if _, err := r.Read(t.Context(), stuck); !errors.Is(err, errClosed) {
			t.Errorf("got %v", err)
		}
	}
}

func TestConcurrentReadsKeepApart(t *testing.T) {
	var running sync.WaitGroup
	for i := range 3 * maxInstances {
		want := fmt.Sprint("document ", i)
		req := request(t, "a.pdf", pdfOf(say(want)), "")
		running.Go(func() {
			if doc, err := reader.Read(t.Context(), req); err != nil || doc.Pages[0].Text != want {
				t.Errorf("%s: got %+v, %v", want, doc, err)
			}
		})
	}
	running.Wait()
}

func TestDamagedCacheIsDropped(t *testing.T) {
	r := ownReader(t)
	filled := os.DirFS(r.pdf.cacheDir)
	r.pdf.cacheDir = t.TempDir()
	entries, err := fs.Glob(filled, "*/*")
	if err := errors.Join(err, os.CopyFS(r.pdf.cacheDir, filled)); err != nil || len(entries) == 0 {
		t.Fatalf("the cache holds %q: %v", entries, err)
	}
	for _, entry := range entries {
		if err := os.Truncate(filepath.Join(r.pdf.cacheDir, entry), 1000); err != nil {
			t.Fatal(err)
		}
	}
	stillReads(t, r)
	if _, err := os.Stat(r.pdf.cacheDir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the damaged cache is still there: %v", err)
	}
}

func TestMutatedPDFsReadOrNameACause(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	good := pdfOf(say("one"), say("two"))
	for i := range 60 {
		data := []byte(good)
		for range 1 + i/4 {
			data[random.IntN(len(data))] = byte(random.UintN(256))
		}
		doc, err := reader.Read(t.Context(), request(t, "a.pdf", string(data), ""))
		switch {
		case err == nil && len(doc.Pages) != doc.PageCount:
			t.Errorf("mutation %d lost pages silently: %+v", i, doc)
		case err != nil && !strings.Contains(err.Error(), "damaged"):
			t.Errorf("mutation %d: %v", i, err)
		}
	}
}
