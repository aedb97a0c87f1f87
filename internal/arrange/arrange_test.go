package arrange

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/pathguard"
	"steward/internal/photo/phototest"
)

type names = map[string]string

var (
	lastChange = time.Date(2021, 2, 3, 4, 5, 6, 0, time.Local)
	may        = phototest.JPEG(phototest.Taken("2024:05:17 14:03:22"))
	june       = phototest.JPEG(phototest.Taken("2024:06:01 09:00:00"))
	mayRAW     = phototest.TIFF(phototest.Taken("2024:05:17 14:03:22"))
	mayClip    = phototest.Video(time.Date(2024, 5, 17, 14, 3, 21, 0, time.Local))
	zeroed     = phototest.JPEG(phototest.Taken("0000:00:00 00:00:00"))
)

func folderOf(contents names) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range contents {
		fsys[name] = &fstest.MapFile{Data: []byte(content), ModTime: lastChange}
	}
	return fsys
}

func empty(list ...string) names {
	contents := names{}
	for _, name := range list {
		contents[name] = ""
	}
	return contents
}

// apply makes the moves as a disk that ignores case would, and returns where each file that moved ended.
func apply(t testing.TB, fsys fstest.MapFS, moves []Move) names {
	t.Helper()
	origins := names{}
	for _, move := range moves {
		file := fsys[move.From]
		delete(fsys, move.From)
		for name := range fsys {
			if pathguard.Fold(name) == pathguard.Fold(move.To) {
				t.Fatalf("%v meets %s", move, name)
			}
		}
		if file == nil || !fs.ValidPath(move.To) {
			t.Fatalf("%v cannot be made", move)
		}
		origin, movedBefore := origins[move.From]
		if delete(origins, move.From); !movedBefore {
			origin = move.From
		}
		fsys[move.To], origins[move.To] = file, origin
	}
	ends := names{}
	for end, origin := range origins {
		ends[origin] = end
	}
	return ends
}

func said(plan Plan) (text string) {
	for _, note := range plan.Notes {
		text += note.English() + "\n"
	}
	return text
}

