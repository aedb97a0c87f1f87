package convert

import (
	"archive/zip"
	"bytes"
	"context"
	"flag"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

// parts are the files of a document, by name.
type parts map[string]string

func (p parts) zip(t testing.TB) *zip.Reader {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(entry, p[name])
	}
	_ = w.Close()
	archive, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// A conversion is a document with its converter.
type conversion func(context.Context) (Text, error)

func (p parts) as(t testing.TB, converter func(context.Context, *zip.Reader) (Text, error)) conversion {
	archive := p.zip(t)
	return func(ctx context.Context) (Text, error) { return converter(ctx, archive) }
}

func streamed(data string, converter func(context.Context, io.Reader, int64) (Text, error)) conversion {
	return func(ctx context.Context) (Text, error) {
		return converter(ctx, strings.NewReader(data), int64(len(data)))
	}
}

func (c conversion) text(t testing.TB) Text {
	t.Helper()
	text, err := c(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// gives checks the lines of all pages, other than the blank ones.
func (c conversion) gives(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, page := range c.text(t).Pages {
		got = append(got, strings.FieldsFunc(page.Text, func(r rune) bool { return r == '\n' })...)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func (c conversion) refuses(t *testing.T, cause string) {
	t.Helper()
	if _, err := c(t.Context()); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

// relations takes a kind and a target for each, and uses the target as its id.
func relations(pairs ...string) string {
	var all strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		mode := "Internal"
		if pair[0] == "hyperlink" {
			mode = "External"
		}
		all.WriteString(`<Relationship Id="` + pair[1] + `" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/` +
			pair[0] + `" Target="` + pair[1] + `" TargetMode="` + mode + `"/>`)
	}
	return "<Relationships>" + all.String() + "</Relationships>"
}

// Strict OOXML has other namespaces than the files of the public samples.
const namespaces = ` xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main"` +
	` xmlns:r="http://purl.oclc.org/ooxml/officeDocument/relationships"`

const salesChart = `<chartSpace><chart><title><p><r><t>Sales</t></r></p></title><plotArea><lineChart>
	<ser><tx><v>North</v></tx>
		<cat><numCache><formatCode>m/d/yyyy</formatCode><pt idx="0"><v>46023</v></pt><pt idx="1"><v>46054</v></pt></numCache></cat>
		<val><numCache><pt idx="0"><v>4.4000000000000004</v></pt><pt idx="1"><v>1200000</v></pt></numCache></val></ser>
	<ser><val><numCache><pt idx="1"><v>7</v></pt></numCache></val></ser></lineChart></plotArea></chart></chartSpace>`
