package policy

import (
	"slices"
	"sync"

	"steward/internal/netguard"
)

const maxKeptAnswers, maxKeptBytes = 200, 64_000_000

// webAnswers are a task's latest, so that reading on in one sends nothing.
type webAnswers struct {
	mu   sync.Mutex
	kept []webAnswer
}

type webAnswer struct {
	request netguard.Request
	page    *netguard.Page
}

// find takes either address of a redirect.
func (w *webAnswers) find(r netguard.Request) *netguard.Page {
	w.mu.Lock()
	defer w.mu.Unlock()
	sought, address := sendOf(r), netguard.Canonical(r.Address.String())
	for _, a := range slices.Backward(w.kept) {
		sent := sendOf(a.request)
		if sent.Action == sought.Action && sent.Payload == sought.Payload &&
			(netguard.Canonical(sent.URL) == address || netguard.Canonical(a.page.Address.String()) == address) {
			return a.page
		}
	}
	return nil
}

func (w *webAnswers) keep(r netguard.Request, page *netguard.Page) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.kept = append(w.kept, webAnswer{r, page})
	size := 0
	for i, a := range slices.Backward(w.kept) {
		if size += len(a.page.Body); size > maxKeptBytes || len(w.kept)-i > maxKeptAnswers {
			w.kept = slices.Delete(w.kept, 0, i+1)
			return
		}
	}
}

// outdate forgets a host's answers if a request may change them.
func (w *webAnswers) outdate(r netguard.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.kept = slices.DeleteFunc(w.kept, func(a webAnswer) bool {
		return !onlyLooks(r.Method) && onlyLooks(a.request.Method) && a.request.Address.Host == r.Address.Host
	})
}
