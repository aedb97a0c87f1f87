package document

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// reader is shared, so that PDFium is compiled once.
var reader *Reader

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "steward-pdfium")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	reader = &Reader{pdf: newEngine(cache)}
	defer reader.Close()
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func request(t testing.TB, name, data, pages string) Request {
	t.Helper()
	wanted, err := ParseRange(pages)
	if err != nil {
		t.Fatal(err)
	}
	return Request{Name: name, File: bytes.NewReader([]byte(data)), Size: int64(len(data)), Pages: wanted}
}

func read(t testing.TB, req Request) Document {
	t.Helper()
	doc, err := reader.Read(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func texts(doc Document) []string {
	var all []string
	for _, page := range doc.Pages {
		all = append(all, page.Text)
	}
	return all
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "All": "", "3": "3", "2 – 5": "2-5", "2-": "2-", "6,1,4-5,": "1,4-6", "1-;3": "1-",
	} {
		if got, err := ParseRange(text); err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"0": "count from 1", "5-2": "backwards", "-3": "not a page range", "two": "not a page range",
		",": "not a page range", "1-2-3": "not a page range", "99999999999999999999": "not a page range",
	} {
		if _, err := ParseRange(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

// Stored citations name these pages, so the cuts are pinned.
func TestTextPages(t *testing.T) {
	line, word := strings.Repeat("é", 2999)+"\n", strings.Repeat("w", 2999)+" "
	for name, c := range map[string]struct {
		data string
		want []string
	}{
		"endings and mark":  {"\uFEFFa\r\nb\rc\n", []string{"a\nb\nc\n"}},
		"UTF-16":            {"\xff\xfe\xe9\x00\r\x00\n\x00", []string{"é\n"}},
		"form feeds":        {"a\n\f\nb\f\fc\f", []string{"a\n", "b", "", "c"}},
		"at a line end":     {line + line, []string{line, line}},
		"at a space":        {word + word, []string{word, word}},
		"within a word":     {strings.Repeat("中", 4001), []string{strings.Repeat("中", 4000), "中"}},
		"mentioning %PDF-1": {"see %PDF-1.4", []string{"see %PDF-1.4"}},
	} {
		doc := read(t, request(t, "notes.txt", c.data, ""))
		if !reflect.DeepEqual(texts(doc), c.want) || doc.PageCount != len(c.want) || doc.Note != "" {
			t.Errorf("%s: got %.40q of %d pages, note %q", name, texts(doc), doc.PageCount, doc.Note)
		}
	}
}

func TestTextInAnotherEncodingHasANote(t *testing.T) {
	if doc := read(t, request(t, "a.csv", "caf\xe9", "")); !strings.Contains(doc.Note, "read as Windows-1252") {
		t.Errorf("got %+v", doc)
	}
}

func TestTextPagesLoseNothing(t *testing.T) {
	run := rapid.Custom(func(t *rapid.T) string {
		unit := rapid.SampledFrom([]string{"a", "中", "word ", "line\n", "\n"}).Draw(t, "unit")
		return strings.Repeat(unit, rapid.IntRange(1, 2*pageChars).Draw(t, "count"))
	})
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(run, 1, 5).Draw(rt, "runs"), "")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(rt, "ending")
		pages := texts(read(t, request(t, "a.txt", strings.ReplaceAll(text, "\n", ending), "")))
		if strings.Join(pages, "") != text {
			rt.Fatal("the pages do not add up to the text")
		}
		for i, page := range pages {
			if n := utf8.RuneCountInString(page); n == 0 || n > pageChars || !utf8.ValidString(page) {
				rt.Fatalf("page %d has %d characters", i+1, n)
			}
		}
	})
}

func TestRangesAndRest(t *testing.T) {
	for name, data := range map[string]string{
		"text": "p1\fp2\fp3\fp4\fp5",
		"PDF":  pdfOf(say("p1"), say("p2"), say("p3"), say("p4"), say("p5")),
	} {
		for _, c := range []struct {
			pages    string
			maxBytes int
			want     string
		}{
			{"2,4-9", 0, `["p2" "p4" "p5"] rest ""`},
			{"", 5, `["p1" "p2"] rest "3-5"`},
			{"1,3,5-", 1, `["p1"] rest "3,5"`},
		} {
			req := request(t, name, data, c.pages)
			req.MaxBytes = c.maxBytes
			doc := read(t, req)
			if got := fmt.Sprintf("%q rest %q", texts(doc), doc.Rest); got != c.want || doc.PageCount != 5 {
				t.Errorf("%s, pages %q: got %s of %d, want %s", name, c.pages, got, doc.PageCount, c.want)
			}
		}
		_, err := reader.Read(t.Context(), request(t, name, data, "6"))
		if err == nil || !strings.Contains(err.Error(), "no page 6, as it has 5 pages") {
			t.Errorf("%s, page 6: got %v", name, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good, key := pdfOf(say("hello")), strings.Repeat("ab", 32)
	withTrailer := func(entries string) string { return strings.Replace(good, "/Root", entries+" /Root", 1) }
	for _, c := range []struct{ name, data, want string }{
		{"empty.pdf", "", "it is empty"},
		{"half.pdf", good[:len(good)/2], "cut short"},
		{"half an update.pdf", good + "9 0 obj\n<<", "cut short"},
		{"corrupt.pdf", "%PDF-1.4\nnonsense\nstartxref\n9\n%%EOF", "a damaged PDF"},
		{"lost page.pdf", strings.Replace(good, "/Count 1", "/Count 2", 1), "page 2 of 2 is damaged"},
		{"locked.pdf", withTrailer("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <" + key + "> /U <" + key + "> >>"),
			"locked with a password"},
		{"certificate.pdf", withTrailer("/Encrypt << /Filter /Adobe.PubSec >>"), "certificate"},
		{"scan.pdf", pdfOf(fullPicture, ""), "it is a scan"},
		{"bad stream.pdf", pdfOf("\x78\x9c\xff\xfe"), "blank or damaged"},
		{"login.pdf", "<!DOCTYPE html><html></html>", "holds a web page"},
		{"notes.PDF", "plain words", "damaged or not one"},
		{"photo.pdf", "8BPS\x00\x01\x00\x00", "it is a kind of picture"},
		{"letter.DOCX", "PK\x03\x04\x00\x00", "cut short"},
		{"letter.txt", `{\rtf1 hello}`, "Rich Text document (.rtf), which cannot be read; open it and save it as .docx"},
		{"files", "PK\x03\x04\x00\x00", "cut short"},
		{"data.bin", "\x01\x02\x00\x03", "neither text nor a kind of document"},
	} {
		_, err := reader.Read(t.Context(), request(t, c.name, c.data, ""))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.name, err, c.want)
		}
	}
}

func TestSizeLimits(t *testing.T) {
	for data, limit := range map[string]int64{"%PDF-1.4": maxPDFBytes, "words": maxTextBytes} {
		req := request(t, "large", data, "")
		req.Size = limit + 1
		if _, err := reader.Read(t.Context(), req); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
			t.Errorf("%s: got %v", data, err)
		}
	}
}
