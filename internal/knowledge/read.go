package knowledge

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/chunk"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// heldBytes is the size up to which a file is closed before it is parsed. On Windows,
// the folders above an open file cannot be renamed.
const heldBytes = 32 << 20

// openFile is replaced in tests, which count its calls.
var openFile = pathguard.Open

// A content is what an item holds, ready to be parsed.
type content struct {
	document.Request
	digest string
	// file is nil if the content is in memory.
	file *os.File
}

func (c content) close() {
	if c.file != nil {
		_ = c.file.Close() // it was only read
	}
}

func inMemory(name string, data []byte) content {
	return content{Request: document.Request{Name: name, File: bytes.NewReader(data), Size: int64(len(data))}, digest: digestOf(data)}
}

func loadFile(path string, size int64) (content, error) {
	file, err := openFile(path)
	if err != nil {
		return content{}, err
	}
	if size <= heldBytes {
		defer file.Close()
		data, err := io.ReadAll(io.LimitReader(file, size))
		return inMemory(path, data), err
	}
	sum := sha256.New()
	if size, err = io.Copy(sum, io.LimitReader(file, size)); err != nil {
		return content{}, errors.Join(err, file.Close())
	}
	return content{document.Request{Name: path, File: file, Size: size}, fmt.Sprintf("%x", sum.Sum(nil)), file}, nil
}

func (p *pass) load(it item) (content, error) {
	if it.obstacle != nil {
		return content{}, it.obstacle
	} else if it.source.onDisk() {
		return loadFile(it.path, it.size)
	}
	var name string
	var data []byte
	err := p.DB.QueryRow(`SELECT name, content FROM source_contents WHERE source = ?`, it.source.n).Scan(&name, &data)
	return inMemory(name, data), err
}

// read brings one item's document up to date. It fails only if the index does.
func (p *pass) read(ctx context.Context, j *job, it item) error {
	old := j.docs[it.path]
	doc := index.Document{Collection: j.name, Machine: p.view.machine, Path: it.path, Source: it.source.Address}
	c, err := p.load(it)
	defer c.close()
	switch {
	case pathguard.IsAbsent(err) || errors.Is(err, sql.ErrNoRows):
		return nil // the next survey tells whether for good
	case err != nil:
		if doc.Fault = sentence(err); doc.Fault == old.Fault && doc.Source == old.Source {
			return nil
		}
		return p.put(ctx, j, doc, nil) // with no stamp, so that each pass tries again
	}
	doc.Stamp, doc.Digest = it.stamp, c.digest
	if it.source.onDisk() && (old.Fault == "" || j.rescans == 0) {
		if old.Digest == doc.Digest && old.Source == doc.Source {
			return p.view.Restamp(ctx, old.ID, doc.Stamp)
		}
		if former, moved := p.formerSelf(doc, old); moved {
			return p.carry(ctx, j, former, doc)
		}
	}
	c.MaxBytes = maxTextBytes
	parsed, err := p.Parse(ctx, c.Request)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	doc.Title, doc.Fault = cmp.Or(it.source.ownTitle(), parsed.Title), faultOf(parsed, err)
	if it.source.onDisk() {
		return p.put(ctx, j, doc, chunk.File(it.path, parsed))
	}
	return p.put(ctx, j, doc, chunk.Split(cmp.Or(doc.Title, it.path), parsed.Pages))
}

// ownTitle is the one that the user gave a text or a web page.
func (s source) ownTitle() string {
	if s.onDisk() {
		return ""
	}
	return s.Title
}

// faultOf says why a document was not read, or not wholly.
func faultOf(doc document.Document, err error) string {
	var scans []int
	for _, page := range doc.Pages {
		if page.Scan {
			scans = append(scans, page.Number)
		}
	}
	switch hasText := func(p document.Page) bool { return strings.TrimSpace(p.Text) != "" }; {
	case errors.Is(err, document.ErrLocked):
		return i18n.Text("It is locked with a password. To have it indexed, save a copy without one.")
	case errors.Is(err, document.ErrScan), err == nil && len(scans) > 0 && len(scans) == len(doc.Pages):
		return i18n.Text("It is a scan or holds only pictures, and no text was recognised. The library reads scans only with the program tesseract.")
	case err != nil:
		return sentence(err)
	case doc.Rest != "":
		return i18n.Sprintf("It is too long to be indexed whole: only the first %d of its %d pages are.", len(doc.Pages), doc.PageCount)
	case len(scans) > 0:
		return i18n.Sprintf("Scans stayed unread on %s. The library reads scans only with the program tesseract.", phrase.Count(len(scans), "page"))
	case !slices.ContainsFunc(doc.Pages, hasText):
		return i18n.Text("It holds no text.")
	}
	return ""
}

