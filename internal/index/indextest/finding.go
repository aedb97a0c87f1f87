package indextest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"steward/internal/index"
)

func wordForms(f fixture) {
	const renewal, resume, chinese, cat = "Policies are renewed yearly", "Mon RÉSUMÉ, naïve", "请把保险发票整理好", "小猫睡了"
	const japanese, korean, band, number = "東京タワーの写真", "보험을 갱신하세요", "The Who", "Invoice INV-20417"
	long := strings.Repeat("ab12", 1000)
	f.put(document("a"), renewal, resume, chinese, cat, japanese, korean, band, number, long)
	_, err := f.store.Put(f.Context(), document(`C:\scans\scan0042.pdf`), []index.Chunk{{Context: "Boiler", Text: "Serviced", Detail: "hidden"}})
	f.ok(err)
	for question, want := range map[string]string{
		"Where is the policy renewal?": renewal, "resume": resume, "NAIVE": resume, "ｒｅｓｕｍｅ": resume,
		"发票": chinese, "票": chinese, "我的保险在哪里": chinese, "猫": cat, "我的猫呢": cat, "タワー": japanese, "보험": korean,
		"the who": band, "20417": number, "inv-20417": number, long: long,
		"boilers": "Serviced", "scan0042": "Serviced", "hidden": "", "scans": "", "": "", "?!": "",
	} {
		f.equal(fmt.Sprintf("%.40q", question), strings.Join(f.keywords(question), "|"), want)
	}
}

func neverSyntax(f fixture) {
	f.put(document("a"), "rent", "other")
	for _, question := range []string{
		`"rent`, `rent*`, `-rent`, `NOT rent`, `rent AND`, `NEAR(rent`, `terms:rent`, `^rent`, `rent'; --`, `!rent & (x | y):*`,
		`rent\`, "rent\x00x", "rent\xff", "rent " + strings.Repeat("x y z ", 5000),
	} {
		f.equal(fmt.Sprintf("%.40q", question), f.keywords(question), []string{"rent"})
	}
}

func keywordOrder(f fixture) {
	all := []string{"garden fence", "garden shed", "garden gate", "quince jam", "garden quince"}
	for i := range 10 {
		all = append(all, fmt.Sprint("filler ", i))
	}
	f.put(document("a"), all...)
	matches, err := f.store.Keywords(f.Context(), "garden quince", index.Scope{}, 3)
	found := f.found(matches, err)
	f.equal("how many", len(found), 3)
	f.equal("the best", found[:2], []string{"garden quince", "quince jam"})
	f.equal("scores fall, and stay above 0", matches[0].Score > matches[1].Score && matches[1].Score > matches[2].Score && matches[2].Score > 0, true)
}

func nearestOrder(f fixture) {
	_, chunks := f.put(document("a"), "north", "east", "north-east", "south", "none")
	f.equal("with no vectors", f.nearest(model, 0, 1), []string{})
	f.embed(model, chunks[:4], []float32{0, 1}, []float32{1, 0}, []float32{0.6, 0.8}, []float32{0, -1})
	matches, err := f.store.Nearest(f.Context(), model, []float32{0, 1}, index.Scope{}, 3)
	f.ok(err)
	f.equal("matches", matches, []index.Match{{Chunk: chunks[0], Score: 1}, {Chunk: chunks[2], Score: 0.8}, {Chunk: chunks[1]}})

	f.embed(model, chunks[:1], []float32{-0.6, -0.8})
	f.equal("after a new vector", f.nearest(model, 0, 1), []string{"north-east", "east", "north", "south"})
}

func twoModels(f fixture) {
	_, chunks := f.put(document("a"), "first", "second", "third")
	f.embed(model, chunks, []float32{1, 0}, []float32{0.8, 0.6}, []float32{0, 1})
	f.equal("at first", f.nearest(model, 1, 0), []string{"first", "second", "third"})
	f.equal("to embed for another", len(f.unembedded("alike")), 3)

	f.embed("alike", chunks[:1], []float32{1, 0})
	f.embed("wider", chunks[1:2], []float32{1, 0, 0})
	f.equal("the old model", f.nearest(model, 1, 0), []string{"third"})
	f.equal("one of its width", f.nearest("alike", 1, 0), []string{"first"})
	f.equal("a wider one", f.nearest("wider", 1, 0, 0), []string{"second"})
	f.equal("an unknown one", f.nearest("unknown", 1, 0), []string{})
	f.equal("vectors", f.vectors("alike", chunks), [][]float32{{1, 0}, nil, nil})
	f.equal("vectors of an unknown one", f.vectors("unknown", chunks), [][]float32{nil, nil, nil})
	f.equal("to embed", slices.Sorted(slices.Values(f.unembedded("alike"))), []string{"second", "third"})
	f.equal("counted", f.documents("alike")[0].Embedded, 1)
}

func badVectors(f fixture) {
	_, chunks := f.put(document("a"), "first", "second")
	for name, vectors := range map[string][][]float32{
		"too few": {{1, 0}}, "uneven": {{1, 0}, {1, 0, 0}}, "empty": {{}, {}}, "no number": {{1, 0}, {float32(math.NaN()), 0}},
	} {
		f.equal(name+" are refused", f.store.SetVectors(f.Context(), model, chunks, vectors) != nil, true)
	}
	f.equal("to embed", len(f.unembedded(model)), 2)
}

// narrowScopes hides a few chunks behind a crowd that matches better, by words and by meaning.
func narrowScopes(f fixture) {
	const crowd, dimensions = 600, 16
	random := rand.New(rand.NewPCG(1, 2))
	toward := func(first float32) []float32 {
		vector := []float32{first}
		for range dimensions - 1 {
			vector = append(vector, float32(random.NormFloat64())/50)
		}
		return vector
	}
	var all []string
	var vectors [][]float32
	for i := range crowd {
		all, vectors = append(all, fmt.Sprint("tax tax ", i)), append(vectors, toward(1))
	}
	_, chunks := f.put(document("crowd"), all...)
	f.embed(model, chunks, vectors...)
	id, chunks := f.put(index.Document{Collection: "club", Machine: machine, Path: "a"}, "the tax of the club", "its minutes")
	f.embed(model, chunks, toward(0.05), toward(-1))
	f.ok(f.store.Annex(f.Context(), id, index.Summary, passages("a summary about tax")))
	f.embed(model, ids(f.chunks(id, index.Summary)), toward(-1))

	for _, c := range []struct {
		scope          index.Scope
		words, meaning []string
	}{
		{index.Scope{Collections: []string{"club", "none"}}, []string{"the tax of the club"}, []string{"the tax of the club", "its minutes"}},
		{index.Scope{Kind: index.Summary}, []string{"a summary about tax"}, []string{"a summary about tax"}},
		{index.Scope{Collections: []string{collection}, Kind: index.Summary}, nil, nil},
	} {
		f.equal(fmt.Sprint("by words in ", c.scope), f.found(f.store.Keywords(f.Context(), "tax", c.scope, 5)), c.words)
		f.equal(fmt.Sprint("by meaning in ", c.scope), f.found(f.store.Nearest(f.Context(), model, toward(1), c.scope, 5)), c.meaning)
	}
	f.equal("all by words", len(f.found(f.store.Keywords(f.Context(), "tax", index.Scope{}, 2*crowd))), crowd+1)
	f.equal("many by meaning", len(f.found(f.store.Nearest(f.Context(), model, toward(1), index.Scope{}, crowd/2))), crowd/2)
}
