package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"steward/internal/quote"
)

// zipped takes a name and a content for each entry.
func zipped(pairs ...string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(pairs, 2) {
		entry, _ := w.Create(pair[0])
		_, _ = io.WriteString(entry, pair[1])
	}
	_ = w.Close()
	return data.String()
}

func wordFile(body string) string {
	return zipped("[Content_Types].xml", "<Types/>", "word/document.xml", "<document><body>"+body+"</body></document>")
}

// compound returns the start of a compound file whose directory, in its fourth sector, has the streams.
func compound(streams ...string) string {
	data := make([]byte, (4+len(streams))*512)
	copy(data, compoundMagic)
	data[30], data[48] = 9, 3
	for i, name := range streams {
		_, _ = binary.Encode(data[4*512+(i+1)*128:], binary.LittleEndian, utf16.Encode([]rune(name))) // after the root's entry
	}
	return string(data)
}

func TestTheContentDecidesTheFormat(t *testing.T) {
	const page, mail = "<!DOCTYPE html><html><p>Hello", "From: a@example.com\n\nHello"
	open := func(kind string) string {
		return zipped("mimetype", "application/vnd.oasis.opendocument."+kind,
			"content.xml", "<c><body><text><p>Hello</p></text></body></c>")
	}
	for _, c := range []struct {
		name, data string
		want       Format
	}{
		{"letter.docx", wordFile("<p><t>Hello</t></p>"), DOCX},
		{"renamed.pdf", wordFile("<p><t>Hello</t></p>"), DOCX},
		{"renamed.doc", open("text"), ODT},
		{"template.ott", open("text-template"), ODT},
		{"page.HTM", "Hello", HTML},
		{"statement.xls", page, HTML},
		{"download", page, HTML},
		{"source.txt", page, Text},
		{"notes.md", page, Text},
		{"message.eml", mail, EML},
		{"export.doc", mail, EML},
		{"message.txt", mail, Text},
		{"notes.eml", "Hello there", Text},
		{"notes.doc", "Hello", Text},
	} {
		if doc := read(t, request(t, c.name, c.data, "")); doc.Format != c.want || !strings.Contains(doc.Pages[0].Text, "Hello") {
			t.Errorf("%s: got %+v, want %s", c.name, doc, c.want)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	letter := wordFile("<p><t>Hello</t></p>")
	for _, c := range []struct{ name, data, want string }{
		{"renamed.docx", compound("Data", "WordDocument", "Workbook"), "old Word document (.doc), which cannot be read; open it and save it as .docx"},
		{"book", compound("Workbook"), "save it as .xlsx"},
		{"talk.pps", compound("Current User", "PowerPoint Document"), "save it as .pptx"},
		{"mail", compound("__nameid_version1.0"), "save it as .eml"},
		{"long.xls", compound(), "save it as .xlsx"},
		{"drawing.vsd", compound("VisioDocument"), "an old format"},
		{"locked", compound("EncryptedPackage", "EncryptionInfo"), "locked with a password"},
		{"locked.pptx", compound()[:100], "locked with a password"},
		{"managed.docx", compound("DRMEncryptedDataSpace"), "rights management"},
		{"book.xlsb", zipped("xl/workbook.bin", ""), "save it as .xlsx"},
		{"letter.pages", zipped("Index/Document.iwa", ""), "save it as .docx"},
		{"half.docx", letter[:len(letter)/2], "cut short"},
		{"flipped.docx", strings.Replace(letter, "word/document.xml", "word/document.xml\x00", 1), "damaged"},
		{"thousandfold.docx", wordFile(strings.Repeat(" ", 8<<20)), "times its size, and the limit is 300"},
		{"login.docx", "<!DOCTYPE html><html></html>", "holds a web page"},
		{"zeros.docx", "\x00\x00\x00\x00", "named .docx but is damaged"},
		{"~$letter.docx", "\x04user\x00\x00", "lock file"},
		{"files.7z", "7z\xBC\xAF\x27\x1C\x00", "a .7z archive"},
	} {
		if _, err := reader.Read(t.Context(), request(t, c.name, c.data, "")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.name, err, c.want)
		}
	}
}

// A brokenFile stands for a parser that panics.
type brokenFile struct{}

func (brokenFile) ReadAt([]byte, int64) (int, error) { panic("out of range") }

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	for _, size := range []int64{2_000_000_000, 1 << 31} {
		req := Request{Name: "huge.docx", File: brokenFile{}, Size: size}
		_, readErr := reader.Read(t.Context(), req)
		_, viewErr := reader.View(t.Context(), req, View{})
		_, formatErr := reader.Format(req)
		for _, err := range []error{readErr, viewErr, formatErr} {
			if err == nil || !strings.Contains(err.Error(), "limit of 2 GB") {
				t.Errorf("%d bytes: got %v", size, err)
			}
		}
	}
}

