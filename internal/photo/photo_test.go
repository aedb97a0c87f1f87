package photo

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/photo/phototest"
)

type tags = phototest.Tags

const exif, gps = 0x8769, 0x8825

var (
	box   = phototest.Box
	shot  = time.Date(2024, 5, 17, 14, 3, 22, 0, time.UTC)
	dated = phototest.Taken("2024:05:17 14:03:22")

	described = phototest.JPEG(tags{
		0x010f: "NIKON CORPORATION", 0x0110: "NIKON D750", 0x0112: uint16(6), 0x010e: "        ",
		exif: tags{
			0x9003: "2024:05:17 14:03:22", 0x9011: "+02:00", 0x829a: []uint32{1, 250}, 0x829d: []uint32{28, 10},
			0x8827: uint16(400), 0x920a: []uint32{50, 1}, 0xa434: "50mm f/1.8", 0xa005: tags{1: "R98", 2: "0100"},
		},
		gps: tags{1: "S", 2: []uint32{33, 1, 30, 1, 0, 1}, 3: "W", 4: []uint32{70, 1, 45, 1, 0, 1}},
	}, xmp(`ps:City="Santiago" ps:Country="Chile"><dc:description><rdf:Alt><rdf:li>A view
		of 山</rdf:li></rdf:Alt></dc:description`))

	phoneVideo = phototest.Video(shot.Add(time.Hour),
		box("trak", box("tkhd", string(make([]byte, 40+36))+"\x07\x80\x00\x00\x04\x38\x00\x00")),
		box("meta", box("hdlr"),
			box("keys", number(0), number(2), box("mdta", "com.apple.quicktime.creationdate"), box("mdta", "com.apple.quicktime.location.ISO6709")),
			box("ilst", box(number(1), box("data", number(1), number(0), "2024-05-17T14:03:22-0700")),
				box(number(2), box("data", number(1), number(0), "+37.5000-122.2500+010.000/")))))
)

func number(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }

