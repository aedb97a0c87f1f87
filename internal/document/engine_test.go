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
	"runtime"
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
	// It is not merely abandoned: the parser lets the collector run, and then returns.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.pdf.stepTimeout = stepTimeout
	returned := make(chan error, 1)
	_, _ = withPDF(ctx, r.pdf, request(t, "a.pdf", endless, ""), func(pdf *openPDF, _ int, _ func()) (Page, error) {
		go func() {
			runtime.GC()
			cancel()
		}()
		page, err := pdf.page(1)
		returned <- err
		return page, err
	})
	if err := <-returned; err == nil {
		t.Error("the endless page was read")
	}
	stillReads(t, r)
}

func TestPDFLargerThanTheMemoryLimit(t *testing.T) {
	const pages, pictureBytes = 20, 4 << 20
	var (
		scan     testPDF
		contents []string
	)
	image := stream("/Subtype /Image /Width 2048 /Height 2048 /BitsPerComponent 8 /ColorSpace /DeviceGray",
		strings.Repeat("x", pictureBytes))
	for i := range pages {
		scan.extra = append(scan.extra, image)
		scan.resources += fmt.Sprintf("/I%d %d 0 R ", i, i+4)
		contents = append(contents, fmt.Sprintf("/I%d Do ", i)+say(fmt.Sprint(i+1)))
	}
	scan.resources = "/XObject << " + scan.resources + ">>"

	r := ownReader(t)
	r.pdf.memoryBytes = pages * pictureBytes
	doc, err := r.Read(t.Context(), request(t, "a.pdf", scan.with(contents...), ""))
	if err != nil || doc.Pages[pages-1].Text != fmt.Sprint(pages) {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	_, err := run(t.Context(), reader.pdf, func(pdfium.Pdfium, func()) (Document, error) { panic("bad file") })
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

// BenchmarkFirstRead reads one page with a new Reader, as a new process does.
func BenchmarkFirstRead(b *testing.B) {
	req := request(b, "a.pdf", pdfOf(say("hello")), "")
	read(b, req)
	firstRead := func(b *testing.B, cacheDir string) {
		r := &Reader{pdf: newEngine(cacheDir)}
		defer r.Close()
		if _, err := r.Read(b.Context(), req); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("empty cache", func(b *testing.B) {
		for b.Loop() {
			firstRead(b, b.TempDir())
		}
	})
	b.Run("filled cache", func(b *testing.B) {
		for b.Loop() {
			firstRead(b, reader.pdf.cacheDir)
		}
	})
}

func TestTheFormerEnginesCacheIsRemoved(t *testing.T) {
	r := ownReader(t)
	former := filepath.Join(r.pdf.cacheDir, "wazero-v1.12.0-amd64-linux")
	if err := errors.Join(os.MkdirAll(former, 0o700), r.Warm(t.Context())); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(former); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