func TestAPanicBecomesARefusal(t *testing.T) {
	req := Request{File: brokenFile{}, Size: 10}
	_, readErr := reader.Read(t.Context(), req)
	_, viewErr := reader.View(t.Context(), req, View{})
	_, formatErr := reader.Format(req)
	for _, err := range []error{readErr, viewErr, formatErr} {
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzRefusal(f *testing.F) {
	f.Add("a.docx", compound("EncryptionInfo"))
	f.Add("a.odt", zipped("mimetype", "application/vnd.oasis.opendocument.text"))
	f.Add("", "From: a@example.com\n\n")
	f.Fuzz(func(t *testing.T, name, data string) {
		_, _, _ = reader.identify(request(t, name, data, "")) // which does not recover
	})
}

// The samples are from Microsoft's markitdown. Each is read, with quotes on their pages, or refused with its cause.
func TestOfficeSamples(t *testing.T) {
	type expected struct {
		pages   int
		quotes  map[int][]string
		refusal string
	}
	samples := map[string]expected{
		"LICENSE": {pages: 1, quotes: map[int][]string{1: {"MIT License"}}},
		"test.docx": {pages: 2, quotes: map[int][]string{
			1: {"# Abstract", "AutoGen is an open-source framework that allows developers to build LLM applications"},
			2: {"## d666f1f7-46cb-42bd-9a39-9a39cf2a509f", "13 14 49e168b7-d2ae-407f-a055-2167576f39a1 15", "Picture: 图形用户界面"},
		}},
		"test_with_comment.docx": {pages: 2, quotes: map[int][]string{
			1: {"build LLM applications via multiple agents", `to build LLM applications": This is a test comment. 12df-321a`},
			2: {`Comment by Unknown Author (2024-12-15) after "23": Yet another comment in the doc.`},
		}},
		"test.pptx": {pages: 6, quotes: map[int][]string{
			2: {"Picture: The first page of the AutoGen ArXiv paper."},
			3: {"7 8 9 1b92870d-e3b5-4e65-8153-919f4ff45592 11 12"},
			4: {"Chart (bar): a3f6004b-6f4f-4ea8-bee3-3741f4dc385f", "2003 2003"},
			5: {"This is a nested shape with content in 2 shapes"},
		}},
		"test.epub": {pages: 3, quotes: map[int][]string{
			2: {"This is a test paragraph with some formatting."}, 3: {"This is a blockquote for testing."},
		}},
		"test.xlsx": {pages: 2, quotes: map[int][]string{
			1: {"Alpha Beta Gamma Delta", "58 6ff4173b-42a5-4784-9b19-f49caff4d93d 22 9"},
			2: {"13 14 15 affc7dad-52dc-4b98-9b5d-51e65d8a8ad0"},
		}},
		"test_mskanji.csv":                             {pages: 1, quotes: map[int][]string{1: {"名前,年齢,住所", "髙橋淳,35,名古屋"}}},
		"RECEIPT-2024-TXN-98765_retail_purchase.pdf":   {pages: 1, quotes: map[int][]string{1: {"TECHMART ELECTRONICS", "11/23/2024 14:32:18"}}},
		"REPAIR-2022-INV-001_multipage.pdf":            {pages: 3, quotes: map[int][]string{1: {"Claim # SF-1008 Make Jeep"}}},
		"MEDRPT-2024-PAT-3847_medical_report_scan.pdf": {refusal: "it is a scan"},
		"test.xls":             {refusal: "old Excel workbook (.xls), which cannot be read; open it and save it as .xlsx"},
		"test_outlook_msg.msg": {refusal: "Outlook message (.msg), which cannot be read; open it and save it as .eml"},
	}
	folder := filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_DATA"), "../../../shared/data"), "office")
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Skipf("set STEWARD_TEST_DATA as docs/reading.md says: %v", err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			want, known := samples[file.Name()]
			data, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil || !known {
				t.Fatalf("known: %v, %v", known, err)
			}
			doc, err := reader.Read(t.Context(), request(t, file.Name(), string(data), ""))
			if want.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), want.refusal) {
					t.Errorf("got %v, want an error with %q", err, want.refusal)
				}
				return
			}
			if err != nil || len(doc.Pages) != want.pages {
				t.Fatalf("got %d pages and %v, want %d", len(doc.Pages), err, want.pages)
			}
			for page, quotes := range want.quotes {
				for _, quoted := range quotes {
					if !quote.Fold(doc.Pages[page-1].Text).Contains(quote.Fold(quoted)) {
						t.Errorf("page %d lacks %q", page, quoted)
					}
				}
			}
		})
	}
}
