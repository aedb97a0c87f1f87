package document

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/photo"
)

func isPicture(src source) bool { return photo.Is(src.head) }

// readPicture gives one page with what a photo or a video says of itself.
func readPicture(_ context.Context, req Request) (Document, error) {
	m, err := photo.Read(req.File, req.Size)
	if err != nil {
		return Document{}, unreadable(err)
	}
	if ext := extension(req.Name); m.Format == "TIFF" && slices.Contains([]string{".dng", ".nef", ".nrw", ".arw", ".pef", ".srw"}, ext) {
		m.Format = strings.ToUpper(ext[1:]) + " RAW" // which only its name tells from a TIFF
	}
	var text strings.Builder
	for _, line := range [][2]string{
		{"Format", formatAndSize(m)}, {"Taken", whenTaken(m)}, {"Camera", m.Camera}, {"Lens", m.Lens}, {"Exposure", exposure(m)},
		{"Place", m.Place}, {"Position", position(m.Position)},
		{"Title", m.Title}, {"Caption", m.Caption}, {"Keywords", m.Keywords}, {"Author", m.Author}, {"Copyright", m.Copyright},
	} {
		if line[1] != "" {
			text.WriteString(line[0] + ": " + line[1] + "\n")
		}
	}
	doc, err := pagesOf(req, []Page{{Text: text.String()}})
	if m.Video {
		doc.Note = "only the video's metadata is read, not what it shows or says"
	}
	return doc, err
}

func formatAndSize(m photo.Metadata) string {
	text := m.Format
	if m.Width > 0 && m.Height > 0 {
		text += fmt.Sprintf(", %d × %d pixels", m.Width, m.Height)
	}
	if m.Duration > 0 {
		text += ", " + m.Duration.String()
	}
	return text
}

func whenTaken(m photo.Metadata) string {
	switch {
	case m.Taken.IsZero():
		return "not recorded"
	case m.Zoned:
		return m.Taken.Format(time.DateTime + " -07:00")
	}
	return m.Taken.Format(time.DateTime)
}

func exposure(m photo.Metadata) string {
	var parts []string
	add := func(before string, value float64, after string) {
		if value > 0 {
			parts = append(parts, before+strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64)+after)
		}
	}
	const longestFraction = 0.25
	if m.Exposure > 0 && m.Exposure <= longestFraction {
		add("1/", math.Round(1/m.Exposure), " s")
	} else {
		add("", m.Exposure, " s")
	}
	add("f/", m.Aperture, "")
	add("ISO ", float64(m.ISO), "")
	add("", m.FocalLength, " mm")
	return strings.Join(parts, ", ")
}

func position(p *photo.Position) string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("latitude %.5f, longitude %.5f", p.Latitude, p.Longitude)
}
