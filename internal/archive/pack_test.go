package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"steward/internal/expect"
)

var packedAt = time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)

func folder() fstest.MapFS {
	fsys := fstest.MapFS{
		"work/docs/empty": {Mode: fs.ModeDir},
		"work/docs/link":  {Mode: fs.ModeSymlink, Data: []byte("../../secret")},
	}
	for name, content := range (files{
		"work/docs/合同.txt": strings.Repeat("text ", 1000), "work/docs/p.jpg": "picture", "work/docs/.env": "key", `work/docs/..\x`: "X",
		"work/a.txt": "A", "other/A.txt": "other A", "other/id_rsa": "named", "secret": "S",
	}) {
		fsys[name] = &fstest.MapFile{Data: []byte(content), ModTime: packedAt}
	}
	return fsys
}

func packOf(t *testing.T, fsys fs.FS, names ...string) *Pack {
	var sources []Source
	for _, name := range names {
		sources = append(sources, Source{fsys, name})
	}
	pack, err := NewPack(t.Context(), sources)
	must(t, err)
	return pack
}

func TestPackAndUnpack(t *testing.T) {
	pack := packOf(t, folder(), "work/docs", "work/a.txt", "other/A.txt", "other/id_rsa")
	var first, again bytes.Buffer
	must(t, errors.Join(pack.Write(t.Context(), &first), pack.Write(t.Context(), &again)))
	expect.Equal(t, first.Bytes(), again.Bytes())
	expect.Equal(t, "Files that may hold passwords or keys are left out, unless named one by one: docs/.env.\n"+
		"Links and devices are left out: docs/link.\n"+
		`Renamed, since the name is taken or unsafe on some system: docs/..\x → docs/.._x and A.txt → A (2).txt.`+"\n", said(pack.Notes))

	made, notes, err := unpacked(t, first.Bytes())
	must(t, err)
	expect.Equal(t, "", notes)
	expect.Equal(t, files{
		"docs/合同.txt": strings.Repeat("text ", 1000), "docs/p.jpg": "picture", "docs/empty/": "", "docs/.._x": "X",
		"a.txt": "A", "A (2).txt": "other A", "id_rsa": "named",
	}, made)

	archive, err := Open(bytes.NewReader(first.Bytes()), int64(first.Len()))
	must(t, err)
	for _, file := range archive.File {
		if !file.Mode().IsDir() {
			expect.Equal(t, packedAt, file.Modified)
			expect.Equal(t, !strings.HasSuffix(file.Name, ".jpg"), file.Method == zip.Deflate)
			expect.Equal(t, false, file.NonUTF8)
		}
	}
}

func TestPackOfTheTopFolder(t *testing.T) {
	var data bytes.Buffer
	must(t, packOf(t, fstest.MapFS{"a/b": {Data: []byte("B")}, "c": {}}, ".").Write(t.Context(), &data))
	made, _, err := unpacked(t, data.Bytes())
	must(t, err)
	expect.Equal(t, files{"a/b": "B", "c": ""}, made)
}

func TestPackNoticesChanges(t *testing.T) {
	for want, change := range map[string]func(fstest.MapFS){
		"a.txt has changed":    func(fsys fstest.MapFS) { fsys["work/a.txt"] = &fstest.MapFile{Data: []byte("AA"), ModTime: packedAt} },
		"has changed since":    func(fsys fstest.MapFS) { fsys["work/a.txt"] = &fstest.MapFile{Data: []byte("B")} },
		"a.txt cannot be read": func(fsys fstest.MapFS) { delete(fsys, "work/a.txt") },
	} {
		fsys := folder()
		pack := packOf(t, fsys, "work/a.txt")
		change(fsys)
		if err := pack.Write(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	expect.Equal(t, true, errors.Is(packOf(t, folder(), "work").Write(stopped, io.Discard), context.Canceled))
}
