package changeset

import (
	"bytes"
	"io"

	"steward/internal/i18n"
)

// Opaque is the warning on a row that replaces a file which no diff can show. A preview that shows it may take its place.
const Opaque i18n.Message = "What it holds now cannot be shown as text, and will be replaced whole."

// A version is a file's content: at origin on the disk or, for one that the plan writes, in memory.
type version struct {
	disk    *disk
	origin  string
	content []byte
}

// Content returns what the change writes, if anything. Of a stream, only an index at its ends can be read.
func (c *Change) Content() (content io.ReaderAt, size int64) {
	if c.stream != nil && c.stream.IndexBytes > 0 {
		return c.ends, c.Size
	}
	return bytes.NewReader(c.content), int64(len(c.content))
}

// Former returns what the change replaces, unless that is too large to edit or can no longer be read.
// It reads the file anew, since one plan can replace more than fits in memory.
func (c *Change) Former() []byte {
	if c.former.origin == "" {
		return c.former.content
	}
	file, err := c.former.disk.Open(c.former.origin)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxEditBytes))
	if err != nil {
		return nil
	}
	return content
}
