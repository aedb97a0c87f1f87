package inquiry

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"steward/internal/embed/embedtest"
	"steward/internal/expect"
	"steward/internal/index"
	"steward/internal/model"
	"steward/protocol"
)

var topics = [][]string{
	{"garden", "soil", "roses", "hedge", "compost"},
	{"bank", "loan", "interest", "mortgage", "deposit"},
	{"clinic", "doctor", "tablets", "fever", "nurse"},
}

// prose returns about 200 tokens on a topic, which start with a word that no other text has.
func prose(topic int, mark string) string {
	random, text := rand.New(rand.NewPCG(uint64(keyOf(mark)), 1)), []string{mark}
	for range 120 {
		text = append(text, topics[topic%len(topics)][random.IntN(5)])
	}
	return strings.Join(text, " ")
}

// fill adds documents whose topics take turns.
func (w *world) fill(documents, passages int) {
	for d := range documents {
		var texts []string
		for p := range passages {
			texts = append(texts, prose(d, fmt.Sprintf("mark%dx%d", d, p)))
		}
		w.put(fmt.Sprintf("%02d.txt", d), texts...)
	}
}

// summarise answers with the topics and any secret that a text has, at about the length that was asked for.
func summarise(text string) (string, error) {
	var found []string
	for _, word := range []string{"garden", "bank", "clinic", "secret"} {
		if strings.Contains(text, word) {
			found = append(found, word)
		}
	}
	return fmt.Sprintf("On %s, number %d. ", strings.Join(found, "+"), keyOf(text)) + strings.Repeat("etc ", 120), nil
}

func treeWorld(t *testing.T, documents, passages int) *world {
	w := newWorld(t, protocol.Extras{Summaries: true})
	w.answer = summarise
	w.fill(documents, passages)
	return w
}

// wantTree checks that one top leads to each passage once, and that no other summary is stored.
func (w *world) wantTree() (levels int) {
	w.Helper()
	g, err := w.builder.grove(w.Context())
	must(w, err)
	parents, nodes := map[key]int{}, g.passages
	for _, annexed := range g.annexed {
		for _, n := range annexed {
			for _, child := range n.Children {
				parents[child]++
			}
		}
		nodes = append(nodes, annexed...)
	}
	expect.Equal(w, len(nodes)-1, len(parents))
	for _, n := range nodes {
		if levels = max(levels, n.Level); n.Top != (parents[n.Key] == 0) || parents[n.Key] > 1 {
			w.Fatalf("%+v has %d parents", n.branch, parents[n.Key])
		}
	}
	return levels
}

func TestTreeCostsWhatWasEstimatedAndThenNothing(t *testing.T) {
	w := treeWorld(t, 30, 5)
	need, err := w.builder.SummariesNeed(t.Context())
	must(t, err)
	expect.Equal(t, need.Calls, w.calls(w.builder.Summarise))
	near(t, "input tokens", need.InputTokens, w.spent.InputTokens)
	near(t, "output tokens", need.OutputTokens, w.spent.OutputTokens)
	expect.Equal(t, 3, w.wantTree())
	for _, request := range w.requests {
		if tokens := model.EstimateTokens(request); tokens > 2500 {
			t.Errorf("a request has %d tokens", tokens)
		}
	}
	expect.Equal(t, 0, w.calls(w.builder.Summarise))

	for path := range 30 {
		w.move(fmt.Sprintf("%02d.txt", path), fmt.Sprintf("sorted/%d.txt", path))
	}
	expect.Equal(t, 0, w.calls(w.builder.Summarise))
	expect.Equal(t, 5, len(texts(w.ask("Summarise the garden", protocol.RouteTree), protocol.ExcerptPassage)))

	w.put("sorted/7.txt", prose(1, "changed"))
	if calls := w.calls(w.builder.Summarise); calls == 0 || calls > 5 {
		t.Errorf("one changed file took %d of the first %d calls", calls, need.Calls)
	}
	w.wantTree()
}

func TestTreeStaysShallowAndWholeAsFilesComeAndGo(t *testing.T) {
	w := treeWorld(t, 0, 0)
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 24 {
		path := fmt.Sprint(random.IntN(14), ".txt")
		if _, there := w.ids[path]; there && random.IntN(2) == 0 && len(w.ids) > 1 {
			w.remove(path)
		} else {
			w.put(path, prose(step, fmt.Sprint("a", step)), prose(step, fmt.Sprint("b", step)), prose(step, fmt.Sprint("c", step)))
		}
		must(t, w.builder.Summarise(t.Context()))
		if levels := w.wantTree(); levels > 2 {
			t.Fatalf("step %d: %d levels", step, levels)
		}
		expect.Equal(t, 0, w.calls(w.builder.Summarise))
	}
}

