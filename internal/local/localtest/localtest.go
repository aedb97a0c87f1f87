// Package localtest has stand-ins for a GGUF file, for Hugging Face and for llama-server.
package localtest

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// Repository is the one that [Hub] has.
const Repository = "maker/Tiny-GGUF"

// GGUF returns the file of a model with a chat template, whose context takes 128 KiB a token.
func GGUF(template string, context uint32) string {
	file := []byte("GGUF")
	put := func(values ...any) {
		for _, value := range values {
			if text, ok := value.(string); ok {
				file = append(binary.LittleEndian.AppendUint64(file, uint64(len(text))), text...)
			} else {
				file, _ = binary.Append(file, binary.LittleEndian, value)
			}
		}
	}
	const number, text, list = uint32(4), uint32(8), uint32(9)
	put(uint32(3), uint64(0), uint64(8), "general.architecture", text, "llama", "llama.context_length", number, context)
	put("llama.block_count", number, uint32(32), "llama.embedding_length", number, uint32(4096))
	put("llama.attention.head_count", number, uint32(32), "llama.attention.head_count_kv", list, number, uint64(2), uint32(8), uint32(0))
	put("tokenizer.ggml.tokens", list, text, uint64(2), "a", "b", "tokenizer.chat_template", text, template)
	return string(file)
}

// Encoder returns the files of a search model that can be downloaded, though not run.
func Encoder() map[string]string {
	return map[string]string{
		"config.json": "{}", "1_Pooling/config.json": "{ }", "model.safetensors": strings.Repeat("weights ", 20_000),
		"tokenizer.json": `{"model": {"type": "WordPiece", "unk_token": "?", "vocab": {"?": 0}},
			"pre_tokenizer": {"type": "BertPreTokenizer"}, "post_processor": {"type": "BertProcessing"}}`,
	}
}

// Hub serves files as [Repository], and points HF_ENDPOINT at itself and STEWARD_MODELS at an empty folder.
// Unless intercept is nil, it gets each download first, and reports whether it answered.
func Hub(t testing.TB, files map[string]string, intercept func(http.ResponseWriter, *http.Request) bool) {
	mux := http.NewServeMux()
	mux.HandleFunc("/api/models/"+Repository+"/tree/main", func(w http.ResponseWriter, _ *http.Request) {
		var listing []any
		for name, content := range files {
			gitID := sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))
			entry := map[string]any{"path": name, "size": len(content), "oid": fmt.Sprintf("%x", gitID)}
			if !strings.HasSuffix(name, ".json") {
				entry["lfs"] = map[string]string{"oid": fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
			}
			listing = append(listing, entry)
		}
		_ = json.NewEncoder(w).Encode(listing)
	})
	mux.HandleFunc("/"+Repository+"/resolve/main/{name...}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/store/"+r.PathValue("name"), http.StatusFound)
	})
	mux.HandleFunc("/store/{name...}", func(w http.ResponseWriter, r *http.Request) {
		if intercept == nil || !intercept(w, r) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader([]byte(files[r.PathValue("name")])))
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("STEWARD_MODELS", t.TempDir())
}

// Install makes the test binary the llama-server, which passes requests on to the model server at baseURL.
// The test's TestMain must begin with [Serve].
func Install(t *testing.T, baseURL string) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("STEWARD_LLAMA_SERVER", self)
	t.Setenv("LOCALTEST_UPSTREAM", strings.TrimSuffix(baseURL, "/v1"))
}

// Serve returns at once, unless the process was started as llama-server. That one tells its command line
// at /v1/arguments and dies at /v1/die. If LOCALTEST_FAILURE is set, it prints that, expanded, and fails.
func Serve() {
	if !slices.Contains(os.Args, "--jinja") {
		return
	}
	if failure := os.Getenv("LOCALTEST_FAILURE"); failure != "" {
		log.Fatal(os.ExpandEnv(failure))
	}
	flag := func(name string) string { return os.Args[slices.Index(os.Args, name)+1] }
	upstream, _ := url.Parse(os.Getenv("LOCALTEST_UPSTREAM"))
	var polls atomic.Int32
	log.Fatal(http.ListenAndServe(net.JoinHostPort(flag("--host"), flag("--port")), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/health" && polls.Add(1) > 1:
		case polls.Load() <= 1:
			http.Error(w, "Loading model", http.StatusServiceUnavailable)
		case r.Header.Get("Authorization") != "Bearer "+os.Getenv("LLAMA_API_KEY"):
			http.Error(w, "Invalid API Key", http.StatusUnauthorized)
		case r.URL.Path == "/v1/arguments":
			fmt.Fprint(w, strings.Join(os.Args, " "))
		case r.URL.Path == "/v1/die":
			os.Exit(9)
		default:
			// Otherwise the first bytes of a reply close the request, and the proxy may then cut the reply short.
			_ = http.NewResponseController(w).EnableFullDuplex()
			httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
		}
	})))
}
