package document

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/quote"
	"steward/protocol"
)

// usualPageBytes is the room that a read must have left to begin another scan.
const usualPageBytes = 3000

// recognising holds a token for each page that is being recognised, whose pixels take tens of megabytes.
var recognising = make(chan struct{}, 3)

var errNoRecogniser = i18n.New("to have scans read, install the text recognition (OCR) program tesseract, " +
	"or choose a vision model in Settings, under Images")

// A Recogniser reads the text in a picture of a page.
type Recogniser struct {
	// Name is how the user and the model know it.
	Name string
	// Setup is whatever else decides its results, such as its languages or its server.
	Setup string
	// MaxPages is how many it is given in one read. The rest are left for the next.
	MaxPages int
	// Read returns "" if it can make out no text. Its error is a clause for the user.
	Read func(context.Context, *image.RGBA) (string, error)
}

// WasRead reports whether a page has text, and no picture that stayed unread.
func (p Page) WasRead() bool { return !p.Scan && p.Text != "" }

// A recognition gets the scans of one read to its recognisers.
type recognition struct {
	cache cache
	req   Request
	file  *key // nil if the file is not cached
	draw  func(number int) (*image.RGBA, error)

	recognisers []Recogniser
	given       map[int]int // pages, by the index of a recogniser
	broken      map[int]bool
	failure     error // the first
}

// read returns doc with its scans recognised, as far as the request has room and the recognisers allow.
func (s *recognition) read(ctx context.Context, doc Document) (Document, error) {
	if s.req.Recognisers != nil && slices.ContainsFunc(doc.Pages, func(p Page) bool { return p.Scan }) {
		s.recognisers = s.req.Recognisers(ctx)
	}
	s.given, s.broken = map[int]int{}, map[int]bool{}
	room := s.req.MaxBytes
	var unread []int
	for i := range doc.Pages {
		page := &doc.Pages[i]
		pending, need := page.Scan && len(s.recognisers) > 0, len(page.Text)
		if pending {
			need = usualPageBytes // once recognised it is kept, so that all that was sent is accounted for
		}
		if i > 0 && (need > room || pending && s.spent()) {
			doc.Rest = s.req.Pages.within(page.Number, doc.PageCount).String()
			doc.Pages = doc.Pages[:i]
			break
		}
		if pending {
			if err := s.recognise(ctx, page); err != nil {
				return Document{}, err
			}
		}
		if room -= len(page.Text); page.Scan {
			unread = append(unread, page.Number)
		}
	}
	if unread != nil {
		note := fmt.Sprintf("scans or pictures stayed unread on %s; %v", NamePages(unread), s.obstacle())
		doc.Note = strings.TrimPrefix(doc.Note+"; "+note, "; ")
	}
	return doc, nil
}

func (s *recognition) spent() bool {
	for i, recogniser := range s.recognisers {
		if s.given[i] >= recogniser.MaxPages {
			return true
		}
	}
	return false
}

// obstacle says why scans stayed unread.
func (s *recognition) obstacle() error {
	switch {
	case s.failure != nil:
		return s.failure
	case len(s.recognisers) == 0:
		return errNoRecogniser
	}
	var names []string
	for _, recogniser := range s.recognisers {
		names = append(names, recogniser.Name)
	}
	return i18n.Errorf("%v found no legible text", phrase.Listed(names))
}

