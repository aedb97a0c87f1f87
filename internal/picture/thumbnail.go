package picture

import (
	"image"
	"io"

	"steward/protocol"
)

// Thumbnail returns a small copy of an image that [Read] takes, and the size of the upright original.
func Thumbnail(r io.Reader) (protocol.Thumbnail, image.Point, error) {
	// A QR code or a diagram is sharper as a PNG, and smaller too.
	const largestSharp = 48 << 10
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return protocol.Thumbnail{}, image.Point{}, err
	}
	source, format, err := decode(data)
	if err != nil {
		return protocol.Thumbnail{}, image.Point{}, err
	}
	turn, size := orientationOf(data, format), source.Bounds().Size()
	if turn[0] == 0 {
		size.X, size.Y = size.Y, size.X
	}
	small := fit(source, turn, previewSide)
	thumbnail := protocol.Thumbnail{Width: small.Rect.Dx(), Height: small.Rect.Dy(), Data: asPNG(small)}
	if len(thumbnail.Data) > largestSharp {
		thumbnail.Data = asJPEG(small)
	}
	return thumbnail, size, nil
}