func (p *pass) put(ctx context.Context, j *job, doc index.Document, chunks []index.Chunk) (err error) {
	if p.Shared != nil && p.Shared() {
		if err := p.stillWithheld(ctx, j); err != nil {
			return err
		}
	}
	if old, replaced := j.docs[doc.Path]; replaced {
		key := likeness(old)
		p.leaving[key] = slices.DeleteFunc(p.leaving[key], func(other index.Document) bool { return other.ID == old.ID })
	}
	doc.ID, err = p.view.Put(ctx, doc, chunks)
	j.docs[doc.Path], j.report.Spending = doc, ""
	return err
}

// likeness is the same for two files that read the same.
func likeness(doc index.Document) string { return doc.Digest + strings.ToLower(filepath.Ext(doc.Path)) }

// formerSelf finds the document that a file was before it moved, or came to belong to another source.
func (p *pass) formerSelf(doc, old index.Document) (index.Document, bool) {
	if old.Digest == doc.Digest {
		return old, true
	}
	if leaving := p.leaving[likeness(doc)]; len(leaving) > 0 {
		return leaving[0], true
	}
	return index.Document{}, false
}

// carry gives a file all that was made of it in its former place. The words of its new
// name find it at once, while its vectors remain those that were made under the old one.
func (p *pass) carry(ctx context.Context, j *job, former, doc index.Document) error {
	kinds := []index.Kind{index.Passage}
	if former.Collection == doc.Collection { // another may not have asked for them
		kinds = append(kinds, index.Summary, index.Relation)
	}
	var chunks []index.Chunk
	for _, kind := range kinds {
		some, err := p.view.Chunks(ctx, former.ID, kind)
		if err != nil {
			return err
		}
		if chunks = append(chunks, some...); kind == index.Passage {
			chunk.Rename(chunks, doc.Path, former.Title)
		}
	}
	if len(chunks) < former.Passages { // it has just been pruned
		return nil
	}
	vectors, err := p.view.Vectors(ctx, p.view.model, idsOf(chunks))
	if err != nil {
		return err
	}
	doc.Title, doc.Fault = former.Title, former.Fault
	ctx = context.WithoutCancel(ctx) // stopping between the chunks and their vectors would lose those
	if err := p.put(ctx, j, doc, chunks); err != nil {
		return err
	}
	return p.giveVectors(ctx, j.docs[doc.Path].ID, kinds, vectors)
}

// giveVectors takes one for each of a document's chunks of those kinds, or nil.
func (p *pass) giveVectors(ctx context.Context, document int64, kinds []index.Kind, vectors [][]float32) error {
	var ids []int64
	for _, kind := range kinds {
		chunks, err := p.view.Chunks(ctx, document, kind)
		if err != nil {
			return err
		}
		ids = append(ids, idsOf(chunks)...)
	}
	if len(ids) != len(vectors) { // it has just been pruned
		return nil
	}
	var given []int64
	for i, id := range ids {
		if vectors[i] != nil {
			given = append(given, id)
		}
	}
	if len(given) == 0 {
		return nil
	}
	return p.view.SetVectors(ctx, p.view.model, given, slices.DeleteFunc(vectors, func(v []float32) bool { return v == nil }))
}

func idsOf(chunks []index.Chunk) (ids []int64) {
	for _, c := range chunks {
		ids = append(ids, c.ID)
	}
	return ids
}

// fetch stores a web page, or else why it could not be had, beside any earlier copy.
func (p *pass) fetch(ctx context.Context, s *source) error {
	page, err := p.Fetch(ctx, s.CollectionSource)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var data []byte
	if s.Problem = ""; err == nil {
		data, err = io.ReadAll(io.NewSectionReader(page.File, 0, page.Size))
	}
	if err != nil {
		s.Problem = sentence(err)
	}
	return p.DB.Write(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`UPDATE collection_sources SET due = 0, problem = ? WHERE n = ?`, s.Problem, s.n); err != nil || s.Problem != "" {
			return err
		}
		s.digest = digestOf(data)
		return putContent(tx, s.n, page.Name, data)
	})
}
