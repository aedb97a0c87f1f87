package index_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"steward/internal/embed"
	"steward/internal/embed/embedtest"
	"steward/internal/index"
)

// library indexes pairs of a path and a text, and embeds them if there is an encoder.
func library(t *testing.T, models embed.Models, files ...string) index.Searcher {
	s := index.Searcher{Store: open(t, newPath(t)), Models: models}
	for pair := range slices.Chunk(files, 2) {
		put(t, s.Store, pair[0], pair[1])
	}
	if models.Encoder != nil {
		must(t, index.Embed(t.Context(), s.Store, models.Encoder, "home", "desk", nil))
	}
	return s
}

// search returns the hits' paths, each with those merged into it after a plus.
func search(t *testing.T, s index.Searcher, q index.Query) string {
	t.Helper()
	hits, err := s.Search(t.Context(), q)
	must(t, err)
	var paths []string
	for i, h := range hits {
		if !(0 <= h.Score && h.Score <= 1) || i > 0 && h.Score > hits[i-1].Score {
			t.Errorf("hit %d of %q scores %v", i, q.Text, h.Score)
		}
		for _, d := range h.Also {
			h.From.Path += "+" + d.Path
		}
		paths = append(paths, h.From.Path)
	}
	return strings.Join(paths, " ")
}

func expect(t *testing.T, s index.Searcher, question string, limit int, want string) {
	t.Helper()
	if got := search(t, s, index.Query{Text: question, Limit: limit}); got != want {
		t.Errorf("%q finds %q, want %q", question, got, want)
	}
}

func synonyms() *embedtest.Encoder {
	return &embedtest.Encoder{Synonyms: map[string]string{"car": "automobile"}}
}

func prefers(word string) *embedtest.Reranker {
	return &embedtest.Reranker{Judge: func(_, passage string) float32 { return float32(min(strings.Count(passage, word), 1)) }}
}

var household = []string{"policy", "Automobile insurance", "boiler", "Boiler service", "pet", "Pet insurance for the old dog"}

func TestEachModelAddsItsSay(t *testing.T) {
	s := library(t, embed.Models{Encoder: synonyms()}, household...)
	expect(t, s, "car", 1, "policy")
	expect(t, s, "insurance", 2, "policy pet")
	s.Models.Reranker = prefers("dog")
	expect(t, s, "insurance", 2, "pet policy")
	s.Models = embed.Models{}
	expect(t, s, "car", 0, "")
	expect(t, s, "Where is my car insurance?", 0, "policy pet")
	expect(t, s, " ?! ", 0, "")
}

func TestHitsCarryTheirEvidence(t *testing.T) {
	s := library(t, embed.Models{Encoder: synonyms(), Reranker: prefers("Automobile")}, household...)
	hits, err := s.Search(t.Context(), index.Query{Text: "car insurance"})
	must(t, err)
	if e := hits[0].Evidence; e.Overlap != 0.5 || e.Cosine < 0.999 || e.Answers != 1 {
		t.Errorf("got %+v", e)
	}
}

