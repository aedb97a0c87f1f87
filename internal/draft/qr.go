package draft

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"unicode/utf8"

	qr "github.com/piglig/go-qr"

	"steward/internal/i18n"
)

const (
	// maxQRBytes fit in the largest code that still reads with 15% of it damaged.
	maxQRBytes = 2330
	// quietZone is the border, in modules, that the standard demands.
	quietZone = 4
	qrPixels  = 1000
	utf8ECI   = 26
)

// A QRCode is a square of dark and light modules.
type QRCode struct{ code *qr.QrCode }

// NewQRCode encodes text as it is.
func NewQRCode(text string) (QRCode, error) {
	if strings.TrimSpace(text) == "" || len(text) > maxQRBytes {
		return QRCode{}, i18n.Errorf("a QR code holds from 1 to %d bytes, and this text has %d; a link to a long text fits", maxQRBytes, len(strings.TrimSpace(text)))
	}
	segments, err := qr.MakeSegments(text)
	if err != nil {
		return QRCode{}, err
	}
	if utf8.RuneCountInString(text) != len(text) { // scanners would otherwise guess the encoding
		charset, err := qr.MakeEci(utf8ECI)
		if err != nil {
			return QRCode{}, err
		}
		segments = append([]*qr.QrSegment{charset}, segments...)
	}
	code, err := qr.EncodeStandardSegments(segments, qr.Medium)
	return QRCode{code}, err
}

func (c QRCode) side() int { return c.code.Size() + 2*quietZone }

func (c QRCode) isDark(x, y int) bool { return c.code.Module(x-quietZone, y-quietZone) }

// PNG returns the code in black and white, about 1,000 pixels wide.
func (c QRCode) PNG() []byte {
	scale := qrPixels/c.side() + 1
	picture := image.NewPaletted(image.Rect(0, 0, scale*c.side(), scale*c.side()), color.Palette{color.White, color.Black})
	for i := range picture.Pix {
		if c.isDark(i%picture.Stride/scale, i/picture.Stride/scale) {
			picture.Pix[i] = 1
		}
	}
	var b bytes.Buffer
	_ = png.Encode(&b, picture) // fails only for an empty image
	return b.Bytes()
}

// SVG returns the code as a drawing that is sharp at any size.
func (c QRCode) SVG() []byte {
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d" viewBox="0 0 %d %[2]d" shape-rendering="crispEdges">`+
		`<rect width="%[2]d" height="%[2]d" fill="#fff"/><path d="`, 8*c.side(), c.side())
	for y := range c.side() {
		for x := range c.side() {
			if c.isDark(x, y) {
				svg = fmt.Appendf(svg, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return append(svg, "\"/></svg>\n"...)
}
