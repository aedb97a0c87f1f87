package document

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gabriel-vasile/mimetype"

	"steward/internal/convert"
	"steward/internal/i18n"
)

// conversionTime ends what the converters' own limits let through. The largest real file needs a tenth of it.
const conversionTime = time.Minute

var errSlowConversion = i18n.Errorf("it takes longer to read than the limit of %d seconds; save it as PDF", int(conversionTime.Seconds()))

// fromZip and fromStream make a handler's read out of a converter.
func fromZip(converter func(context.Context, *zip.Reader) (convert.Text, error)) readFunc {
	return func(ctx context.Context, src source) (Document, error) {
		return converted(ctx, src.Request, func(ctx context.Context) (convert.Text, error) { return converter(ctx, src.zip) })
	}
}

func fromStream(converter func(context.Context, io.Reader, int64) (convert.Text, error)) readFunc {
	return func(ctx context.Context, src source) (Document, error) {
		return converted(ctx, src.Request, func(ctx context.Context) (convert.Text, error) {
			return converter(ctx, io.NewSectionReader(src.File, 0, src.Size), src.Size)
		})
	}
}

func converted(ctx context.Context, req Request, conversion func(context.Context) (convert.Text, error)) (Document, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, conversionTime, errSlowConversion)
	defer cancel()
	text, err := conversion(ctx)
	if err != nil && errors.Is(context.Cause(ctx), errSlowConversion) {
		return Document{}, errSlowConversion
	} else if err != nil {
		return Document{}, err
	}
	pages, scanned := make([]Page, len(text.Pages)), text.OnlyPictures()
	for i, page := range text.Pages {
		pages[i] = Page{Label: page.Label, Columns: page.Columns, Text: page.Text, Scan: scanned}
	}
	doc, err := pagesOf(req, pages)
	if doc.Title = text.Title; scanned {
		doc.Note = "it holds only pictures, which stayed unread; save it as PDF to have them read as scans"
	}
	return doc, err
}

// isOffice knows an Office document by the folder of its parts, since the main one's name varies.
func isOffice(folder string) func(source) bool {
	return func(src source) bool {
		return src.holds("[Content_Types].xml") && slices.ContainsFunc(src.zip.File, func(f *zip.File) bool {
			return strings.HasPrefix(strings.ReplaceAll(f.Name, `\`, "/"), folder+"/")
		})
	}
}

// isOpenDocument takes templates too, whose type ends in "-template".
func isOpenDocument(kind string) func(source) bool {
	return func(src source) bool {
		if src.zip == nil {
			return false
		}
		declared, err := src.zip.Open("mimetype")
		if err != nil {
			return false
		}
		defer declared.Close()
		start, _ := io.ReadAll(io.LimitReader(declared, 100))
		return strings.HasPrefix(string(start), "application/vnd.oasis.opendocument."+kind)
	}
}

func isEPUB(src source) bool { return src.holds("META-INF/container.xml") }

// isHTML goes by content only under no extension or an old Office one, as banks and wikis export pages.
// A template or a note may well start with a tag.
func isHTML(src source) bool {
	return isText(src) && (src.named(".html", ".htm", ".xhtml") || src.named("", ".doc", ".xls") && isWebPage(src.head))
}

func isWebPage(head []byte) bool {
	kind := mimetype.Detect(head)
	return kind.Is("text/html") || kind.Is("application/xhtml+xml")
}

func isEML(src source) bool {
	return src.named("", ".eml", ".mht", ".mhtml", ".msg", ".doc", ".xls") && convert.IsMail(src.head)
}
