package word

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"net/url"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/picture"
)

const (
	maxPictures   = 200
	twipsPerPixel = 15 // at 96 to the inch
	emuPerTwip    = 635
)

// A medium is a picture in the document.
type medium struct {
	target        string
	width, height int // in pixels
}

func (w *writer) image(address, description string, l look) {
	if isSafe(address) {
		w.notes = append(w.notes, i18n.Defer("The picture %s is a link, since nothing is fetched from the web.", phrase.Clip(address, 200)))
		w.link(address, l, func(l look) { w.run(cmp.Or(description, address), l) })
		return
	}
	m := w.media[address]
	if m == nil && w.err == nil {
		var err error
		m, err = w.load(address)
		w.media[address] = m
		w.fail(err)
	}
	if m == nil {
		return
	}
	roomWide, roomHigh := w.room()
	roomWide, roomHigh = max(roomWide-l.indent, margin/4), roomHigh-margin/2 // leaves a line for its heading
	scale := emuPerTwip * min(twipsPerPixel, float64(roomWide)/float64(m.width), float64(roomHigh)/float64(m.height))
	w.drawings++
	w.printf(drawing, int(scale*float64(m.width)), int(scale*float64(m.height)), w.drawings, escape(description), w.relate("image", m.target))
}

func (w *writer) load(path string) (*medium, error) {
	if len(w.media) == maxPictures {
		return nil, i18n.Errorf("it has more than the limit of %d pictures; make several documents", maxPictures)
	}
	if strings.HasPrefix(path, "data:") || path == "" {
		return nil, i18n.New("a picture must be given by the path of its file")
	}
	source, err := w.Open(path)
	if unescaped, invalid := url.PathUnescape(path); err != nil && invalid == nil && unescaped != path {
		source, err = w.Open(unescaped)
	}
	if err != nil {
		return nil, err
	}
	// This also leaves out where and when a photo was taken, which its reader should not learn unasked.
	upright, err := picture.Read(source)
	if err != nil {
		return nil, i18n.Errorf("cannot use the picture %s: %w", path, err)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(upright.Data))
	if err != nil {
		return nil, err
	}
	m := &medium{fmt.Sprintf("media/image%d.%s", len(w.media)+1, format), size.Width, size.Height}
	w.files = append(w.files, file{"word/" + m.target, string(upright.Data)})
	return m, nil
}

// drawing takes a width, a height, an id, a description and the picture's relation.
const drawing = `<w:r><w:drawing><wp:inline xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"` +
	` xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"` +
	` distT="0" distB="0" distL="0" distR="0">` +
	`<wp:extent cx="%[1]d" cy="%[2]d"/><wp:docPr id="%[3]d" name="Picture %[3]d" descr="%[4]s"/>` +
	`<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>` +
	`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>` +
	`<pic:nvPicPr><pic:cNvPr id="%[3]d" name="Picture %[3]d"/><pic:cNvPicPr/></pic:nvPicPr>` +
	`<pic:blipFill><a:blip r:embed="%[5]s"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>` +
	`<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="%[1]d" cy="%[2]d"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>` +
	`</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`