func TestAFailingModelIsReportedAndLeftOut(t *testing.T) {
	s, broken := library(t, embed.Models{Encoder: synonyms()}, household...), errors.New("broken")
	for name, models := range map[string]embed.Models{
		"encoder":   {Encoder: &embedtest.Encoder{Err: broken}},
		"width":     {Encoder: fixed{id: synonyms().ID(), vectors: map[string][]float32{"insurance": {1, 0}}}},
		"reranker":  {Reranker: &embedtest.Reranker{Err: broken}},
		"no number": {Reranker: &embedtest.Reranker{Judge: func(_, _ string) float32 { return float32(math.NaN()) }}},
	} {
		s.Models = models
		warnings := 0
		if got := search(t, s, index.Query{Text: "insurance", Warn: func(error) { warnings++ }}); got != "policy pet" || warnings != 1 {
			t.Errorf("%s: %q with %d warnings", name, got, warnings)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := s.Search(ctx, index.Query{Text: "insurance"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped search gives %v", err)
	}
}

func TestAChunkThatAwaitsItsVectorIsNotHeldBack(t *testing.T) {
	s := library(t, embed.Models{Encoder: synonyms()}, household...)
	put(t, s.Store, "new", "Travel insurance")
	expect(t, s, "travel insurance", 1, "new")
	s.Models.Encoder = &embedtest.Encoder{Name: "another"}
	expect(t, s, "car insurance", 0, "policy new pet")
}

// fixed is an encoder that has been told its vectors.
type fixed struct {
	id      string
	vectors map[string][]float32
}

func (f fixed) ID() string { return f.id }

func (f fixed) Query(_ context.Context, text string) ([]float32, error) { return f.vectors[text], nil }

func (f fixed) Passages(_ context.Context, texts []string) (all [][]float32, _ error) {
	for _, text := range texts {
		all = append(all, f.vectors[text])
	}
	return all, nil
}

func TestFeedbackFindsWhatIsLikeTheBestHit(t *testing.T) {
	s := library(t, embed.Models{Encoder: fixed{"fixed", map[string][]float32{
		"lease": {1, 0, 0}, "the lease": {0.8, 0.6, 0}, "rent": {0.5, 0.87, 0}, "leash": {0.6, 0, 0.8}, "soup": {0, 0, 1},
	}}}, "best", "the lease", "related", "rent", "unrelated", "leash", "far", "soup")
	expect(t, s, "lease", 3, "best related unrelated")
	s.NoFeedback = true
	expect(t, s, "lease", 3, "best unrelated related")
}

func TestAPileOfLikeLettersDoesNotDrawTheSearchOff(t *testing.T) {
	vectors := map[string][]float32{"cover": {1, 0, 0}, "cover a": {0.6, 0.8, 0}, "soup": {-0.2, -0.7, -0.7}}
	files := []string{"policy", "cover a", "soup", "soup"}
	for i := range 4 {
		text := fmt.Sprint("cover ", i)
		files, vectors[text] = append(files, text, text), []float32{0.3, 0, 0.95}
	}
	expect(t, library(t, embed.Models{Encoder: fixed{"fixed", vectors}}, files...), "cover", 1, "policy")
}

func TestAnAnswerInOtherWordsBeatsOneSharedWord(t *testing.T) {
	unsure := &embedtest.Reranker{Judge: func(_, passage string) float32 { return 1e-5 + 3e-5*float32(strings.Count(passage, "ends")) }}
	encoder := &embedtest.Encoder{Synonyms: map[string]string{"cover": "insurance", "ends": "renewal"}}
	s := library(t, embed.Models{Encoder: encoder, Reranker: unsure}, "letter", "Your cover ends in March", "boiler", "Boiler service",
		"estimate", "Bumper repair estimate for an insurance claim", "invoice", "Bumper repair invoice, paid by insurance")
	expect(t, s, "insurance renewal", 1, "letter")
}

func TestIdentifiersAndFileNamesWin(t *testing.T) {
	s := library(t, embed.Models{Encoder: synonyms(), Reranker: prefers("Reminder")},
		"right", "Thank you for your order of garden tools, which we sent on Monday with invoice INV-2024-0042 in the box",
		"wrong", "Reminder: invoice INV-2024-0043, order 0042",
		"/home/tax return.pdf", "Income and allowances for the year",
		"letter", "Reminder: tax return. Send the tax return as a PDF",
		"/home/🙂.pdf", "Menu 2025: a 12-month pass for 10,000 meals", "pet", "Reminder: dog insurance")
	for question, want := range map[string]string{
		"invoice inv-2024-0042?": "right", "发票INV-2024-0042在哪": "right", "open Tax Return.pdf": "/home/tax return.pdf",
		"tax return": "/home/tax return.pdf", "dog insurance 2025": "pet", "12-month dog insurance up to 10,000 as a PDF": "pet",
	} {
		expect(t, s, question, 1, want)
	}
}

func TestRefusedDocumentsAndCopiesTakeNoPlace(t *testing.T) {
	s := library(t, embed.Models{Encoder: synonyms()}, "mine", "The rent is due on the first day of each month")
	var numbered []string
	for i := range 300 {
		numbered = append(numbered, fmt.Sprint("rent ", i))
	}
	put(t, s.Store, "refused", numbered...)
	put(t, s.Store, "footers", slices.Repeat([]string{"rent"}, 300)...)
	must(t, index.Embed(t.Context(), s.Store, s.Models.Encoder, "home", "desk", nil))
	asked := 0
	allow := func(d index.Document) bool {
		asked++
		return d.Path != "refused"
	}
	if got := search(t, s, index.Query{Text: "rent", Allow: allow}); got != "footers mine" || asked != 3 {
		t.Errorf("found %q, and asked about %d documents", got, asked)
	}
}

func TestNearDuplicatesAreMergedIntoTheFullest(t *testing.T) {
	const text = "Your policy renews on 3 May and the premium is £120 for the coming year."
	s := library(t, embed.Models{},
		"a", text, "copy", strings.ToUpper(text), "fuller", text+" Kind regards", "longer", text+" with thanks", "dearer", strings.Replace(text, "120", "150", 1))
	expect(t, s, "premium", 0, "longer+copy+a dearer fuller")
}

func TestANumberIsOneWordWithOrWithoutItsCommas(t *testing.T) {
	for text, want := range map[string]bool{"€1,150.00": true, "共1,150元": true, "1150, paid": true, "11,50": false, "1, 150": false} {
		if slices.Contains(index.Terms(text), "1150") != want || slices.Contains(index.QuestionTerms(text), "1150") != want {
			t.Errorf("%q has the terms %q", text, index.Terms(text))
		}
	}
}

func TestAlike(t *testing.T) {
	const text = "Dear Alice, the claim of $1,200.50 for the colour printer was approved on 3 May and will be paid to the employer before June."
	for edit, want := range map[[2]string]bool{
		{" the claim ", "\n THE  claim; "}: true, {"colour", "color"}: true, {"was approved", "was duly approved"}: true,
		{"1,200.50", "1,200.60"}: false, {"1,200.50", "1.200,50"}: false, {"$", "€"}: false, {"$1", "$-1"}: false, {"3 May", "3 March"}: false,
		{"Alice", "Alize"}: false, {"Alice", "Alice Brown"}: false, {"approved", "rejected"}: false, {"was", "was not"}: false, {"was", "wasn't"}: false,
		{"employer", "employee"}: false, {"before", "after"}: false, {"June.", "June and so on and so on and so on"}: false,
	} {
		if other := strings.Replace(text, edit[0], edit[1], 1); index.Alike(text, other) != want || index.Alike(other, text) != want {
			t.Errorf("with %q for %q, they are alike: %v", edit[1], edit[0], !want)
		}
	}
	if index.Alike("合同已经批准，下月生效", "合同没有批准，下月生效") || !index.Alike("合同已经批准，下月生效", "合同已经批准, 下月生效。") || index.Alike("", "") {
		t.Error("Chinese or empty texts are misjudged")
	}
}

func TestEmbedDoesEachChunkOnce(t *testing.T) {
	encoder := synonyms()
	s := library(t, embed.Models{Encoder: encoder}, household...)
	put(t, s.Store, "long", strings.Fields(strings.Repeat("word ", 70))...)
	var reported []int
	for range 2 {
		must(t, index.Embed(t.Context(), s.Store, encoder, "home", "desk", func(done int) { reported = append(reported, done) }))
	}
	if encoder.Texts.Load() != 73 || !slices.Equal(reported, []int{64, 70}) {
		t.Errorf("embedded %d texts, and reported %v", encoder.Texts.Load(), reported)
	}
}
