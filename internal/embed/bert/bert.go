// Package bert makes an ONNX graph of a BERT, RoBERTa or MPNet from its weights in a safetensors file.
//
// The graph reads one text, so it needs no padding and no mask. The tables of embeddings are no
// part of it: they are most of a multilingual model, and a text needs only a few of their rows.
package bert

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// A Task is what a model is to give.
type Task int

// The tasks.
const (
	// Encode gives a vector for each token.
	Encode Task = iota
	// Classify gives one logit for the text.
	Classify
)

// A Model knows where each of its weights is. It is safe for concurrent use.
type Model struct {
	config  Config
	weights *weights

	words, positions tensor
	// segments are those of all but MPNet, which has distances instead.
	segments, distances tensor
	entry               affine
	layers              []layer
	// pooler and classifier are set for [Classify].
	pooler, classifier affine
	task               Task
}

// An affine is a dense layer or a normalisation.
type affine struct{ weight, bias tensor }

type layer struct {
	query, key, value, attended, attendedNorm affine
	expand, contract, contractedNorm          affine
}

// Open reads only the file's header, and checks that it has all that the task needs.
// The file must stay open while the model is in use. Errors are clauses for the user.
func Open(config Config, file *os.File, task Task) (*Model, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	w, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	f, width := newFinder(w), config.Width
	m := &Model{config: config, weights: w, task: task}
	m.words = f.tensor(f.base+wordsName, config.Words, width)
	m.positions = f.tensor(f.base+"embeddings.position_embeddings.weight", config.Positions, width)
	m.entry = f.affine(f.base+"embeddings.LayerNorm", width)
	if config.mpnet() {
		m.distances = f.tensor(f.base+"encoder.relative_attention_bias.weight", distanceBuckets, config.Heads)
	} else {
		m.segments = f.tensor(f.base+"embeddings.token_type_embeddings.weight", config.Segments, width)
	}
	for i := 0; i < config.Layers && f.err == nil; i++ {
		m.layers = append(m.layers, f.layer(config, fmt.Sprintf("%sencoder.layer.%d.", f.base, i)))
	}
	if f.err != nil {
		return nil, f.err
	}
	pooler, classifier := f.base+"pooler.dense", "classifier"
	if config.roberta() {
		pooler, classifier = "classifier.dense", "classifier.out_proj"
	}
	switch scores := slices.Equal(w.tensors[classifier+".bias"].Shape, []int{1}); {
	case scores && task == Encode:
		return nil, i18n.New("it is a reranker, not a model that gives embeddings")
	case !scores && task == Classify:
		return nil, i18n.New("it is no cross-encoder that gives one score")
	case scores:
		m.pooler, m.classifier = f.affine(pooler, width, width), f.affine(classifier, 1, width)
	}
	return m, f.err
}

// Bytes returns about how large the graph is.
func (m *Model) Bytes() int64 {
	width, inner := int64(m.config.Width), int64(m.config.Inner)
	return 4 * int64(len(m.layers)) * width * (4*width + 2*inner)
}

const wordsName = "embeddings.word_embeddings.weight"

// A finder keeps its first error.
type finder struct {
	weights *weights
	// base begins the names of the encoder's weights in a model that was saved with a head, as "bert." does.
	base string
	err  error
}

func newFinder(w *weights) *finder {
	for name := range w.tensors {
		if base, ok := strings.CutSuffix(name, wordsName); ok {
			return &finder{weights: w, base: base}
		}
	}
	return &finder{weights: w}
}

func (f *finder) tensor(name string, shape ...int) tensor {
	t, err := f.weights.find(name, shape...)
	f.err = cmp.Or(f.err, err)
	return t
}

func (f *finder) affine(name string, shape ...int) affine {
	weight, bias := ".weight", ".bias"
	if _, old := f.weights.tensors[name+".gamma"]; old { // as in Google's first checkpoints
		weight, bias = ".gamma", ".beta"
	}
	return affine{f.tensor(name+weight, shape...), f.tensor(name+bias, shape[0])}
}

func (f *finder) layer(c Config, prefix string) layer {
	attention := []string{"self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"}
	if c.mpnet() {
		attention = []string{"attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"}
	}
	return layer{
		query:          f.affine(prefix+"attention."+attention[0], c.Width, c.Width),
		key:            f.affine(prefix+"attention."+attention[1], c.Width, c.Width),
		value:          f.affine(prefix+"attention."+attention[2], c.Width, c.Width),
		attended:       f.affine(prefix+"attention."+attention[3], c.Width, c.Width),
		attendedNorm:   f.affine(prefix+"attention."+attention[4], c.Width),
		expand:         f.affine(prefix+"intermediate.dense", c.Inner, c.Width),
		contract:       f.affine(prefix+"output.dense", c.Width, c.Inner),
		contractedNorm: f.affine(prefix+"output.LayerNorm", c.Width),
	}
}
