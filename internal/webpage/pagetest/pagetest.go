// Package pagetest serves the pages on which the browser's capabilities are tested.
package pagetest

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

//go:embed pages
var pages embed.FS

// Handler serves /react.js and the folder pages. /frames.html?other=ORIGIN also shows a frame from that origin.
func Handler(t testing.TB) http.Handler {
	t.Helper()
	react := React(t)
	folder, err := fs.Sub(pages, "pages")
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(folder))
	mux.HandleFunc("/react.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		_, _ = w.Write(react)
	})
	return mux
}

// React returns the window's own React as one script, which defines React and ReactDOM.
func React(t testing.TB) []byte {
	t.Helper()
	script, err := bundle()
	if err != nil {
		t.Fatalf("React is taken from frontend/node_modules, which npm ci fills: %v", err)
	}
	return script
}

// bundle joins React's production files, which are CommonJS modules that need only each other.
var bundle = sync.OnceValues(func() ([]byte, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return nil, err
	}
	modules := filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), "frontend", "node_modules")
	script := []byte("{ const modules = {}, require = (name) => modules[name];\n")
	for _, module := range [][2]string{
		{"react", "react/cjs/react"}, {"scheduler", "scheduler/cjs/scheduler"},
		{"react-dom", "react-dom/cjs/react-dom"}, {"client", "react-dom/cjs/react-dom-client"},
	} {
		source, err := os.ReadFile(filepath.Join(modules, module[1]+".production.js"))
		if err != nil {
			return nil, err
		}
		script = fmt.Appendf(script, "(function (exports) {\n%s\n})(modules[%q] = {});\n", source, module[0])
	}
	return append(script, `window.React = modules.react; window.ReactDOM = { ...modules["react-dom"], ...modules.client }; }`...), nil
})
