package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"steward/internal/act"
	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
	"steward/internal/webpage"
)

// probeGuards tries forms and downloads in a browser that is not the shared one, in which package act tries them.
func probeGuards(t *testing.T, seat browser.Seat) {
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			t.Error("the form was submitted")
		} else if r.URL.Path == "/file" {
			w.Header().Set("Content-Type", "application/pdf")
		}
		fmt.Fprint(w, `<html><form id=f method=post></form><button onclick="f.submit()">Send</button><a href=/file>File</a>`)
	}))
	page, err := seat.Open(t.Context(), site.URL, false)
	disktest.Must(t, err)
	var saved []byte
	perform := func(move act.Move) error {
		step, err := new(act.Planner).Plan(t.Context(), page, site.URL, move)
		disktest.Must(t, err)
		_, err = act.Perform(t.Context(), page, []*act.Step{step}, act.Means{Limit: 1000, Receive: func(_ string, content io.Reader) (err error) {
			saved, err = io.ReadAll(content)
			return err
		}})
		return err
	}
	says(t, perform(act.Move{Verb: act.Click, Query: webpage.Query{Text: "Send"}}), "was not approved")
	disktest.Must(t, perform(act.Move{Verb: act.Click, Query: webpage.Query{Text: "File"}, Download: true}))
	says(t, string(saved), "<form")
}
