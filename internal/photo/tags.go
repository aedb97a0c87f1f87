package photo

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

const maxTextChars = 2000

// interpret fills in the metadata from the tags.
func (r *reading) interpret() {
	if r.findDate(); r.dateOnly {
		return
	}
	maker, model := r.text("EXIF Make", "XMP Make", "Video make"), r.text("EXIF Model", "XMP Model", "Video model")
	// Most models repeat their maker's first word, as "NIKON D750" of "NIKON CORPORATION" does.
	if brand, _, _ := strings.Cut(maker, " "); strings.HasPrefix(strings.ToLower(model), strings.ToLower(brand)) {
		maker = ""
	}
	r.Camera = strings.TrimSpace(maker + " " + model)
	r.Lens = r.text("EXIF LensModel", "XMP LensModel", "XMP Lens")
	r.Exposure, r.Aperture = r.number("EXIF ExposureTime"), r.number("EXIF FNumber")
	r.FocalLength, r.ISO = r.number("EXIF FocalLength"), int(r.number("EXIF ISO"))

	r.locate(r.degrees("GPSLatitude", "S"), r.degrees("GPSLongitude", "W"))
	place := []string{
		r.text("XMP Location", "IPTC Sub-location"), r.text("XMP City", "IPTC City"),
		r.text("XMP State", "IPTC Province-State"), r.text("XMP Country", "IPTC Country-PrimaryLocationName"),
	}
	r.Place = strings.Join(slices.DeleteFunc(slices.Compact(place), func(name string) bool { return name == "" }), ", ")

	r.Title = r.text("XMP Title", "IPTC ObjectName")
	r.Caption = r.text("XMP Description", "IPTC Caption-Abstract", "EXIF ImageDescription", "Video description")
	r.Keywords = r.text("XMP Subject", "IPTC Keywords")
	r.Author = r.text("XMP Creator", "IPTC By-line", "EXIF Artist")
	r.Copyright = r.text("XMP Rights", "IPTC CopyrightNotice", "EXIF Copyright")
}

// findDate passes over EXIF's ModifyDate, which is when an editor last saved the file.
func (r *reading) findDate() bool {
	for _, tags := range [][2]string{
		{"EXIF DateTimeOriginal", "EXIF OffsetTimeOriginal"}, {"EXIF CreateDate", "EXIF OffsetTimeDigitized"},
		{"XMP DateTimeOriginal"}, {"XMP DateCreated"}, {"XMP CreateDate"},
		{"IPTC DateCreated", "IPTC TimeCreated"}, {"Video creationdate"},
	} {
		date := r.text(tags[0])
		for _, text := range []string{date + r.text(tags[1]), date} {
			if taken, zoned := parseTime(text); !taken.IsZero() {
				r.Taken, r.Zoned = taken, zoned
				return true
			}
		}
	}
	return false
}

// text returns the first of the tags that says anything, on one line.
func (r *reading) text(names ...string) string {
	for _, name := range names {
		text, _ := r.tags[name].(string)
		if list, ok := r.tags[name].([]string); ok {
			text = strings.Join(list, ", ")
		}
		words := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
		if chars := []rune(strings.Join(words, " ")); len(chars) > maxTextChars {
			return string(chars[:maxTextChars]) + "…"
		} else if len(chars) > 0 {
			return string(chars)
		}
	}
	return ""
}

func (r *reading) number(name string) float64 {
	switch value := r.tags[name].(type) {
	case interface{ Float64() float64 }:
		return value.Float64()
	case float64:
		return value
	case uint16:
		return float64(value)
	case uint32:
		return float64(value)
	}
	return 0
}

func (r *reading) degrees(tag, negative string) float64 {
	degrees := r.number("EXIF " + tag)
	switch {
	case degrees == 0:
		return r.number("XMP " + tag)
	case r.text("EXIF "+tag+"Ref") == negative:
		return -degrees
	}
	return degrees
}

// locate passes over 0, 0, which is what a phone writes when it has no fix.
func (r *reading) locate(latitude, longitude float64) {
	if (latitude != 0 || longitude != 0) && math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180 {
		r.Position = &Position{latitude, longitude}
	}
}