func TestFolder(t *testing.T) {
	const at = "2024-05-17 14.03.22"
	for name, c := range map[string]struct {
		rule        Rule
		files, want names
		notes       []string
		// compounds is true of a rule whose results it would change again.
		compounds bool
	}{
		"by date taken": {
			rule:  Rule{Name: "{taken}"},
			files: names{"IMG_10.JPG": may, "IMG_9.JPG": may, "b.jpeg": june, "c.jpg": zeroed, "d.png": "broken", "e.txt": "", "v.mp4": mayClip},
			want: names{
				"IMG_9.JPG": at + ".JPG", "IMG_10.JPG": at + " (2).JPG", "b.jpeg": "2024-06-01 09.00.00.jpeg", "v.mp4": "2024-05-17 14.03.21.mp4",
			},
			notes: []string{"no date taken: 2 files (c.jpg and d.png)", "neither photo nor video: 1 file (e.txt)", "was taken: 1 file (IMG_10.JPG)"},
		},
		"or by date modified": {
			rule:  Rule{Name: "{taken:yyyymmdd_hh:mm:ss}", OrModified: true},
			files: names{"a.jpg": may, "c.jpg": zeroed, "e.txt": ""},
			want:  names{"a.jpg": "20240517_14.03.22.jpg", "c.jpg": "20210203_04.05.06.jpg"},
			notes: []string{"Going by the date modified, for lack of a date taken: 1 file (c.jpg)"},
		},
		"companions": {
			rule:  Rule{Name: "{taken}", Match: `\.jpg$`},
			files: names{"a.jpg": may, "b.jpg": may, "b.NEF": mayRAW, "b.NEF.xmp": "", "B.MOV": mayClip, "b.AAE": "", "b.jpg.json": "", "b.txt": ""},
			want: names{
				"a.jpg": at + ".jpg", "b.jpg": at + " (2).jpg", "b.NEF": at + " (2).NEF", "b.NEF.xmp": at + " (2).NEF.xmp",
				"B.MOV": at + " (2).MOV", "b.AAE": at + " (2).AAE", "b.jpg.json": at + " (2).jpg.json",
			},
		},
		"strangers do not become companions": {
			rule:  Rule{Name: "{taken}"},
			files: names{"a.jpg": may, "b.dng": mayRAW, "c.jpg": june, "c.mov": mayClip},
			want:  names{"a.jpg": at + ".jpg", "b.dng": at + " (2).dng", "c.jpg": "2024-06-01 09.00.00.jpg", "c.mov": "2024-05-17 14.03.21.mov"},
		},
		"RAW files apart": {
			rule:  Rule{Into: "RAW", Match: `\.nef$`},
			files: empty("b.jpg", "b.NEF", "b.xmp"),
			want:  names{"b.NEF": "RAW/b.NEF", "b.xmp": "RAW/b.xmp"},
		},
		"a photo that is added later": {
			rule:  Rule{Name: "{taken}"},
			files: names{"0.jpg": may, at + ".jpg": may, at + " (2).jpg": may},
			want:  names{"0.jpg": at + " (3).jpg"},
		},
		"into months, beside what is there": {
			rule:  Rule{Into: `{taken:%Y}\{taken:MM MMMM}/`},
			files: names{"a.jpg": may, "2024/05 may/A.JPG": may, "b.jpg": june},
			want:  names{"a.jpg": "2024/05 may/a (2).jpg", "b.jpg": "2024/06 June/b.jpg"},
			notes: []string{"Subfolders are left as they are: 2024."},
		},
		"by type, and not what is hidden": {
			rule:  Rule{Into: "{type}", Recursive: true},
			files: empty("a.PDF", "sub/b.tar.gz", "p.heic", "p.mov", "README", ".hidden", ".git/x", "Thumbs.db", "~$a.docx", "f.zip.crdownload"),
			want: names{
				"a.PDF": "Documents/a.PDF", "sub/b.tar.gz": "Archives/b.tar.gz", "p.heic": "Pictures/p.heic", "p.mov": "Pictures/p.mov", "README": "Other/README",
			},
			notes: []string{"unfinished download: .git, .hidden, Thumbs.db, f.zip.crdownload and ~$a.docx."},
		},
		"by extension": {
			rule:  Rule{Into: "{ext}"},
			files: empty("a.JPG", "b.jpeg", "a.cr2"),
			want:  names{"a.JPG": "jpg/a.JPG", "b.jpeg": "jpg/b.jpeg", "a.cr2": "cr2/a.cr2"},
		},
		"flattening": {
			rule:  Rule{Into: ".", Recursive: true},
			files: empty("x/a.txt", "y/A.txt", "x/cafe\u0301", "café", "y/x"),
			want:  names{"x/a.txt": "a.txt", "y/A.txt": "A (2).txt", "x/cafe\u0301": "cafe\u0301 (2)", "y/x": "x (2)"},
		},
		"the old name once": {
			rule:  Rule{Name: "{modified:YYYY-MM-DD} {name}.{ext}"},
			files: empty("a.tar.gz", "Mr. Smith", "minutes 17.05.2024"),
			want:  names{"a.tar.gz": "2021-02-03 a.tar.gz", "Mr. Smith": "2021-02-03 Mr. Smith", "minutes 17.05.2024": "2021-02-03 minutes 17.05.2024"},
		},
		"an extension changes only its spelling": {
			rule:  Rule{Name: "{name}.jpg"},
			files: empty("a.JPG", "b.jpeg", "c.png"),
			want:  names{"a.JPG": "a.jpg", "b.jpeg": "b.jpg"},
		},
		"groups": {
			rule:  Rule{Name: "{year} {2}", Into: "{2}", Match: `^invoice_(?P<year>\d+)_(.*)$`},
			files: empty("Invoice_2024_Acme.pdf", "invoice_2023_acme.pdf", "invoice_1_...pdf", "other.pdf"),
			want:  names{"Invoice_2024_Acme.pdf": "acme/2024 Acme.pdf", "invoice_2023_acme.pdf": "acme/2023 acme.pdf", "invoice_1_...pdf": "1.pdf"},
		},
		"names that Windows refuses": {
			rule:  Rule{Name: "{1}", Match: `^x(.*)`},
			files: empty("xcon.txt", "x.txt", "x a .txt", "x"+strings.Repeat("y", 240)),
			want:  names{"xcon.txt": "_con.txt", "x a .txt": "a.txt"},
			notes: []string{"usable name: 2 files"},
		},
		"a counter in a chain": {
			rule:  Rule{Name: "p? {n}"},
			files: empty("a.txt", "p_ 01.txt", "p_ 02.txt", "p_ 10.txt", "p_ 9.txt"),
			want:  names{"a.txt": "p_ 01.txt", "p_ 01.txt": "p_ 02.txt", "p_ 02.txt": "p_ 03.txt", "p_ 9.txt": "p_ 04.txt", "p_ 10.txt": "p_ 05.txt"},
		},
		"a counter for each day, after those that are there": {
			rule:  Rule{Name: "{taken:MM-DD} {n:3}", Into: "all"},
			files: names{"a.jpg": june, "b.jpg": may, "c.jpg": may, "all/05-17 001.jpg": may},
			want:  names{"a.jpg": "all/06-01 001.jpg", "b.jpg": "all/05-17 002.jpg", "c.jpg": "all/05-17 003.jpg"},
		},
		"a cycle": {
			rule:  Rule{Name: "{n:1}", Order: "taken"},
			files: names{"1.jpg": june, "2.jpg": may},
			want:  names{"1.jpg": "2.jpg", "2.jpg": "1.jpg"},
		},
		"a swap of groups": {
			rule:      Rule{Name: "{2}-{1}", Match: `(\w)-(\w)`},
			files:     empty("a-b", "b-a"),
			want:      names{"a-b": "b-a", "b-a": "a-b"},
			compounds: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := folderOf(c.files)
			plan, err := Folder(t.Context(), fsys, ".", c.rule)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, apply(t, fsys, plan.Moves)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			for _, note := range c.notes {
				if !strings.Contains(said(plan), note) {
					t.Errorf("%q is not among the notes:\n%s", note, said(plan))
				}
			}
			if again, _ := Folder(t.Context(), fsys, ".", c.rule); len(again.Moves) > 0 && !c.compounds {
				t.Errorf("a second run moves %v", again.Moves)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	fsys := folderOf(names{"a.jpg": zeroed, "Pictures": ""})
	fsys["link"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("elsewhere")}
	for rule, want := range map[Rule]string{
		{}:                             `give "name"`,
		{Name: "../{name}"}:            "cannot hold a slash",
		{Into: `a\..\..`}:              "must stay inside",
		{Into: "/tmp"}:                 "must stay inside",
		{Into: `C:\Photos`}:            "must stay inside",
		{Into: "~/Photos"}:             "must stay inside",
		{Into: "{n}"}:                  `only be in "name"`,
		{Name: "{date}"}:               "use {taken}",
		{Name: "{n:999999999}"}:        "is no field",
		{Name: "{name"}:                "no partner",
		{Name: "{taken:2006-01-02}"}:   "with YYYY",
		{Name: "{2}", Match: "(a)"}:    "that many groups",
		{Name: "x", Match: "*.jpg"}:    "regular expression",
		{Name: "x", Match: "nothing"}:  "no file there fits",
		{Name: "{taken}"}:              "no date taken: 1 file (a.jpg)",
		{Into: "{type}"}:               "Pictures is a file or a link",
		{Into: "link", Match: "a.jpg"}: "link is a file or a link",
	} {
		if _, err := Folder(t.Context(), fsys, ".", rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", rule, err, want)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Folder(stopped, fsys, ".", Rule{Name: "x"}); !errors.Is(err, context.Canceled) {
		t.Errorf("after a stop: %v", err)
	}
}

// watched counts the bytes that are read, and fails to open some files.
type watched struct {
	fs.FS
	read     *atomic.Int64
	failures map[string]error
}

type watchedFile struct {
	fs.File
	read *atomic.Int64
}

func (w watched) Open(name string) (fs.File, error) {
	file, err := w.FS.Open(name)
	if err != nil || w.failures[name] != nil || path.Ext(name) != ".jpg" {
		return file, errors.Join(err, w.failures[name])
	}
	return watchedFile{file, w.read}, nil
}

func (f watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.File.(interface {
		ReadAt(p []byte, offset int64) (int, error)
	}).ReadAt(p, offset)
	f.read.Add(int64(n))
	return n, err
}

func TestOnlyHeadersAreRead(t *testing.T) {
	pixels := strings.Repeat("\x55", 1<<20)
	fsys := watched{
		folderOf(names{"a.jpg": may + pixels, "b.jpg": zeroed + pixels, "cloud.jpg": may, "locked.jpg": may}), new(atomic.Int64),
		map[string]error{"cloud.jpg": pathguard.ErrOnlineOnly, "locked.jpg": fs.ErrPermission},
	}
	plan, err := Folder(t.Context(), fsys, ".", Rule{Name: "{taken}", OrModified: true})
	if err != nil || len(plan.Moves) != 2 || fsys.read.Load() > 64<<10 {
		t.Errorf("read %d bytes for %v, %v", fsys.read.Load(), plan.Moves, err)
	}
	if text := said(plan); !strings.Contains(text, "in the cloud: 1 file (cloud.jpg)") || !strings.Contains(text, "unreadable: locked.jpg") {
		t.Error(text)
	}
}

// Whatever the names, no move meets a file, each keeps its extension, and a second run changes nothing.
func TestRandomFolders(t *testing.T) {
	rules := []Rule{
		{Name: "{taken}"}, {Name: "{n}"}, {Name: "{n}", Order: "taken"}, {Name: "a"}, {Name: "x {name}"},
		{Into: "{type}", Recursive: true}, {Into: ".", Recursive: true}, {Name: "{taken:YYYY} {n}", Into: "{taken:MM}", Recursive: true},
	}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		contents, folded := names{}, map[string]bool{}
		for range 12 {
			name := pick("", "", "sub/") + pick("a", "A", "a (2)", "01", "02", "03", "x a", "2024-05-17 14.03.22") + pick(".jpg", ".JPG", ".dng", ".xmp", ".txt")
			if !folded[pathguard.Fold(name)] {
				contents[name], folded[pathguard.Fold(name)] = pick(may, june, zeroed), true
			}
		}
		fsys, rule := folderOf(contents), rules[int(seed)%len(rules)]
		plan, _ := Folder(t.Context(), fsys, ".", rule)
		for from, to := range apply(t, fsys, plan.Moves) {
			if path.Ext(from) != path.Ext(to) {
				t.Fatalf("seed %d: %s became %s", seed, from, to)
			}
		}
		if again, _ := Folder(t.Context(), fsys, ".", rule); len(again.Moves) > 0 {
			t.Errorf("seed %d: after %+v made %q of %q, a second run moves %q", seed, rule, plan.Moves, slices.Sorted(maps.Keys(contents)), again.Moves)
		}
	}
}

func FuzzRule(f *testing.F) {
	f.Add("{taken:YYYY-MM} {n:3}.jpg", "{type}/{1}", "(.)")
	f.Add(":0", "0", "")
	f.Add("{name}{ext}", "a/./b", `(?P<x>\w*)`)
	f.Fuzz(func(t *testing.T, name, into, match string) {
		fsys := folderOf(names{"a.jpg": may, "a.xmp": "", "b.JPG": may, "c": "", "sub/..d.txt": "", "sub/e.tar.gz": ""})
		plan, _ := Folder(t.Context(), fsys, ".", Rule{Name: name, Into: into, Match: match, Recursive: true})
		for _, to := range apply(t, fsys, plan.Moves) {
			for name := range strings.SplitSeq(to, "/") {
				if pathguard.Portable(name) != name || name[0] == '.' {
					t.Fatalf("a file ends at %q", to)
				}
			}
		}
	})
}

func BenchmarkTenThousandPhotos(b *testing.B) {
	contents := names{}
	for i := range 10_000 {
		contents[fmt.Sprintf("IMG_%d.jpg", i)] = may
	}
	fsys := folderOf(contents)
	for b.Loop() {
		if plan, err := Folder(b.Context(), fsys, ".", Rule{Name: "{taken}"}); err != nil || len(plan.Moves) != len(contents) {
			b.Fatal(err)
		}
	}
}
