package word

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"steward/internal/archive"
	"steward/internal/i18n"
)

const (
	maxFileBytes = 200 << 20
	maxXMLBytes  = 64 << 20
)

var errNotWord = i18n.New("it is not a Word document (.docx); change a text file with file_edit")

// A container is an open DOCX file.
type container struct {
	*zip.Reader
	files map[string]*zip.File // by name in lower case, since the names of parts ignore it
	room  uint64               // for more XML
	// stories are the body, then its headers, footers and notes.
	stories  []*story
	settings []byte
}

func openContainer(ctx context.Context, file *io.SectionReader) (*container, error) {
	head := make([]byte, 4)
	_, _ = file.ReadAt(head, 0) // what is too short is no document
	switch {
	case string(head) == "\xD0\xCF\x11\xE0":
		return nil, i18n.New("it has a password, or is in Word's old format; save it as a .docx file without a password")
	case !bytes.HasPrefix(head, []byte("PK")):
		return nil, errNotWord
	case file.Size() > maxFileBytes:
		return nil, i18n.Errorf("it is larger than the limit of %d MB; change it in a word processor", maxFileBytes>>20)
	}
	zipped, err := archive.Open(file, file.Size())
	if err != nil {
		return nil, err
	}
	c := &container{Reader: zipped, files: map[string]*zip.File{}, room: maxXMLBytes}
	for _, f := range zipped.File {
		c.files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	return c, c.load(ctx)
}

func (c *container) load(ctx context.Context) error {
	main, err := c.related("", "officeDocument")
	if err != nil {
		return err
	} else if len(main) == 0 {
		return errNotWord
	}
	others, err := c.related(main[0], "header", "footer", "footnotes", "endnotes", "settings")
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(main[:1], others) {
		data, err := c.read(name)
		if err != nil {
			return err
		}
		if strings.HasPrefix(path.Base(name), "settings") {
			c.settings = data
			continue
		}
		s, err := scan(ctx, c.files[name].Name, data)
		if err != nil {
			return err
		}
		if c.stories = append(c.stories, s); len(c.stories[0].pieces) == 0 {
			return errNotWord
		}
	}
	return nil
}

// related returns the parts of some kinds that a part refers to, once each.
func (c *container) related(from string, kinds ...string) (names []string, err error) {
	folder, base := path.Split(from)
	data, err := c.read(folder + "_rels/" + base + ".rels")
	if data == nil || err != nil {
		return nil, err
	}
	var list struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	if xml.Unmarshal(data, &list) != nil {
		return nil, archive.ErrDamaged
	}
	for _, r := range list.Relationship {
		if !path.IsAbs(r.Target) {
			r.Target = path.Join("/", folder, r.Target)
		}
		if name := strings.ToLower(r.Target[1:]); c.files[name] != nil && name != from && slices.Contains(kinds, path.Base(r.Type)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// read returns nil for a part that is not there.
func (c *container) read(name string) ([]byte, error) {
	f := c.files[name]
	if f == nil {
		return nil, nil
	}
	if f.UncompressedSize64 > c.room {
		return nil, i18n.Errorf("it has more than the limit of %d MB of text and formatting; change it in a word processor", maxXMLBytes>>20)
	}
	c.room -= f.UncompressedSize64
	r, err := f.Open()
	if err != nil {
		return nil, archive.ErrDamaged
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, archive.ErrDamaged
	}
	return data, nil
}

// cautions say how an edit differs from one that was typed in Word.
func (c *container) cautions() (notes []i18n.Deferred) {
	if regexp.MustCompile(`:trackRevisions(\s+\w+:val="(1|true|on)")?\s*/>`).Match(c.settings) {
		notes = append(notes, i18n.Defer("The document tracks changes, but these are not marked as tracked changes."))
	}
	if regexp.MustCompile(`:documentProtection[^>]*:enforcement="(1|true|on)"`).Match(c.settings) {
		notes = append(notes, i18n.Defer("The document's author restricted editing it."))
	}
	if c.files["_xmlsignatures/origin.sigs"] != nil {
		notes = append(notes, i18n.Defer("The document's digital signature will no longer be valid."))
	}
	return notes
}

// rewrite returns the file with new content for some parts. The others are not even unpacked.
func (c *container) rewrite(changed map[string][]byte) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, f := range c.File {
		content, ok := changed[f.Name]
		if !ok {
			if w.Copy(f) != nil {
				return nil, archive.ErrDamaged
			}
			continue
		}
		if err := addPart(w, f.Name, content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return b.Bytes(), err
}

func addPart(w *zip.Writer, name string, content []byte) error {
	const firstDay = 1<<5 | 1 // 1 January 1980, as Word dates its own parts
	header := zip.FileHeader{Name: name, Method: zip.Deflate}
	header.ModifiedDate = firstDay //nolint:staticcheck // Modified would add a field that Word never writes
	entry, err := w.CreateHeader(&header)
	if err == nil {
		_, err = entry.Write(content)
	}
	return err
}
