// Package picture turns an image that a user attaches into one that model servers take.
package picture

import (
	"bytes"
	"errors"
	"image"
	_ "image/gif" // a format that Read takes
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	_ "golang.org/x/image/bmp"  // likewise
	_ "golang.org/x/image/tiff" // likewise
	_ "golang.org/x/image/webp" // likewise

	"steward/internal/i18n"
)

const (
	maxBytes = 15 << 20
	// maxPixels has room for the photo of a 64-megapixel camera.
	maxPixels = 65_000_000
	// longestSide is what the strictest server takes in a request with many images.
	longestSide = 2000
	previewSide = 480
	// largestPNG is where sharp text stops being worth the bytes, which every later request sends again.
	largestPNG  = 1 << 20
	jpegQuality = 85
)

// A Picture is upright, opaque, small enough for a model, and without metadata.
type Picture struct {
	MediaType string
	Data      []byte
	// Preview is a small JPEG.
	Preview []byte
}

// Named reports whether a file's name is that of an image that [Read] takes.
func Named(name string) bool {
	return slices.Contains(strings.Fields(".png .jpg .jpeg .gif .webp .bmp .tif .tiff"), strings.ToLower(filepath.Ext(name)))
}

// Read decodes a PNG, JPEG, GIF, WebP, BMP or TIFF, of which it takes the first frame or page.
// Its error is a clause for the user, with the cause and the next step.
func Read(r io.Reader) (Picture, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return Picture{}, err
	}
	source, format, err := decode(data)
	if err != nil {
		return Picture{}, err
	}
	upright := fit(source, orientationOf(data, format), longestSide)
	p := Picture{Preview: asJPEG(fit(upright, asStored, previewSide))}
	if format != "jpeg" {
		p.MediaType, p.Data = "image/png", asPNG(upright)
	}
	if format == "jpeg" || len(p.Data) > largestPNG {
		p.MediaType, p.Data = "image/jpeg", asJPEG(upright)
	}
	return p, nil
}

func decode(data []byte) (image.Image, string, error) {
	if len(data) > maxBytes {
		return nil, "", i18n.Errorf("it is larger than %d MB. Save a smaller copy, and use that", maxBytes>>20)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, "", foreign(data)
	case err != nil:
		return nil, "", unreadable(format, err)
	case float64(size.Width)*float64(size.Height) > maxPixels:
		return nil, "", i18n.Errorf("it has %d × %d pixels, and the limit is %d million. Save a smaller copy, and use that",
			size.Width, size.Height, maxPixels/1_000_000)
	}
	source, _, err := image.Decode(bytes.NewReader(data))
	if err == nil && source.Bounds().Empty() {
		err = i18n.New("no pixels")
	}
	if err != nil {
		return nil, "", unreadable(format, err)
	}
	return source, format, nil
}

func foreign(data []byte) error {
	kind := mimetype.Detect(data)
	switch {
	case len(data) == 0:
		return i18n.New("it is empty")
	case strings.HasPrefix(kind.String(), "image/"):
		return i18n.Errorf("Steward cannot read %s images. Save it as a JPEG or PNG, and use that",
			strings.ToUpper(strings.TrimPrefix(kind.Extension(), ".")))
	}
	return i18n.New("it is not a PNG, JPEG, GIF, WebP, BMP or TIFF image. To have a document read, name it in your request")
}

func unreadable(format string, cause error) error {
	return i18n.Errorf("it is damaged, or a kind of %s that Steward cannot read (%w). Save it again as a JPEG or PNG",
		strings.ToUpper(format), cause)
}

func asPNG(img image.Image) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, img) // fails only for an empty image
	return b.Bytes()
}

func asJPEG(img image.Image) []byte {
	var b bytes.Buffer
	_ = jpeg.Encode(&b, img, &jpeg.Options{Quality: jpegQuality}) // fails only past 65,535 pixels a side
	return b.Bytes()
}
