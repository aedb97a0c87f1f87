package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/i18n"
	"steward/internal/pathguard"
)

type files = disktest.Files

var must = disktest.Must

// zipOf stores each name's place in the list as its content. alter may falsify a header.
func zipOf(t testing.TB, alter func(*zip.FileHeader), names ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i, name := range names {
		content := []byte{'0' + byte(i)}
		if strings.HasSuffix(name, "/") {
			content = nil
		}
		size := uint64(len(content))
		header := &zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size}
		if alter != nil {
			alter(header)
		}
		w, err := archive.CreateRaw(header)
		must(t, err)
		_, err = w.Write(content)
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}

func contentsOf(data []byte, chosen ...string) (Contents, error) {
	return Unpack(fstest.MapFS{"a.zip": {Data: data}}, "a.zip", chosen, "top")
}

// unpacked returns the files and the empty folders.
func unpacked(t testing.TB, data []byte, chosen ...string) (made files, notes string, err error) {
	contents, err := contentsOf(data, chosen...)
	made = files{}
	for _, folder := range contents.Folders {
		delete(made, path.Dir(folder)+"/")
		made[folder+"/"] = ""
	}
	for _, file := range contents.Files {
		var content strings.Builder
		if err := file.Write(t.Context(), &content); err != nil {
			return nil, "", err
		}
		delete(made, path.Dir(file.Path)+"/")
		made[file.Path] = content.String()
	}
	return made, said(contents.Notes), err
}

func said(notes []i18n.Deferred) (text string) {
	for _, note := range notes {
		text += note.English() + "\n"
	}
	return text
}

