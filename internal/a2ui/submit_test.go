package a2ui

import (
	"errors"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/protocol"
)

var order = made(`{"id":"root","component":"Column","children":["pin","list"]},
	{"id":"pin","component":"TextField","label":"PIN","variant":"obscured","value":{"path":"/pin"}},
	{"id":"list","component":"List","children":{"componentId":"row","path":"/items"}},
	{"id":"row","component":"Row","children":["count","buy"]},
	{"id":"count","component":"NumberField","label":{"path":"name"},"unit":"kg","value":{"path":"count"}},
	{"id":"buy","component":"Button","child":"caption","action":{"event":{"name":"buy","context":{
		"count":{"path":"count"},"pin":{"path":"/pin"},"price":{"path":"price"},"shop":"Corner",
		"title":{"call":"capitalize","args":{"value":{"path":"name"}}}}}}},
	{"id":"caption","component":"Text","text":{"call":"formatString","args":{"value":"Buy ${name}"}}}`,
	`{"items":[{"name":"figs","price":4},{"name":"plums","price":3}]}`)

func buyPlums() protocol.Press {
	return protocol.Press{
		Action:   protocol.Action{Name: "buy", Surface: "s", Component: "buy", Context: object{"title": "Plums"}},
		Revision: 1, Scope: "/items/1", Values: object{"/items/1/count": 2.5, "/pin": "1234"},
	}
}

func TestAPressChangesOnlyWhatItsFieldsCan(t *testing.T) {
	press := buyPlums()
	press.Values["/items/1/price"] = 0.0
	press.Action.Context["price"], press.Action.Context["shop"], press.Action.Context["more"] = 0.0, "Other", true
	got, err := Submit(apply(t, nil, order), press)
	expect.Equal(t, nil, err)
	expect.Equal(t, parse[object](t, `{"version":"v0.9","action":{"name":"buy","surfaceId":"s","sourceComponentId":"buy",
		"timestamp":"0001-01-01T00:00:00Z","context":{"count":2.5,"pin":"1234","price":3,"shop":"Corner","title":"Plums"}}}`),
		parse[object](t, got.Message))
	expect.Equal(t, "Buy plums", got.Shown.Button)
	expect.Equal(t, []protocol.SubmittedValue{
		{Label: "PIN", Text: "••••••"}, {Label: "plums", Text: "2.5 kg"},
		{Label: "price", Text: "3"}, {Label: "shop", Text: "Corner"}, {Label: "title", Text: "Plums"},
	}, got.Shown.Values)
}

func TestAPressThatDoesNotFitIsRefused(t *testing.T) {
	surfaces := apply(t, nil, order)
	for name, c := range map[string]struct {
		change func(*protocol.Press)
		want   error
	}{
		"a cleared number": {func(p *protocol.Press) { p.Values["/items/1/count"] = nil }, nil},
		"old revision":     {func(p *protocol.Press) { p.Revision = 0 }, ErrStale},
		"no such surface":  {func(p *protocol.Press) { p.Action.Surface = "t" }, ErrStale},
		"no such item":     {func(p *protocol.Press) { p.Scope = "/items/2" }, ErrMismatch},
		"no button":        {func(p *protocol.Press) { p.Action.Component = "count" }, ErrMismatch},
		"another action":   {func(p *protocol.Press) { p.Action.Name = "sell" }, ErrMismatch},
		"the wrong type":   {func(p *protocol.Press) { p.Values["/items/1/count"] = "two" }, ErrMismatch},
		"an object":        {func(p *protocol.Press) { p.Values["/pin"] = object{} }, ErrMismatch},
		"too much":         {func(p *protocol.Press) { p.Values["/pin"] = strings.Repeat("x", MaxBytes) }, ErrTooLarge},
	} {
		press := buyPlums()
		c.change(&press)
		if _, err := Submit(surfaces, press); !errors.Is(err, c.want) {
			t.Errorf("%s: want %v, got %v", name, c.want, err)
		}
	}
}

func TestExtensionsMayBeWrittenInAnyUsualWay(t *testing.T) {
	expect.Equal(t, "*.csv;*.pdf;*.tar.gz", FilePattern([]string{"csv", ".pdf", "*.tar.gz", "*", "image/png", "a;b", "a\x00"}))
}
