package embed

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"steward/internal/embed/bert"
	"steward/internal/embed/onnx"
	"steward/internal/i18n"
	"steward/internal/tokenizer"
)

const visualC = "https://aka.ms/vs/17/release/vc_redist.x64.exe"

// A network is a loaded model, within a worker. It is safe for concurrent use.
type network struct {
	recipe
	tokenizer *tokenizer.Tokenizer
	session   *onnx.Session
	inputs    func(ids, segments []int64) (map[string]onnx.Tensor, error)
	output    string
}

func loadNetwork(s setup) (*network, error) {
	library, err := onnx.Load(s.Library)
	if errors.Is(err, onnx.ErrNoVisualC) {
		return nil, i18n.Errorf("ONNX Runtime needs the latest Microsoft Visual C++ Redistributable. Install it from %s. Until then, search goes by keywords", visualC)
	} else if err != nil {
		return nil, i18n.Errorf("ONNX Runtime could not be loaded: %w", err)
	}
	n := &network{recipe: s.Recipe}
	var loading errgroup.Group
	loading.Go(func() error { return n.loadTokenizer(s.Tokenizer) })
	loading.Go(func() error { return n.loadWeights(library, s.Weights) })
	return n, loading.Wait()
}

func (n *network) loadTokenizer(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	n.tokenizer, err = tokenizer.Load(file)
	return err
}

func (n *network) loadWeights(library *onnx.Runtime, path string) error {
	graph, err := n.graph(path)
	if err != nil {
		return err
	}
	if n.session, err = library.Open(graph); err != nil {
		return i18n.Errorf("ONNX Runtime refused its weights: %w", err)
	}
	// An export from sentence-transformers has its own pooling, and any steps after that.
	for _, name := range slices.Concat([]string{"sentence_embedding", "last_hidden_state", "logits"}, n.session.Outputs) {
		if slices.Contains(n.session.Outputs, name) {
			n.output = name
			break
		}
	}
	return nil
}

// graph returns the bytes of an .onnx file, and sets how its inputs are made.
func (n *network) graph(path string) ([]byte, error) {
	if n.Exported {
		n.inputs = exportedInputs
		return os.ReadFile(path)
	}
	file, err := os.Open(path) // stays open, for the embeddings
	if err != nil {
		return nil, err
	}
	model, err := bert.Open(n.Config, file, n.Task)
	if err != nil {
		return nil, err
	}
	n.inputs = model.Inputs
	return model.Graph()
}

func exportedInputs(ids, segments []int64) (map[string]onnx.Tensor, error) {
	return map[string]onnx.Tensor{
		"input_ids":      onnx.NewTensor(ids, 1, len(ids)),
		"token_type_ids": onnx.NewTensor(segments, 1, len(ids)),
		"attention_mask": onnx.NewTensor(slices.Repeat([]int64{1}, len(ids)), 1, len(ids)),
	}, nil
}

// run returns a text's vector, or from a cross-encoder, its score as an answer to the question.
func (n *network) run(question, text string) ([]float32, error) {
	ids, segments := n.tokens(question, text)
	if len(ids) == 0 {
		return nil, i18n.New("tokenizer.json gives no token for a text")
	}
	inputs, err := n.inputs(ids, segments)
	if err != nil {
		return nil, err
	}
	numbers, shape, err := n.session.Run(inputs, n.output)
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(numbers, func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }):
		return nil, i18n.New("its weights are damaged: it gives values that are no numbers")
	case n.Task == bert.Classify && len(numbers) == 1:
		return []float32{float32(1 / (1 + math.Exp(-float64(numbers[0]))))}, nil
	case n.Task == bert.Classify:
		return nil, i18n.New("it is no cross-encoder that gives one score")
	case len(numbers) == 0 || n.output == "logits":
		return nil, i18n.New("it is no model that gives embeddings")
	}
	return unitLength(n.Pooling.pool(numbers, int(shape[len(shape)-1]))), nil
}

func (n *network) tokens(question, text string) (ids, segments []int64) {
	if question, text = strings.TrimSpace(question), strings.TrimSpace(text); n.Lower {
		question, text = strings.ToLower(question), strings.ToLower(text)
	}
	if n.Task == bert.Classify {
		return n.tokenizer.EncodePair(question, text, n.Tokens)
	}
	ids = n.tokenizer.Encode(text, n.Tokens)
	return ids, make([]int64, len(ids))
}

// A pooling makes one vector of those of a text's tokens.
type pooling string

const (
	meanPooling  pooling = "mean"
	firstPooling pooling = "cls"
	maxPooling   pooling = "max"
)

// pool gives the sum for the mean, which has the same direction.
func (p pooling) pool(tokens []float32, width int) []float32 {
	pooled := slices.Clone(tokens[:width])
	for token := range slices.Chunk(tokens[width:], width) {
		for i, x := range token {
			switch p {
			case meanPooling:
				pooled[i] += x
			case maxPooling:
				pooled[i] = max(pooled[i], x)
			}
		}
	}
	return pooled
}

// unitLength scales a vector in place.
func unitLength(vector []float32) []float32 {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	length := max(math.Sqrt(squares), 1e-12)
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return vector
}
