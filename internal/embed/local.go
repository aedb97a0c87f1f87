package embed

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"steward/internal/embed/bert"
)

// A LocalEncoder is an [Encoder] on this computer.
type LocalEncoder struct {
	*host
	id string
}

// NewEncoder returns the encoder in a folder that is laid out as on Hugging Face, to be run by
// the ONNX Runtime library at a path. It checks the files, but loads the model only at its first
// use, and lets it go when idle. The caller must call Close.
func NewEncoder(library, modelFolder string) (*LocalEncoder, error) {
	h, err := newHost(library, modelFolder, bert.Encode)
	if err != nil {
		return nil, err
	}
	id, err := identify(h.setup)
	if err != nil {
		return nil, h.unusable(err)
	}
	return &LocalEncoder{h, id}, nil
}

// method must rise with any change to this package that moves the vectors of the same files.
const method = 1

// identify depends on no path or time, so that machines which share a library agree on it.
// A CRC tells models apart as well as a digest would, and is as quick as the disk.
func identify(s setup) (string, error) {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode([]any{method, s.Recipe}); err != nil {
		return "", err
	}
	for _, path := range []string{s.Weights, s.Tokenizer} {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		sum := crc32.NewIEEE()
		size, err := io.Copy(sum, file)
		if _ = file.Close(); err != nil {
			return "", err
		}
		fmt.Fprintln(digest, size, sum.Sum32())
	}
	return fmt.Sprintf("local:%.8x", digest.Sum(nil)), nil
}

// ID implements [Encoder].
func (e *LocalEncoder) ID() string { return e.id }

// Query implements [Encoder]. It does not wait for passages that are under way.
func (e *LocalEncoder) Query(ctx context.Context, text string) ([]float32, error) {
	vectors, err := e.ask(ctx, request{Texts: clipAll(e.setup.Recipe.QueryPrompt, []string{text})})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// Passages implements [Encoder]. It gives way to other programs.
func (e *LocalEncoder) Passages(ctx context.Context, texts []string) ([][]float32, error) {
	return e.ask(ctx, request{Texts: clipAll(e.setup.Recipe.PassagePrompt, texts), Background: true})
}

// A LocalReranker is a [Reranker] on this computer.
type LocalReranker struct{ *host }

// NewReranker is like [NewEncoder], for a cross-encoder.
func NewReranker(library, modelFolder string) (*LocalReranker, error) {
	h, err := newHost(library, modelFolder, bert.Classify)
	if err != nil {
		return nil, err
	}
	return &LocalReranker{h}, nil
}

// Score implements [Reranker].
func (r *LocalReranker) Score(ctx context.Context, query string, passages []string) ([]float32, error) {
	results, err := r.ask(ctx, request{Question: clip(query), Texts: clipAll("", passages)})
	if err != nil {
		return nil, err
	}
	scores := make([]float32, len(results))
	for i, result := range results {
		scores[i] = result[0]
	}
	return scores, nil
}

// longestText is far past the last token that a model reads, of any text that is not mostly blank.
const longestText = 128 * mostTokens

func clip(text string) string { return text[:min(len(text), longestText)] }

func clipAll(prompt string, texts []string) []string {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = prompt + clip(text)
	}
	return clipped
}