func TestUnpackMendsNames(t *testing.T) {
	long := strings.Repeat("字", 100)
	for name, c := range map[string]struct {
		names []string
		want  files
		note  string
	}{
		"plain":          {[]string{"./", "./a", "b/c", "empty/", `d\e`, `f\`}, files{"a": "1", "b/c": "2", "empty/": "", "d/e": "4", "f/": ""}, ""},
		"a Mac's":        {[]string{"a", "__MACOSX/", "__MACOSX/._a", "b/.DS_Store"}, files{"a": "0"}, ""},
		"its own folder": {[]string{"Top/", "Top/a", "top/top/b"}, files{"a": "1", "top/b": "2"}, ""},
		"and more":       {[]string{"top/a", "b"}, files{"top/a": "0", "b": "1"}, ""},
		"absolute":       {[]string{"/etc/a", `C:\b`, `\\host\c`}, files{"etc/a": "0", "C/b": "1", "host/c": "2"}, "/etc/a → etc/a"},
		"unsafe": {
			[]string{"nul.txt", "a:b", "c\x00\n", "d. /e ", "f\u202egpj.exe", ".. /g", "...", long + ".txt"},
			files{"_nul.txt": "0", "a.b": "1", "c__": "2", "d/e": "3", "f_gpj.exe": "4", "_/g": "5", "_ (2)": "6", long[:234] + ".txt": "7"}, `c\u{0}\u{A} → c__`,
		},
		"twice": {
			[]string{"a.txt", "A.TXT", "a.txt", "a (2).txt", "é", "e\u0301", "F/x", "f/y"},
			files{"a.txt": "0", "A (2).TXT": "1", "a (3).txt": "2", "a (2) (2).txt": "3", "é": "4", "e\u0301 (2)": "5", "F/x": "6", "F/y": "7"}, "A.TXT → A (2).TXT",
		},
		"a file and a folder": {[]string{"a", "A/b"}, files{"a (2)": "0", "A/b": "1"}, "a → a (2)"},
	} {
		t.Run(name, func(t *testing.T) {
			made, notes, err := unpacked(t, zipOf(t, nil, c.names...))
			must(t, err)
			if expect.Equal(t, c.want, made); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestLinksAreLeftOut(t *testing.T) {
	made, notes, err := unpacked(t, zipOf(t, func(h *zip.FileHeader) {
		if h.Name == "link" {
			h.SetMode(fs.ModeSymlink | 0o777)
		}
	}, "link", "link/through"))
	must(t, err)
	expect.Equal(t, files{"link/through": "1"}, made)
	expect.Equal(t, "Links and devices are left out: link.\n", notes)
}

func TestUnpackRefusals(t *testing.T) {
	whole := zipOf(t, nil, "a")
	altered := func(alter func(*zip.FileHeader)) []byte { return zipOf(t, alter, "a") }
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"climbing":         {zipOf(t, nil, "a", "b/../../c"), "outside the folder"},
		"on Windows":       {zipOf(t, nil, `..\c`), "outside the folder"},
		"deep":             {zipOf(t, nil, strings.Repeat("a/", 200)+"a"), "past the limit"},
		"nothing":          {zipOf(t, nil), "no files"},
		"cut short":        {whole[:len(whole)-10], "cut short"},
		"another kind":     {[]byte("Rar!\x1a\x07\x00"), "not a ZIP"},
		"encrypted":        {altered(func(h *zip.FileHeader) { h.Flags |= 1 }), "password"},
		"LZMA":             {altered(func(h *zip.FileHeader) { h.Method = 14 }), "number 14"},
		"bad checksum":     {altered(func(h *zip.FileHeader) { h.CRC32++ }), "a is damaged"},
		"no checksum":      {altered(func(h *zip.FileHeader) { h.CRC32 = 0 }), "a is damaged"},
		"longer than said": {altered(func(h *zip.FileHeader) { h.UncompressedSize64 = 0 }), "a is damaged"},
		"shorter":          {altered(func(h *zip.FileHeader) { h.UncompressedSize64 = 9 }), "a is damaged"},
		"not Deflate":      {altered(func(h *zip.FileHeader) { h.Method = zip.Deflate }), "a is damaged"},
		"not bzip2":        {altered(func(h *zip.FileHeader) { h.Method = bzip2Method }), "a is damaged"},
		"a bomb":           {altered(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 30 }), "fill the disk"},
	} {
		if _, _, err := unpacked(t, c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestChosenEntries(t *testing.T) {
	data := zipOf(t, nil, "a[1].txt", "a1.txt", "docs/b.PDF", "docs/deep/c.pdf", "../evil")
	for choice, want := range map[string]files{
		"a[1].txt":   {"a[1].txt": "0"},
		`Docs\deep\`: {"docs/deep/c.pdf": "3"},
		"c.pdf":      {"docs/deep/c.pdf": "3"},
		"docs/*.pdf": {"docs/b.PDF": "2"},
		"**/*.pdf":   {"docs/b.PDF": "2", "docs/deep/c.pdf": "3"},
	} {
		made, _, err := unpacked(t, data, choice)
		must(t, err)
		expect.Equal(t, want, made)
	}
	if _, err := contentsOf(data, "a1.txt", "doc"); err == nil || !strings.Contains(err.Error(), "holds no doc;") {
		t.Error(err)
	}
}

func TestLegacyNames(t *testing.T) {
	for encoding, archives := range map[encoding.Encoding][]string{
		charmap.CodePage437: {
			"Müller.txt", "Größe.txt", "Köln.jpg", "Löhne Börse Römer.xlsx", "résumé.pdf", "été.jpg", "Übersicht März.doc|Verträge/Büro.pdf",
			"año.txt", "canción.mp3", "façade.png", "Årsrapport.txt", "Öl.txt", "école.txt", "Bäckerei Süß.txt", "città.txt", "für Jörg.txt|Köln/Söhne.txt|Köln/Töchter.txt",
		},
		simplifiedchinese.GBK:   {"合同.docx", "新建文件夹/发票.pdf", "照片/微信图片_2024.jpg", "年度报告.pdf|说明.txt", "简历.doc", "目录.txt|使用说明.txt", "第1章.txt"},
		japanese.ShiftJIS:       {"請求書.pdf", "新しいフォルダー/表.xlsx", "ソフト一覧.txt", "写真.jpg", "テスト.txt", "PDFファイル.pdf", "見積書2024.xls", "資料/会議メモ.txt"},
		traditionalchinese.Big5: {"會議記錄.docx", "新增資料夾/說明.txt"},
	} {
		for _, names := range archives {
			encoded, err := encoding.NewEncoder().String(strings.ReplaceAll(names, "|", "\n"))
			must(t, err)
			contents, err := contentsOf(zipOf(t, nil, strings.Split(encoded, "\n")...))
			must(t, err)
			var got []string
			for _, file := range contents.Files {
				got = append(got, file.Path)
			}
			if expect.Equal(t, names, strings.Join(got, "|")); !strings.Contains(said(contents.Notes), "a guess") {
				t.Errorf("%s: no note", names)
			}
		}
	}
}

func TestNamesThatNeedNoGuess(t *testing.T) {
	const cyrillic = "\x8f\xe0\xa8\xa2\xa5\xe2"
	made, notes, err := unpacked(t, zipOf(t, func(h *zip.FileHeader) {
		if h.Name == cyrillic {
			h.Extra = append(binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, 17, 0, 1}, crc32.ChecksumIEEE([]byte(cyrillic))), "Привет"...)
		}
	}, cyrillic, "unmarked 文件"))
	must(t, err)
	expect.Equal(t, files{"Привет": "0", "unmarked 文件": "1"}, made)
	expect.Equal(t, "", notes)
}

func TestTimeWithoutAZoneIsLocal(t *testing.T) {
	contents, err := contentsOf(zipOf(t, func(h *zip.FileHeader) {
		if h.Name == "dated" {
			h.ModifiedDate, h.ModifiedTime = 44<<9|5<<5|17, 14<<11 //nolint:staticcheck // as Windows writes it
		}
	}, "dated", "undated"))
	must(t, err)
	expect.Equal(t, time.Date(2024, 5, 17, 14, 0, 0, 0, time.Local).String(), contents.Files[0].Modified.String())
	expect.Equal(t, true, contents.Files[1].Modified.IsZero())
}

func FuzzUnpack(f *testing.F) {
	f.Add(zipOf(f, nil, "a/", "a/b", "A", "\x81\x5c", `c:\nul`), "x/./y")
	f.Add(zipOf(f, func(h *zip.FileHeader) { h.Extra = []byte{0x75, 0x70, 6, 0, 1, 0, 0, 0, 0, 'a'} }, ""), "top/A\ntop/a")
	f.Fuzz(func(t *testing.T, data []byte, names string) {
		for _, data := range [][]byte{data, zipOf(t, nil, strings.Split(names[:min(len(names), 5000)], "\n")...)} {
			contents, _ := contentsOf(data)
			paths := contents.Folders
			for _, file := range contents.Files {
				paths = append(paths, file.Path)
				_ = file.Write(t.Context(), io.Discard)
			}
			seen := map[string]bool{".": true}
			for _, made := range paths {
				name := path.Base(made)
				if !fs.ValidPath(made) || seen[pathguard.Fold(made)] || !seen[pathguard.Fold(path.Dir(made))] ||
					pathguard.Portable(name) != name || pathguard.CheckNewName(name) != nil {
					t.Fatalf("%q is among %q", made, paths)
				}
				seen[pathguard.Fold(made)] = true
			}
		}
	})
}

func TestImpliedFoldersCountTowardsTheLimit(t *testing.T) {
	var names []string
	for i := range maxUnpacked/50 + 1 {
		names = append(names, strconv.Itoa(i)+strings.Repeat("/a", 50))
	}
	if _, err := contentsOf(zipOf(t, nil, names...)); err == nil || !strings.Contains(err.Error(), "20000 files") {
		t.Errorf("got %v", err)
	}
}
