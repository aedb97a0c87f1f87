package draft

import (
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
	if strings.TrimSpace(text) == "" {
		text = ""
	}
	if text == "" || len(text) > maxQRBytes {
		return QRCode{}, i18n.Errorf("a QR code holds from 1 to %d bytes, and this text has %d; a link to a long text fits", maxQRBytes, len(text))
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

// PNG returns the code in black and white, about 1,000 pixels wide.
func (c QRCode) PNG() ([]byte, error) {
	return c.code.ToPNGBytes(qr.NewQrCodeImgConfig(qrPixels/(c.code.Size()+2*quietZone)+1, quietZone))
}

// SVG returns the code as a drawing that is sharp at any size.
func (c QRCode) SVG() ([]byte, error) {
	const scale = 8 // the library takes this border in pixels, and the PNG's in modules
	return c.code.ToSVGBytes(qr.NewQrCodeImgConfig(scale, scale*quietZone, qr.WithOptimalSVG()))
}
