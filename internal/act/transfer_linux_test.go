package act

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestUploads(t *testing.T) {
	s := newStage(t, `<script>async function got(input) { return (await Promise.all([...input.files].map(async (f) => [f.name, f.type, f.size, (await f.text()).slice(-3)]))).join(" ") }</script>
		<form action=/sink method=post><label>Papers <input id=papers name=p type=file multiple></label></form>
		<input id=secret type=file hidden><button onclick="secret.click()">Attach</button><button>Idle</button>
		<button onclick="window.loose = Object.assign(document.createElement('input'), { type: 'file' }); loose.click()">Loose</button>`).open("/own")
	disk := map[string]string{"报告.pdf": strings.Repeat("x", 3<<20) + "end", "b.png": "two"}
	s.means.Open = func(path string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(disk[path])), nil }
	upload := func(text string, names ...string) Move {
		move := put(Upload, text)
		for _, name := range names {
			move.Files = append(move.Files, File{name, name, int64(len(disk[name])), sha256.Sum256([]byte(disk[name]))})
		}
		return move
	}
	s.contains(s.do(submitting(upload("Papers", "报告.pdf", "b.png"))), "报告.pdf (3.1 MB)", "The form was submitted")
	s.equal("报告.pdf,application/pdf,3145731,end b.png,image/png,3,two", s.eval("got(papers)"))
	s.contains(s.do(click("Attach")), "use file_upload")

	steps := s.plan(upload("Attach", "b.png"))
	disk["b.png"] = "new"
	s.fail(steps, "b.png has changed since the card was written")
	s.equal("", s.eval("got(secret)"))
	s.do(upload("Attach", "b.png"), upload("Loose", "b.png"))
	s.equal("b.png,image/png,3,newb.png,image/png,3,new", s.eval("await got(secret) + await got(loose)"))
	s.fail(s.plan(upload("Idle", "b.png")), "opened no file input")
}

func TestDownloads(t *testing.T) {
	s := newStage(t, `<a href=/file?attached>Attached</a> <a href=/file?inline>Inline</a> <a href=/file?tab target=_blank>New tab</a> <a href=/endless>Endless</a>
		<form method=post action=/file?posted><button>Posted</button></form>
		<script>const blob = URL.createObjectURL(new Blob(["blob"], { type: "application/pdf" }))</script>
		<button onclick="Object.assign(document.createElement('a'), { href: blob, download: 'a.pdf' }).click()">Made</button>
		<button onclick="window.open(blob)">Shown</button>`)
	s.mux.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Type", "application/pdf"); r.URL.RawQuery == "attached" {
			w.Header().Set("Content-Disposition", `attachment; filename="../../evil.exe"`)
		}
		fmt.Fprint(w, r.URL.RawQuery)
	})
	began, hungUp := make(chan bool, 2), make(chan bool, 2)
	s.mux.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/zip")
		_, _ = w.Write(make([]byte, 100_000))
		_ = http.NewResponseController(w).Flush()
		began <- true
		<-r.Context().Done()
		hungUp <- true
	})
	s.open("/own")
	var got string
	s.means.Limit, s.means.Receive = 1000, func(origin string, content io.Reader) error {
		data, err := io.ReadAll(content)
		got = strings.TrimPrefix(origin, s.site) + " " + string(data)
		return err
	}
	download := func(text string) Move { return Move{Verb: Click, Query: named(text), Download: true} }
	for text, want := range map[string]string{
		"Attached": "/file?attached attached", "Inline": "/file?inline inline", "New tab": "/file?tab tab",
		"Posted": "/file?posted posted", "Made": "/own blob", "Shown": "/own blob",
	} {
		got = ""
		s.equal("Clicked", strings.Fields(s.do(download(text)))[0])
		s.equal(want, got)
	}

	got = ""
	s.contains(s.do(click("Attached")), `click with interact_element and "save_as"`)
	s.fail(s.plan(download("Endless")), "larger than the limit of 1.0 kB")
	<-began
	<-hungUp

	s.means.Limit = 1 << 30
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		<-began
		stop()
	}()
	if _, err := Perform(ctx, s.page, s.plan(download("Endless")), s.means); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	<-hungUp
	s.equal("", got)
}
