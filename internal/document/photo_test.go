package document

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"steward/internal/photo/phototest"
)

func TestPhotoMetadata(t *testing.T) {
	for file, want := range map[string]string{
		phototest.JPEG(phototest.Tags{
			0x010f: "Apple", 0x0110: "iPhone 15", 0x010e: "The harbour",
			0x8769: phototest.Tags{0x9003: "2024:05:17 14:03:22", 0x9011: "+02:00", 0x829a: []uint32{1, 250}, 0x829d: []uint32{16, 10}, 0x8827: uint16(50)},
			0x8825: phototest.Tags{1: "N", 2: []uint32{53, 1, 30, 1, 0, 1}, 3: "W", 4: []uint32{9, 1, 0, 1, 36, 1}},
		}): "Format: JPEG, 16 × 8 pixels\nTaken: 2024-05-17 14:03:22 +02:00\nCamera: Apple iPhone 15\nExposure: 1/250 s, f/1.6, ISO 50\n" +
			"Position: latitude 53.50000, longitude -9.01000\nCaption: The harbour\n",
		phototest.JPEG(nil)[:20]:         "Format: JPEG\nTaken: not recorded\n",
		phototest.Video(time.Unix(0, 0)): "Format: MP4, 1m30s\nTaken: not recorded\n",
	} {
		doc, err := NewReader().Read(t.Context(), Request{Name: "photo", File: strings.NewReader(file), Size: int64(len(file))})
		if len(doc.Pages) != 1 || doc.Pages[0].Text != want || doc.Format != Picture {
			t.Errorf("got %+v, %v; want %q", doc, err, want)
		}
	}
}

func TestZIPListing(t *testing.T) {
	entries := []string{"docs/", "", "\xba\xcf\xcd\xac.txt", "12345", "two\nlines", "", "__MACOSX/._a", "x"}
	for i := range 500 {
		entries = append(entries, fmt.Sprintf("docs/file %d", i), "x")
	}
	file := zipped(entries...)
	// This marks the last entry as encrypted, in the directory.
	flags := strings.LastIndex(file, "PK\x01\x02") + 8
	file = file[:flags] + string([]byte{file[flags] | 1}) + file[flags+1:]

	doc, err := NewReader().Read(t.Context(), Request{Name: "a.zip", File: strings.NewReader(file), Size: int64(len(file))})
	if err != nil || doc.PageCount != 3 || !strings.Contains(doc.Note, "GBK") {
		t.Fatalf("got %d pages, %q, %v", doc.PageCount, doc.Note, err)
	}
	const start = "ZIP archive of 502 files, 505 B when unpacked\ndocs/\n合同.txt\t5 B\ntwo\\u{A}lines\t0 B\ndocs/file 0\t1 B\n"
	if first, last := doc.Pages[0].Text, doc.Pages[2].Text; !strings.HasPrefix(first, start) || !strings.HasSuffix(last, "docs/file 499\t1 B\tencrypted\n") {
		t.Errorf("the listing is %.200q … %q", first, last)
	}
}
