package browser_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/websocket"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
	"steward/internal/expect"
)

const notAllowed = "is on this computer or a private network, and you have not allowed it"

// forbidden serves a site that the user has not allowed, and fails the test if anything reaches it.
func forbidden(t *testing.T) *httptest.Server {
	return browsertest.ServeForbidden(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the browser reached %s", r.URL)
	}))
}

// prober serves a page whose probe(origin) makes each kind of request, and resolves once all have ended.
func prober(t *testing.T) *httptest.Server {
	mux := http.NewServeMux()
	mux.Handle("/", browsertest.Pages{"/": `<body><script>
		const ended = (thing) => new Promise((done) => { thing.onload = thing.onerror = thing.onclose = thing.onmessage = done; });
		const added = (tag, src) => ended(document.body.appendChild(Object.assign(document.createElement(tag), {src})));
		const probe = (origin) => Promise.allSettled([
			fetch(origin + "/fetch", {mode: "no-cors"}),
			fetch("/redirect?to=" + origin + "/redirected", {mode: "no-cors"}),
			added("img", origin + "/image"), added("script", origin + "/script"), added("iframe", origin + "/frame"),
			ended(new Worker("/worker.js?" + origin)),
		]).then(() => true);
	</script>`})
	mux.HandleFunc("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	mux.HandleFunc("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, `fetch(location.search.slice(1) + "/worker", {mode: "no-cors"}).catch(() => {}).then(() => postMessage(1))`)
	})
	return browsertest.Serve(t, mux)
}

// probeRules shows that each kind of request reaches an allowed site, and that none reaches a forbidden one.
func probeRules(t *testing.T, seat browser.Seat) {
	var reached atomic.Int32
	allowed := browsertest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	site, closed := prober(t), forbidden(t)
	page, err := seat.Open(t.Context(), site.URL, true)
	disktest.Must(t, err)
	mustScript(t, page, fmt.Sprintf("probe(%q)", allowed.URL))
	expect.Equal(t, 6, reached.Load())
	mustScript(t, page, fmt.Sprintf("probe(%q)", closed.URL))
	says(t, page.News(), "A request was refused: "+closed.Listener.Addr().String(), notAllowed)

	popup := forbidden(t)
	mustScript(t, page, fmt.Sprintf(`new Promise((done) => {
		const popup = open(%q);
		setInterval(() => { try { popup.location.href; } catch { done(true); } }, 10);
	})`, popup.URL))
	says(t, page.News(), "The page opened tab", popup.Listener.Addr().String())

	for _, address := range []string{closed.URL, site.URL + "/redirect?to=" + closed.URL} {
		_, err = seat.Open(t.Context(), address, false)
		says(t, err, closed.Listener.Addr().String(), notAllowed, "--allow-host")
	}
}

func TestTheRulesHoldForEveryKindOfRequest(t *testing.T) {
	t.Parallel()
	probeRules(t, browsertest.Seat(t))
}

func TestTheRulesHoldForWebSocketsAndServiceWorkers(t *testing.T) {
	t.Parallel()
	closed, mux := forbidden(t), http.NewServeMux()
	mux.Handle("/", browsertest.Pages{"/": "home"})
	mux.Handle("/socket", websocket.Handler(func(socket *websocket.Conn) { _, _ = io.WriteString(socket, "hello") }))
	mux.HandleFunc("/service.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, `oninstall = (event) => event.waitUntil(fetch(%q, {mode: "no-cors"}).catch(() => {}))`, closed.URL)
	})
	site := browsertest.Serve(t, mux)
	page := browsertest.Open(t, site.URL)
	mustScript(t, page, `navigator.serviceWorker.register("/service.js").then(() => navigator.serviceWorker.ready).then(() => true)`)
	says(t, page.News(), notAllowed)
	for origin, want := range map[string]string{site.URL: `"hello"`, closed.URL: `"refused"`} {
		expect.Equal(t, want, mustScript(t, page, fmt.Sprintf(`new Promise((done) =>
			Object.assign(new WebSocket(%q), {onmessage: (event) => done(event.data), onerror: () => done("refused")}))`,
			strings.Replace(origin, "http", "ws", 1)+"/socket")))
	}
}

func TestWebRTCSendsNoDatagram(t *testing.T) {
	t.Parallel()
	listener, err := net.ListenPacket("udp", "127.0.0.1:0")
	disktest.Must(t, err)
	defer listener.Close()
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Pages{"/": "call"}).URL)
	expect.Equal(t, "0", mustScript(t, page, fmt.Sprintf(`new Promise((done) => {
		const peer = new RTCPeerConnection({iceServers: [{urls: "stun:%s"}]});
		peer.onicecandidate = (event) => done(event.candidate ? 1 : 0);
		peer.createDataChannel("");
		peer.setLocalDescription();
	})`, listener.LocalAddr())))
	_, err = listener.WriteTo([]byte("first"), listener.LocalAddr())
	disktest.Must(t, err)
	heard := make([]byte, 100)
	n, _, err := listener.ReadFrom(heard)
	disktest.Must(t, err)
	expect.Equal(t, "first", string(heard[:n]))
}

func TestTheProxyPassesARequestOnAsItIs(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprint(w, r.Method, " ", r.RequestURI, " ", string(body), r.Header.Get("X-Forwarded-For"))
	}))
	expect.Equal(t, `"PUT /a%2Fb?x=1;y=%zz sent"`,
		mustScript(t, browsertest.Open(t, site.URL), `fetch("/a%2Fb?x=1;y=%zz", {method: "PUT", body: "sent"}).then((r) => r.text())`))
}
