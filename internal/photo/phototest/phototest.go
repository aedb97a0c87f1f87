// Package phototest builds small photos and videos with metadata.
package phototest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"maps"
	"slices"
	"strings"
	"time"
)

// Tags are a directory of EXIF, by number. A value is a string, a uint16,
// fractions as a []uint32 of numerators and denominators, or further Tags.
type Tags map[uint16]any

// Taken returns the tags of a photo with this date, as in "2024:05:17 14:03:22".
func Taken(date string) Tags { return Tags{0x8769: Tags{0x9003: date}} }

var be = binary.BigEndian

// TIFF returns a file that holds tags and no picture, as RAW files begin.
func TIFF(tags Tags) string { return string(appendDirectory([]byte("MM\x00*\x00\x00\x00\x08"), tags)) }

func appendDirectory(file []byte, tags Tags) []byte {
	const entryBytes = 12
	file = be.AppendUint16(file, uint16(len(tags)))
	at := len(file)
	file = append(file, make([]byte, entryBytes*len(tags)+4)...)
	for _, id := range slices.Sorted(maps.Keys(tags)) {
		var kind uint16
		var data []byte
		count := 1
		switch value := tags[id].(type) {
		case string:
			kind, count, data = 2, len(value)+1, []byte(value+"\x00")
		case uint16:
			kind, data = 3, be.AppendUint16(nil, value)
		case []uint32:
			kind, count = 5, len(value)/2
			data, _ = binary.Append(nil, be, value)
		case Tags:
			kind, data = 4, be.AppendUint32(nil, uint32(len(file)))
			file = appendDirectory(file, value)
		}
		if len(data) > 4 {
			file, data = append(file, data...), be.AppendUint32(nil, uint32(len(file)))
		}
		copy(file[at:], append(be.AppendUint32(be.AppendUint16(be.AppendUint16(nil, id), kind), uint32(count)), data...))
		at += entryBytes
	}
	return file
}

// JPEG returns a black picture of 16 by 8 pixels with tags, and with the given packets of XMP.
func JPEG(tags Tags, xmp ...string) string {
	var picture bytes.Buffer
	_ = jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 8)), nil) // a buffer takes all
	segment := func(content string) string {
		return "\xff\xe1" + string(be.AppendUint16(nil, uint16(len(content)+2))) + content
	}
	segments := []string{segment("Exif\x00\x00" + TIFF(tags))}
	for _, packet := range xmp {
		segments = append(segments, segment("http://ns.adobe.com/xap/1.0/\x00"+packet))
	}
	return "\xff\xd8" + strings.Join(segments, "") + picture.String()[2:]
}

// Box returns a box of an MP4 file.
func Box(kind string, content ...string) string {
	joined := strings.Join(content, "")
	return string(be.AppendUint32(nil, uint32(len(joined)+8))) + kind + joined
}

// Video returns an MP4 file of 90 seconds without frames, with further boxes in its movie's.
func Video(created time.Time, boxes ...string) string {
	const secondsFrom1904To1970 = 2_082_844_800
	header, _ := binary.Append(nil, be, []uint32{0, uint32(created.Unix() + secondsFrom1904To1970), 0, 1000, 90_000})
	return Box("ftyp", "mp42\x00\x00\x00\x00") + Box("mdat", "frames") + Box("moov", Box("mvhd", string(header)), strings.Join(boxes, ""))
}
