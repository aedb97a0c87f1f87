package inquiry

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/internal/index"
	"steward/protocol"
)

func graphWorld(t *testing.T) *world {
	w := newWorld(t, protocol.Extras{Graph: true})
	w.put("staff.txt", "Opening hours are nine to five.", "Dr. Ada Byrne works for Holt Engineering Ltd.")
	w.put("deal.txt", "Holt Engineering, or HE for short, is old.", "HE built the Harbour Bridge.")
	w.put("memo.txt", "Byrne trained Tom Okafor.", "The Harbour Bridge stands in Leith.")
	w.put("other.txt", "Sam Reed married Kim Reed.", "Reed owns Zenith.", "王芳女士在远山有限公司工作。", "远山公司收购了海港物流。")
	w.says(`Here they are:
1. Dr. Ada Byrne | works for | Holt Engineering Ltd
| Holt Engineering | also called | HE |
HE | built | the Harbour Bridge
HE | built | the Harbour Bridge
- **Byrne** | trained | Tom Okafor
Harbour Bridge | stands | in | Leith
Sam Reed | married | Kim Reed
Reed | owns | Zenith
王芳女士｜工作于｜远山有限公司
远山公司｜收购|海港物流
Ada Byrne | bribed | Tom Okafor
Ada Byrne | works for | Evil Corp
Ada | is | Ada
--- | --- | ---
too | many | parts | here`)
	expect.Equal(t, 1, w.calls(w.builder.Link))
	return w
}

func (w *world) relations(query string) []string {
	w.Helper()
	return texts(w.ask(query, protocol.RouteGraph), protocol.ExcerptRelation)
}

const (
	works   = "Dr. Ada Byrne → works for → Holt Engineering Ltd"
	trained = "Byrne → trained → Tom Okafor"
	built   = "HE → built → the Harbour Bridge"
	alias   = "Holt Engineering → also called → HE"
)

func TestRelationNeedsAPassageThatNamesBothEnds(t *testing.T) {
	w := graphWorld(t)
	var stored []string
	for path := range w.ids {
		for _, chunk := range w.chunks(path, index.Relation)[1:] {
			stored = append(stored, chunk.Text)
		}
	}
	expect.Equal(t, 9, len(stored))
	expect.Equal(t, false, slices.ContainsFunc(stored, func(text string) bool { return strings.Contains(text, "bribed") || strings.Contains(text, "Evil") }))

	found := w.ask("Who works for Holt Engineering?", protocol.RouteGraph).Excerpts
	expect.Equal(t, protocol.Excerpt{Path: "staff.txt", Page: 2, Score: 1, Text: works, Kind: protocol.ExcerptRelation, Collection: "home"}, found[0])
	expect.Equal(t, "Dr. Ada Byrne works for Holt Engineering Ltd.", found[1].Text)
}

func TestGraphGoesTwoHopsThroughAliases(t *testing.T) {
	w := graphWorld(t)
	expect.Equal(t, []string{works, trained, built, alias}, w.relations("Who is connected with Ada Byrne?"))
	expect.Equal(t, []string{trained, works}, w.relations("Who is connected with okafor?"))
	expect.Equal(t, []string{works, built}, slices.Sorted(slices.Values(w.relations("How is Ada linked to the Harbour Bridge?")[:2])))
	expect.Equal(t, []string{"王芳女士 → 工作于 → 远山有限公司", "远山公司 → 收购 → 海港物流"}, w.relations("王芳和哪些公司有往来？"))
	// Either Reed may own Zenith, so neither is taken to.
	expect.Equal(t, []string{"Sam Reed → married → Kim Reed"}, w.relations("Who is connected with Sam Reed?"))
	w.ask("Who is connected with the opening hours?", protocol.RouteDirect)
}

func TestGraphCrossesNoClosedOrDeletedFile(t *testing.T) {
	w := graphWorld(t)
	w.closed = []string{"staff.txt"}
	expect.Equal(t, []string{trained}, w.relations("Who is connected with Ada Byrne?"))
	w.closed = nil
	w.remove("deal.txt")
	w.move("memo.txt", "moved.txt")
	expect.Equal(t, 0, w.calls(w.builder.Link))
	expect.Equal(t, []string{works, trained}, w.relations("Who is connected with Ada Byrne?"))

	must(t, w.builder.Forget(t.Context(), index.Relation))
	w.ask("Who is connected with Ada Byrne?", protocol.RouteDirect)
}

func TestGraphResumesAndCostsWhatWasEstimated(t *testing.T) {
	w := newWorld(t, protocol.Extras{Graph: true})
	w.fill(4, 20)
	need, err := w.builder.GraphNeed(t.Context())
	must(t, err)
	down := errors.New("down")
	w.answer = func(string) (string, error) {
		if len(w.requests) == 4 {
			return "", down
		}
		return "I cannot help with that.", nil
	}
	expect.Equal(t, true, errors.Is(w.builder.Link(t.Context()), down))
	w.says("")
	expect.Equal(t, need.Calls-4, w.calls(w.builder.Link))
	near(t, "input tokens", need.InputTokens, w.spent.InputTokens)
	expect.Equal(t, 0, w.calls(w.builder.Link))

	w.put("02.txt", "Ada met Tom.")
	expect.Equal(t, 1, w.calls(w.builder.Link))
	expect.Equal(t, linking.request("Ada met Tom."), w.requests[len(w.requests)-1])
}
