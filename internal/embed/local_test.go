package embed

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/embed/onnx"
	"steward/internal/expect"
)

func runtimeLibrary(tb testing.TB) string {
	library := os.Getenv("STEWARD_TEST_RUNTIME")
	if library == "" {
		tb.Skip("STEWARD_TEST_RUNTIME names no ONNX Runtime library")
	}
	return library
}

func realModel(tb testing.TB, name string) string {
	models := os.Getenv("STEWARD_TEST_MODELS")
	if models == "" {
		tb.Skip("STEWARD_TEST_MODELS names no folder with " + name)
	}
	return filepath.Join(models, name)
}

// opened returns a model that is closed before the test's folders are removed.
func opened[T interface{ Close() error }](tb testing.TB, open func(library, folder string) (T, error), library, folder string) T {
	tb.Helper()
	model, err := open(library, folder)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { model.Close() })
	return model
}

func wantDirection(t *testing.T, got []float32, want []float64) {
	t.Helper()
	length := math.Sqrt(product(want, want))
	if !slices.EqualFunc(got, want, func(a float32, b float64) bool { return math.Abs(float64(a)-b/length) < 1e-4 }) {
		t.Errorf("got %.4f, want %.4f over %.4f", got, want, length)
	}
}

func sumOf(tokens [][]float64) []float64 {
	if len(tokens) == 1 {
		return tokens[0]
	}
	return added(tokens[0], sumOf(tokens[1:]))
}

func peaksOf(tokens [][]float64) []float64 {
	peaks := slices.Clone(tokens[0])
	for _, token := range tokens {
		for i := range peaks {
			peaks[i] = max(peaks[i], token[i])
		}
	}
	return peaks
}

func TestVectorsAreThoseOfAPlainForwardPass(t *testing.T) {
	library := runtimeLibrary(t)
	for name, c := range map[string]struct {
		model          tiny
		files          object
		pool           func([][]float64) []float64
		query, passage string
		words          int
	}{
		"bare":       {model: tiny{kind: "bert", dtype: "F32"}, pool: sumOf, words: tinyPositions - 2},
		"tiny-e5-v2": {model: tiny{kind: "mpnet", dtype: "F32"}, pool: sumOf, words: tinyPositions - 4, query: "query : ", passage: "passage : "},
		"first token": {
			model: tiny{kind: "xlm-roberta", dtype: "F16"}, pool: func(tokens [][]float64) []float64 { return tokens[0] }, words: 8, query: "where : ",
			files: object{
				"modules.json":                      []object{{"path": "pool", "type": "sentence_transformers.models.Pooling"}},
				"pool/config.json":                  object{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false},
				"sentence_bert_config.json":         []byte("\ufeff" + `{"max_seq_length": 10, "do_lower_case": true}`),
				"config_sentence_transformers.json": object{"prompts": object{"query": "WHERE: "}},
			},
		},
		"峰 值": {
			model: tiny{kind: "bert", dtype: "BF16"}, pool: peaksOf, words: 10,
			files: object{"1_Pooling/config.json": object{"pooling_mode": "max"}, "tokenizer_config.json": object{"model_max_length": 12}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			encoder := opened(t, NewEncoder, library, c.model.save(t, name, c.files))
			want := func(text string) []float64 {
				words := strings.Fields(text)
				return c.pool(c.model.forward(strings.Join(words[:min(len(words), c.words)], " "), ""))
			}
			texts := []string{"in march", "", strings.Repeat("the insurance renewal is due in march ", 1e5), "the renewal is due"}
			vectors, err := encoder.Passages(t.Context(), texts)
			if err != nil {
				t.Fatal(err)
			}
			for i, text := range texts {
				wantDirection(t, vectors[i], want(c.passage+text))
			}
			vector, err := encoder.Query(t.Context(), "is the insurance due")
			if err != nil {
				t.Fatal(err)
			}
			wantDirection(t, vector, want(c.query+"is the insurance due"))
		})
	}
}

func TestScoresAreThoseOfAPlainForwardPass(t *testing.T) {
	library := runtimeLibrary(t)
	for _, kind := range []string{"bert", "roberta", "mpnet"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			model := tiny{kind: kind, dtype: "F32", base: kind + "."}
			passages := []string{"march", "the renewal is due in march", "insurance"}
			scores, err := opened(t, NewReranker, library, model.save(t, kind, nil)).Score(t.Context(), "where is the renewal", passages)
			if err != nil {
				t.Fatal(err)
			}
			for i, passage := range passages {
				if want := model.score(model.forward("where is the renewal", passage)); math.Abs(float64(scores[i])-want) > 1e-5 {
					t.Errorf("%q scores %f, want %f", passage, scores[i], want)
				}
			}
		})
	}
}

func TestAnExportRunsWhateverItsArchitecture(t *testing.T) {
	t.Parallel()
	table := make([]float32, 2*len(tinyWords()))
	table[2*slices.Index(tinyWords(), "march")], table[2*slices.Index(tinyWords(), "due")+1] = 3, 2
	var g onnx.Graph
	ids := onnx.Input[int64](&g, "input_ids", 0, 0)
	onnx.Input[int64](&g, "attention_mask", 0, 0)
	tokens := g.Apply("Gather", []onnx.Value{onnx.Constant(&g, table, len(tinyWords()), 2), ids})
	g.Output("pooler_output", g.Apply("Neg", []onnx.Value{tokens}))
	g.Output("last_hidden_state", tokens)

	folder := (&tiny{kind: "novel", dtype: "F32"}).save(t, "novel", object{"onnx/model_quantized.onnx": g.Model()})
	vector, err := opened(t, NewEncoder, runtimeLibrary(t), folder).Query(t.Context(), "due due in march")
	if err != nil {
		t.Fatal(err)
	}
	wantDirection(t, vector, []float64{3, 4})
}