func xmp(description string) string {
	return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:ps="http://ns.adobe.com/photoshop/1.0/" ` +
		description + `></rdf:Description></rdf:RDF></x:xmpmeta>`
}

func heic(exif string) string {
	head := func(offset int) string {
		return box("ftyp", "heic", number(0)) + box("meta", number(0),
			box("iinf", number(0), "\x00\x01", box("infe", number(2<<24), "\x00\x01\x00\x00Exif\x00")),
			box("iloc", number(0), "\x44\x00\x00\x01\x00\x01\x00\x00\x00\x01", number(offset), number(4+len(exif))))
	}
	return head(len(head(0))+8) + box("mdat", number(0), exif)
}

func datedFiles() map[string]string {
	jpeg, tiff := phototest.JPEG(dated), phototest.TIFF(dated)
	return map[string]string{
		"JPEG":         jpeg,
		"TIFF":         tiff,
		"PNG":          "\x89PNG\r\n\x1a\n" + number(len(tiff)) + "eXIf" + tiff + "crc.",
		"HEIC":         heic(tiff),
		"Olympus RAW":  "MMOR" + tiff[4:],
		"Fujifilm RAW": "FUJIFILMCCD-RAW " + string(make([]byte, 68)) + number(92) + number(len(jpeg)) + jpeg,
		"Canon RAW":    box("ftyp", "crx ") + box("moov", box("uuid", string(make([]byte, 16)), box("CMT2", phototest.TIFF(dated[exif].(tags))))),
		"MP4":          phototest.Video(time.Date(2024, 5, 17, 14, 3, 22, 0, time.Local)),
	}
}

func metadataOf(t testing.TB, file string) Metadata {
	m, err := Read(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRead(t *testing.T) {
	for file, want := range map[string]Metadata{
		described: {
			Format: "JPEG", Width: 8, Height: 16, Taken: shot.Add(-2 * time.Hour), Zoned: true, Camera: "NIKON D750", Lens: "50mm f/1.8",
			Exposure: 0.004, Aperture: 2.8, FocalLength: 50, ISO: 400, Position: &Position{-33.5, -70.75}, Place: "Santiago, Chile", Caption: "A view of 山",
		},
		phoneVideo: {
			Format: "MP4", Video: true, Width: 1080, Height: 1920, Duration: 90 * time.Second,
			Taken: shot.Add(7 * time.Hour), Zoned: true, Position: &Position{37.5, -122.25},
		},
		phototest.JPEG(tags{gps: tags{2: []uint32{0, 1, 0, 1, 0, 1}}}, "<broken"): {Format: "JPEG", Width: 16, Height: 8},
		"BMW is a maker of cars, and this a text about it.":                       {},
	} {
		if diff := cmp.Diff(want, metadataOf(t, file)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestDateInEachFormat(t *testing.T) {
	for format, file := range datedFiles() {
		taken, err := Taken(strings.NewReader(file), int64(len(file)))
		if m := metadataOf(t, file); err != nil || m.Format != format || taken.Format(time.DateTime) != "2024-05-17 14:03:22" || !taken.Equal(m.Taken) {
			t.Errorf("%s: taken at %v, %v, and %+v", format, taken, err, m)
		}
	}
}

func TestWhichDateCounts(t *testing.T) {
	const none = "0001-01-01 00:00:00"
	for i, c := range []struct{ file, want string }{
		{phototest.JPEG(phototest.Taken("0000:00:00 00:00:00")), none},
		{phototest.JPEG(phototest.Taken("    :  :     :  :  ")), none},
		{phototest.JPEG(phototest.Taken("1970:01:01 00:00:00")), none},
		{phototest.JPEG(phototest.Taken("2024:13:45 00:00:00")), none},
		{phototest.JPEG(tags{0x0132: "2024:05:17 14:03:22"}), none},
		{phototest.Video(quickTimeEpoch), none},
		{phototest.JPEG(phototest.Taken("1955/06/07 08:09")), "1955-06-07 08:09:00"},
		{phototest.JPEG(tags{exif: tags{0x9003: "2024:05:17 23:03:22", 0x9011: "   :  "}}), "2024-05-17 23:03:22"},
		{phototest.JPEG(tags{exif: tags{0x9003: "0000:00:00 00:00:00", 0x9004: "2020:01:02 03:04:05"}}), "2020-01-02 03:04:05"},
		{phototest.JPEG(nil, xmp(`ps:DateCreated="2019-12-31T23:30:00.25-08:00"`)), "2019-12-31 23:30:00"},
		{phototest.JPEG(nil, xmp(`ps:DateCreated="2019-12-31"`)), "2019-12-31 00:00:00"},
		{phoneVideo, "2024-05-17 14:03:22"},
	} {
		if got := metadataOf(t, c.file).Taken.Format(time.DateTime); got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

// endless is a file of any size that starts with head, and repeats tail.
type endless struct {
	head, tail string
	err        error
}

func (e endless) ReadAt(p []byte, offset int64) (int, error) {
	for i := range p {
		if at := int(offset) + i; at < len(e.head) {
			p[i] = e.head[at]
		} else {
			p[i] = e.tail[at%len(e.tail)]
		}
	}
	return len(p), e.err
}

func TestEndlessMetadataEnds(t *testing.T) {
	backwards := number(1) + "free\xff\xff\xff\xff\xff\xff\xff\xf8"
	for _, file := range []endless{
		{head: box("ftyp", "mp42", number(0)), tail: box("free")},
		{head: box("ftyp", "heic") + box("meta", number(0), box("free"), backwards), tail: "\x00"},
	} {
		if m, err := Read(file, 1<<40); err != nil || m.Format == "" {
			t.Errorf("got %+v, %v", m, err)
		}
	}
}

func TestAFailingDiskIsNoMissingDate(t *testing.T) {
	if _, err := Taken(endless{tail: "x", err: fs.ErrPermission}, 100); !errors.Is(err, fs.ErrPermission) {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(described)
	f.Add(phoneVideo)
	for _, file := range datedFiles() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		m := metadataOf(t, file)
		if text := m.Caption + m.Camera + m.Place; strings.ContainsAny(text, "\n\x00\x1b") || (m.Format != "") != Is([]byte(file)) && len(file) >= headBytes {
			t.Errorf("got %+v", m)
		}
	})
}
