package convert

import (
	"archive/zip"
	"context"
	"strings"

	"steward/internal/i18n"
)

// ErrDRM reports an e-book whose text is encrypted.
var ErrDRM = i18n.New("it is copy-protected (DRM), so only its seller's app can read it; use a copy without DRM")

// EPUB converts an e-book, in the order of its spine. Each chapter starts a page.
func EPUB(ctx context.Context, archive *zip.Reader) (Text, error) {
	c := openContainer(ctx, archive)
	// Books without DRM list their scrambled fonts here too.
	encrypted := map[string]bool{}
	for reference := range c.optional("META-INF/encryption.xml").each("CipherReference") {
		encrypted[partKey(reference.attr("URI"))] = true
	}
	name := c.parse("META-INF/container.xml").first("rootfile").attr("full-path")
	book := c.parse(name)
	items := book.child("manifest").index("item", "id")
	var f flow
	for reference := range book.child("spine").each("itemref") {
		entry := items[reference.attr("idref")]
		chapterName := resolve(name, entry.attr("href"))
		switch {
		case !c.going():
			return Text{}, c.err
		case encrypted[partKey(chapterName)]:
			return Text{}, ErrDRM
		case entry == nil || !c.has(chapterName):
			f = append(f, c.aside("A chapter is missing from the file", entry.attr("href"))...)
		case strings.HasPrefix(entry.attr("media-type"), "image/"):
			f = append(f, c.aside("Picture", "")...)
		default:
			_, content := c.webPart(chapterName)
			f = append(append(f, block{kind: chapter}), content...)
		}
	}
	return c.result(book.child("metadata").first("title").content(), f.pages())
}