// recognise gives a page the text of the first recogniser that finds some. Its only error is that of ctx.
func (s *recognition) recognise(ctx context.Context, page *Page) error {
	select {
	case recognising <- struct{}{}:
		defer func() { <-recognising }()
	case <-ctx.Done():
		return ctx.Err()
	}
	var picture *image.RGBA
	for i, recogniser := range s.recognisers {
		var text string
		recall := func() bool { return s.cache.load(s.keyOf(page.Number, picture, recogniser), &text) }
		found := (s.file != nil || picture != nil) && recall()
		if !found && picture == nil {
			var err error
			if picture, err = s.draw(page.Number); err != nil {
				s.fail(err)
				break
			}
			if isPlain(picture) {
				page.Scan = false
				break
			}
			found = s.file == nil && recall()
		}
		if !found {
			text = s.ask(ctx, i, picture, s.keyOf(page.Number, picture, recogniser))
		}
		if text != "" {
			page.Text, page.Scan = below(page.Text, text), false
			page.RecognisedBy, page.Edition = recogniser.Name, s.req.edition()
			break
		}
	}
	return ctx.Err()
}

// below puts recognised lines under a page's own, without those that only repeat them.
func below(own, recognised string) string {
	if own == "" {
		return recognised
	}
	lines := strings.Split(strings.TrimSuffix(own, "\n"), "\n")
	fresh := slices.DeleteFunc(strings.Split(recognised, "\n"), func(l string) bool { return slices.Contains(lines, l) })
	return strings.TrimSpace(strings.Join(lines, "\n") + "\n\n" + strings.Join(fresh, "\n"))
}

// ask gives a picture to the i-th recogniser, unless that has failed in this read.
func (s *recognition) ask(ctx context.Context, i int, picture *image.RGBA, k key) string {
	if s.broken[i] {
		return ""
	}
	text, err := s.recognisers[i].Read(ctx, picture)
	if err != nil {
		s.broken[i] = true
		s.fail(i18n.Errorf("%s failed: %w", s.recognisers[i].Name, err))
		return ""
	}
	s.given[i]++
	var lines []string
	for l := range strings.Lines(strings.ToValidUTF8(text, "\uFFFD")) {
		if l = tidy(l); l != "" {
			lines = append(lines, l)
		}
	}
	text = strings.Join(lines, "\n")
	s.cache.store(k, text)
	return text
}

func (s *recognition) fail(err error) {
	if s.failure == nil {
		s.failure = err
	}
}

// keyOf goes by the pixels for a page whose file is too large to be known by its content.
func (s *recognition) keyOf(number int, picture *image.RGBA, by Recogniser) key {
	if s.file != nil {
		return s.file.with(number, by.Name, by.Setup)
	}
	return keyOf(picture.Pix, s.req.Password).with(picture.Rect, by.Name, by.Setup)
}

// isPlain reports whether a picture is all of one colour, as is a page that only paints its background.
func isPlain(picture *image.RGBA) bool {
	const pixelBytes = 4
	return bytes.Equal(picture.Pix[pixelBytes:], picture.Pix[:len(picture.Pix)-pixelBytes])
}

// edition tells a file from its later versions, by its size and its two ends.
func (req Request) edition() string {
	head, _ := req.bytes(0, headBytes) // a file that cannot be read is another edition
	tail, _ := req.bytes(max(req.Size-tailBytes, 0), tailBytes)
	sum := sha256.Sum256(fmt.Appendf(nil, "%d%s%s", req.Size, head, tail))
	return hex.EncodeToString(sum[:8])
}

// Recall gives a sheet of the request's file the text that was recognised on it, which the file itself does not hold.
// Of the pages that were read, it prefers the latest with the quote.
func (req Request) Recall(sheet protocol.Sheet, quoted string, read []Page) protocol.Sheet {
	edition, chosen := req.edition(), -1
	for i, page := range read {
		if page.Number == sheet.Page && page.Edition == edition && (chosen < 0 || holds(page, quoted) || !holds(read[chosen], quoted)) {
			chosen = i
		}
	}
	if chosen >= 0 {
		text := read[chosen].Text
		start, end := quote.Find(text, quoted)
		sheet.Before, sheet.Quote, sheet.After = text[:start], text[start:end], text[end:]
	}
	return sheet
}

func holds(page Page, quoted string) bool {
	return quote.Fold(page.Text).Contains(quote.Fold(quoted))
}