func TestTreeResumes(t *testing.T) {
	w := treeWorld(t, 12, 5)
	need, err := w.builder.SummariesNeed(t.Context())
	must(t, err)
	down := errors.New("down")
	w.answer = func(text string) (string, error) {
		if len(w.requests) == 4 {
			return "", down
		}
		return summarise(text)
	}
	expect.Equal(t, true, errors.Is(w.builder.Summarise(t.Context()), down))
	w.answer = summarise
	near(t, "calls", need.Calls, 4+w.calls(w.builder.Summarise))
	w.wantTree()
}

func TestVectorsPutATopicTogether(t *testing.T) {
	mixed := func(w *world) (count int) {
		must(t, w.builder.Summarise(t.Context()))
		for path := range w.ids {
			for _, summary := range w.chunks(path, index.Summary) {
				if detailOf[branch](summary).Level == 1 && strings.Contains(summary.Text, "+") {
					count++
				}
			}
		}
		return count
	}
	if mixed(treeWorld(t, 21, 2)) == 0 {
		t.Fatal("the order of the documents already parts the topics")
	}
	w, encoder := treeWorld(t, 21, 2), &embedtest.Encoder{}
	must(t, index.Embed(t.Context(), w.Searcher.Store, encoder, "home", "here", nil))
	w.builder.Encoder = encoder.ID()
	expect.Equal(t, 0, mixed(w))
	expect.Equal(t, 0, mixed(treeWorld(t, 3, 7))) // without vectors, a document stays whole
}

func TestBroadQuestionLeadsToPassages(t *testing.T) {
	w := treeWorld(t, 3, 7)
	w.ask("Summarise the bank papers", protocol.RouteDirect) // nothing is built yet
	must(t, w.builder.Summarise(t.Context()))
	w.answer = nil

	findings := w.ask("Summarise the bank papers", protocol.RouteTree)
	expect.Equal(t, true, strings.HasPrefix(findings.Excerpts[0].Text, "On bank, "))
	first := findings.Excerpts[slices.IndexFunc(findings.Excerpts, func(e protocol.Excerpt) bool { return e.Kind.Citable() })]
	expect.Equal(t, "01.txt", first.Path)
	expect.Equal(t, w.chunks("01.txt", index.Passage)[first.Page-1].Text, first.Text)

	findings = w.ask("这些文件主要讲什么？", protocol.RouteTree)
	expect.Equal(t, true, strings.HasPrefix(findings.Excerpts[0].Text, "On garden+bank+clinic, "))
	expect.Equal(t, maxLeads, len(texts(findings, protocol.ExcerptPassage)))
}

func TestNoSummaryOutlivesOrOutreachesItsSources(t *testing.T) {
	for name, withdraw := range map[string]func(*world){
		"closed":  func(w *world) { w.closed = []string{"diary.txt"} },
		"deleted": func(w *world) { w.remove("diary.txt") },
		"changed": func(w *world) { w.put("diary.txt", "Nothing here.") },
	} {
		t.Run(name, func(t *testing.T) {
			w := treeWorld(t, 6, 4)
			w.put("diary.txt", "A secret about the garden.")
			must(t, w.builder.Summarise(t.Context()))
			told := func() bool {
				return strings.Contains(fmt.Sprint(texts(w.ask("Summarise any secret in the garden", protocol.RouteTree))), "secret")
			}
			expect.Equal(t, true, told())
			withdraw(w)
			expect.Equal(t, false, told())
			if w.answer = func(string) (string, error) { return "", errors.New("down") }; name == "closed" {
				return
			}
			expect.Equal(t, true, w.builder.Summarise(t.Context()) != nil)
			for path := range w.ids {
				expect.Equal(t, false, strings.Contains(fmt.Sprint(w.chunks(path, index.Summary)), "secret"))
			}
		})
	}
}

func TestUselessSummariesAreNotAskedForAgain(t *testing.T) {
	for name, answer := range map[string]func(string) (string, error){
		"empty":    func(string) (string, error) { return "", nil },
		"endless":  func(text string) (string, error) { return strings.Repeat(text, 3), nil },
		"overflow": func(string) (string, error) { return "", model.Overflow(512) },
	} {
		t.Run(name, func(t *testing.T) {
			w := treeWorld(t, 6, 5)
			w.answer = answer
			must(t, w.builder.Summarise(t.Context()))
			w.wantTree()
			w.answer = nil
			must(t, w.builder.Summarise(t.Context()))
			expect.Equal(t, true, strings.Contains(w.ask("Summarise the roses", protocol.RouteTree).Excerpts[0].Text, "roses"))
		})
	}
}