func TestAModelThatCannotBeUsedSaysWhy(t *testing.T) {
	model := tiny{kind: "bert", dtype: "F32"}
	model.save(t, "sound", nil)
	whole := model.safetensors()
	model.dtype = "I32"
	integers := model.safetensors()
	model.dtype = "F32"
	for cause, files := range map[string]object{
		"it has no config.json":             {"config.json": nil},
		"it has no tokenizer.json":          {"tokenizer.json": nil},
		"neither model.safetensors nor":     {"model.safetensors": nil, "pytorch_model.bin": whole},
		"config.json is damaged":            {"config.json": []byte("<html>")},
		`its architecture is "t5"`:          {"config.json": model.config(object{"model_type": "t5"})},
		`sets hidden_act to "relu"`:         {"config.json": model.config(object{"hidden_act": "relu"})},
		`position_embedding_type to "rope"`: {"config.json": model.config(object{"position_embedding_type": "rope"})},
		"do not fit together":               {"config.json": model.config(object{"num_attention_heads": 0})},
		"lacks the weights encoder.layer.2": {"config.json": model.config(object{"num_hidden_layers": 1 << 40})},
		"[20 12], where [21 12] is needed":  {"config.json": model.config(object{"intermediate_size": 21})},
		"damaged or incomplete":             {"model.safetensors": whole[:len(whole)-1]},
		"a Git LFS pointer":                 {"model.safetensors": []byte("version https://git-lfs.github.com/spec/v1\n")},
		"have the type I32":                 {"model.safetensors": integers},
		"a step of the kind Dense":          {"modules.json": []object{{"type": "sentence_transformers.models.Dense"}}},
		"it has no 1_Pooling/config.json":   {"modules.json": []object{{"type": "sentence_transformers.models.Pooling", "path": "1_Pooling"}}},
		`it pools by "lasttoken"`:           {"1_Pooling/config.json": object{"pooling_mode_lasttoken": true}},
	} {
		_, err := NewEncoder(os.Args[0], model.save(t, "unsound", files))
		expect.Error(t, err, "the model unsound cannot be used: ", cause)
	}
	_, err := NewReranker(os.Args[0], model.save(t, "encoder", nil))
	expect.Error(t, err, "no cross-encoder")
	_, err = NewEncoder(os.Args[0], (&tiny{kind: "bert", dtype: "F32", base: "bert."}).save(t, "reranker", nil))
	expect.Error(t, err, "it is a reranker")
}

func TestAnIDChangesWithTheVectorsAndNotWithThePlace(t *testing.T) {
	model := tiny{kind: "bert", dtype: "F32"}
	idOf := func(name string, files object) string {
		return opened(t, NewEncoder, os.Args[0], model.save(t, name, files)).ID()
	}
	original := idOf("one", nil)
	if moved := idOf("another", object{"README.md": "A card."}); moved != original {
		t.Errorf("a copy has the ID %s, not %s", moved, original)
	}
	tuned := model.safetensors()
	tuned[len(tuned)-3]++
	seen := []string{original}
	for _, files := range []object{
		{"model.safetensors": tuned},
		{"tokenizer.json": object{}},
		{"config.json": model.config(object{"num_attention_heads": 2})},
		{"1_Pooling/config.json": object{"pooling_mode": "cls"}},
		{"sentence_bert_config.json": object{"max_seq_length": 8}},
		{"config_sentence_transformers.json": object{"prompts": object{"document": "passage: "}}},
	} {
		id := idOf("one", files)
		if slices.Contains(seen, id) {
			t.Errorf("%.60v does not give a new ID", files)
		}
		seen = append(seen, id)
	}
}

// The figures are those that sentence-transformers 5.3 gives.
func TestTheDefaultModelsAgreeWithSentenceTransformers(t *testing.T) {
	t.Parallel()
	const question = "Where is my insurance renewal?"
	passages := []string{"Your home policy renews on 3 March.", "Crème brûlée à São Paulo 🎉 保险", strings.Repeat("The insurance renewal is in the drawer. ", 100)}
	library := runtimeLibrary(t)
	encoder := opened(t, NewEncoder, library, realModel(t, "sentence-transformers/all-MiniLM-L6-v2"))
	reranker := opened(t, NewReranker, library, realModel(t, "cross-encoder/ms-marco-MiniLM-L6-v2"))
	query, queryErr := encoder.Query(t.Context(), question)
	vectors, passagesErr := encoder.Passages(t.Context(), passages)
	scores, scoreErr := reranker.Score(t.Context(), question, passages)
	if err := cmp.Or(queryErr, passagesErr, scoreErr); err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct{ cosine, logit float64 }{{0.44090, -0.8349}, {0.01091, -11.1591}, {0.59751, 5.1332}} {
		cosine, logit := product(query, vectors[i]), -math.Log(1/float64(scores[i])-1)
		if math.Abs(cosine-want.cosine) > 1e-4 || math.Abs(logit-want.logit) > 1e-3 {
			t.Errorf("%.40q has the cosine %f and the logit %f, want %v", passages[i], cosine, logit, want)
		}
	}
}

func BenchmarkQuery(b *testing.B) {
	for _, name := range []string{"warm", "cold"} {
		b.Run(name, func(b *testing.B) {
			encoder := opened(b, NewEncoder, runtimeLibrary(b), realModel(b, "sentence-transformers/all-MiniLM-L6-v2"))
			query := func() {
				if _, err := encoder.Query(b.Context(), "Where is my insurance renewal?"); err != nil {
					b.Fatal(err)
				}
			}
			for query(); b.Loop(); query() {
				if name == "cold" {
					encoder.rest()
				}
			}
		})
	}
}
