package ownfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	folder := disktest.Dir(t, disktest.Files{"a": "old"})
	replace := func(content io.Reader) error {
		temporary, err := os.CreateTemp(folder, "")
		disktest.Must(t, err)
		return Replace(filepath.Join(folder, "a"), temporary, content)
	}
	expect.Error(t, replace(io.MultiReader(strings.NewReader("ne"), iotest.ErrReader(io.ErrUnexpectedEOF))), "unexpected EOF")
	expect.Equal(t, disktest.Files{"a": "old"}, disktest.Read(t, folder))
	disktest.Must(t, replace(strings.NewReader("new")))
	expect.Equal(t, disktest.Files{"a": "new"}, disktest.Read(t, folder))
}
