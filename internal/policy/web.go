package policy

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/convert"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/websearch"
	"steward/protocol"
)

const (
	maxSeenLinks   = 1000
	maxExcuseBytes = 1500
)

// PlanFetch implements [capability.WebPlanner].
func (v *view) PlanFetch(asked capability.WebRequest) ([]capability.Effect, error) {
	p, c := v.pipeline, v.call
	request, err := webRequest(asked)
	if err != nil {
		return nil, err
	}
	c.request = &request
	looks := onlyLooks(request.Method)
	if !asked.Refresh && (looks || asked.Continues) {
		c.kept = p.answers.find(request)
	}
	switch {
	case c.kept != nil:
		return nil, nil
	case !looks && asked.Continues:
		return nil, i18n.Errorf("this task keeps no answer to that %s, and it is not sent just to read on; give its headers and body as before", request.Method)
	}
	p.answers.outdate(request) // for the later calls of this reply
	send := sendOf(request)
	send.Apart = !looks
	return []capability.Effect{capability.Send(send)}, nil
}

// PlanSearch implements [capability.WebPlanner].
func (v *view) PlanSearch(query string) ([]capability.Effect, error) {
	search, err := v.pipeline.WebSearch, v.pipeline.WebSearchFault
	if err == nil && search.URL == "" {
		err = i18n.Errorf("no search service is set up, so nothing was sent; choose one in Settings, under Web%s",
			i18n.ForModel(". Tell the user so. You can still use fetch_url on an address that you know"))
	}
	return []capability.Effect{capability.Send(protocol.Send{Channel: protocol.ChannelSearch, URL: search.URL, Payload: query})}, err
}

func (c *call) fetches() bool { return c.request != nil }

// approvedSend returns the call's send on a channel.
func (h handles) approvedSend(channel protocol.Channel) (protocol.Send, error) {
	for _, row := range h.call.ticked() {
		if row.Send != nil && row.Send.Channel == channel {
			return *row.Send, nil
		}
	}
	return protocol.Send{}, i18n.New("that request is not among the approved effects")
}

// Search implements [capability.WebClient].
func (h handles) Search(ctx context.Context, limit int) ([]protocol.SearchHit, error) {
	send, err := h.approvedSend(protocol.ChannelSearch)
	if err != nil {
		return nil, err
	}
	h.call.result.Source = send.URL // an error may quote the service
	return websearch.Search(ctx, h.pipeline.WebSearch, send.Payload, limit)
}

// Fetch implements [capability.WebClient].
func (h handles) Fetch(ctx context.Context, pages document.Range) (answer capability.WebAnswer, err error) {
	c, page := h.call, h.call.kept
	if c.request == nil {
		return answer, errors.ErrUnsupported
	}
	asked := netguard.Canonical(c.request.Address.String())
	c.result.Source = asked // an error may quote the server
	if page == nil {
		if page, err = h.request(ctx); err != nil {
			return answer, i18n.Errorf("cannot fetch %s: %w", asked, err)
		}
	}
	answer = capability.WebAnswer{
		Addresses: slices.Compact([]string{asked, netguard.Canonical(page.Address.String())}), Status: page.Status, Kept: c.kept != nil,
	}
	if len(page.Body) > 0 {
		if answer.WebDocument, err = h.readAnswer(ctx, page, pages); err != nil && !errors.Is(err, document.ErrScan) {
			return answer, i18n.Errorf("%s answered %d, but what it sent cannot be read: %w", asked, page.Status, err)
		}
	}
	if len(page.Body) == 0 || answer.Format == document.Text {
		answer.Headers = headerLines(page, "Content-Type", "Content-Length", "Last-Modified", "Location", "Link", "Allow")
	}
	return answer, nil
}

// request makes the call's request, if that is what was approved.
func (h handles) request(ctx context.Context) (*netguard.Page, error) {
	p, request := h.pipeline, *h.call.request
	approved, err := h.approvedSend("")
	if planned := sendOf(request); err != nil || approved.URL != planned.URL || approved.Action != planned.Action || approved.Payload != planned.Payload {
		return nil, i18n.New("that request is not among the approved effects")
	}
	p.answers.outdate(request)
	request.Elsewhere = h.noteRedirect
	page, err := p.NetGuard().Do(ctx, request)
	refusal, refused := errors.AsType[*netguard.StatusError](err)
	_, private := errors.AsType[netguard.PrivateError](err)
	switch {
	case err == nil:
		p.answers.keep(*h.call.request, &page)
	case refused:
		err = i18n.Errorf("%w%s", err, i18n.ForModel(h.excuse(ctx, &refusal.Page)))
	case !private && !onlyLooks(request.Method):
		err = i18n.Errorf("%w; the request may have taken effect all the same%s", err, i18n.ForModel(", so do not send it again unless the user asks"))
	}
	return &page, err
}

// noteRedirect records a further host before it is asked.
func (h handles) noteRedirect(to *url.URL) error {
	address := h.pipeline.redact(to.String())
	if !slices.Contains(h.call.redirects, address) {
		h.call.redirects = append(h.call.redirects, address)
	}
	return h.pipeline.task.Sending(protocol.Send{URL: address}.Recipient())
}

// excuse returns the start of what a server said of an error, on lines of its own.
func (h handles) excuse(ctx context.Context, page *netguard.Page) string {
	lines := headerLines(page, "Retry-After", "Allow")
	if doc, err := h.readAnswer(ctx, page, document.RangeOf([]int{1})); err == nil && len(doc.Pages) > 0 {
		lines = append(lines, convert.Cut(doc.Pages[0].Text, maxExcuseBytes))
	}
	return strings.TrimRight("\n"+strings.Join(lines, "\n"), "\n")
}

func (h handles) readAnswer(ctx context.Context, page *netguard.Page, pages document.Range) (document.WebDocument, error) {
	request := page.Request()
	request.Pages, request.MaxBytes, request.Recognisers = pages, h.PageBytes(), h.pipeline.Recognisers
	return h.pipeline.Documents.ReadWeb(ctx, request, page.Address)
}

// spellAddresses gives each web page one name in the record, however it was reached, and tells it from an excerpt by its pages.
func (p *Pipeline) spellAddresses(read *capability.Reading) {
	for _, reading := range read.All() {
		reading.Path = p.redact(cmp.Or(netguard.Canonical(reading.Path), reading.Path))
		if !reading.Excerpt {
			reading.PageCount = max(reading.PageCount, 1)
		}
	}
}

func headerLines(page *netguard.Page, names ...string) (lines []string) {
	for _, name := range names {
		if value := strings.Join(page.Header.Values(name), ", "); value != "" {
			lines = append(lines, name+": "+strings.ToValidUTF8(convert.Cut(value, maxExcuseBytes), ""))
		}
	}
	return lines
}

// Links implements [capability.WebClient].
func (handles) Links(texts ...string) []string { return netguard.Links(maxSeenLinks, texts...) }
