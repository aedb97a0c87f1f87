package convert

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// maxAttributes is how many attributes of an element are kept, which is more than any real one has.
const maxAttributes = 64

// A container is the job of reading a document that is a ZIP archive of parts.
type container struct {
	*job
	files map[string]*zip.File
}

func openContainer(ctx context.Context, archive *zip.Reader) container {
	c := container{&job{ctx: ctx}, map[string]*zip.File{}}
	for _, file := range archive.File {
		c.files[partKey(file.Name)] = file
	}
	return c
}

// partKey evens out what programs vary in the name of a part.
func partKey(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

// resolve returns the name of the part that another part refers to.
func resolve(from, target string) string {
	if strings.HasPrefix(target, "/") {
		return target[1:]
	}
	return path.Join(path.Dir(from), target)
}

func (c container) has(name string) bool { return c.files[partKey(name)] != nil }

func (c container) damaged(name string) {
	c.fail(i18n.Errorf("it is damaged: its part %s is missing or broken; get a new copy, or open it and save it again",
		phrase.Clip(name, maxLabelChars)))
}

// read gives use the content of a part. It fails the job if the part is missing, or if use fails.
func (c container) read(name string, use func(io.Reader) error) {
	file := c.files[partKey(name)]
	if file == nil {
		c.damaged(name)
		return
	}
	// Opening a part takes as long as reading a few kilobytes, which bounds how often one can be asked for.
	if !c.admit(int64(min(file.UncompressedSize64, maxMarkupBytes)) + 2000) {
		return
	}
	if c.unpack(file, c.countTags) != nil || c.unpack(file, use) != nil {
		c.damaged(name)
	}
}

func (c container) unpack(file *zip.File, use func(io.Reader) error) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return use(watchedReader{content, c.job})
}

func (c container) countTags(part io.Reader) error {
	_, err := io.Copy(tagCounter{c.job}, part)
	return err
}

// parse returns the root element of a part that the document cannot do without.
func (c container) parse(name string) *node { return c.stream(name, "", nil) }

// optional is parse for a part that need not be there.
func (c container) optional(name string) *node {
	if name == "" || !c.has(name) {
		return nil
	}
	return c.parse(name)
}

// stream is parse, but hands the children of each element called parent to use, and does not keep them.
func (c container) stream(name, parent string, use func(*node)) (root *node) {
	c.read(name, func(r io.Reader) (err error) {
		root, err = c.parseXML(r, parent, use)
		return err
	})
	return root
}

// briefly runs work, which must keep none of the elements that it parses.
func (j *job) briefly(work func()) {
	held := j.elements
	work()
	j.elements = held
}

// parseXML expands no entity that a document declares: to use one is an error.
func (j *job) parseXML(r io.Reader, parent string, use func(*node)) (*node, error) {
	input := &io.LimitedReader{R: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
	decoder := xml.NewDecoder(input)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.EqualFold(label, "utf-16") {
			return input, nil // its byte order mark has had it decoded
		}
		return charset.NewReaderLabel(label, input)
	}
	open := []*node{{}}
	var held int64 // before the child of parent that is being read
	for j.going() {
		input.N = maxXMLTokenBytes
		token, err := decoder.Token()
		if input.N == 0 {
			j.fail(errToken(maxXMLTokenBytes))
			break
		}
		if errors.Is(err, io.EOF) && len(open[0].kids) > 0 {
			return open[0].kids[0], nil
		} else if err != nil {
			return nil, err
		}
		top := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if top.name == parent && use != nil {
				held = j.elements
			}
			if open = append(open, element(token)); len(open) > maxDepth {
				j.fail(errDepth)
			}
			j.hold(1 + len(token.Attr)/2)
		case xml.CharData:
			if len(open) > 1 && top.name != parent && j.hold(1) {
				top.kids = append(top.kids, &node{data: string(token)})
			}
		case xml.EndElement:
			open = open[:len(open)-1]
			if above := open[len(open)-1]; above.name == parent && use != nil {
				use(top)
				j.elements = held
			} else {
				above.kids = append(above.kids, chosen(top)...)
			}
		}
	}
	return nil, j.err
}

func element(start xml.StartElement) *node {
	n := &node{name: start.Name.Local, attrs: make([]attribute, 0, min(len(start.Attr), maxAttributes))}
	for _, a := range start.Attr {
		name := a.Name.Local
		switch {
		case a.Name.Space == "xmlns" || strings.HasPrefix(name, "rsid") || len(n.attrs) == maxAttributes:
			continue
		case strings.HasSuffix(a.Name.Space, "/relationships"):
			name = "r:" + name // since an element may have an id of its own too
		}
		n.attrs = append(n.attrs, attribute{name, a.Value[:min(len(a.Value), maxValueBytes)]})
	}
	return n
}

// chosen returns what n stands for. Office writes a text box twice, for new programs and for old ones.
func chosen(n *node) []*node {
	if n.name == "AlternateContent" {
		return cmp.Or(n.child("Choice"), n.child("Fallback")).children()
	}
	return []*node{n}
}
