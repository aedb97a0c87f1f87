package model

import (
	"context"
	"errors"
	"slices"
	"time"

	"steward/internal/lazy"
)

// embedTimeout allows a server on a slow computer to load its model first.
const embedTimeout = 3 * time.Minute

// longInputSign is how servers of embeddings refuse a text, or a batch, for its size.
var longInputSign = lazy.Regexp(`(?i)input.{0,30}too (large|long)|(input length|batch size).{0,30}(exceeds|larger|>)|` +
	`must have less than \d+ tokens|maximum input length|max_tokens_per_request`)

type embeddings struct {
	Data []struct {
		// Index is left out by Gemini where it is zero.
		Index     int
		Embedding []float32
	}
	Usage struct {
		Tokens int `json:"prompt_tokens"`
		Cost   *float64
	}
}

// Embed returns a vector for each text, in their order, and a reply that holds only what they cost.
// A busy or failing server is tried again. If the texts are too much for it, the error is [ErrOverflow].
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, Reply, error) {
	for failures := 1; ; failures++ {
		if err := Admit(ctx, c.OnThisPC); err != nil {
			return nil, Reply{}, err
		}
		answer, err := c.embedOnce(ctx, texts)
		if err == nil {
			vectors, err := c.inOrder(answer, len(texts))
			return vectors, Reply{Host: c.base.Host, Model: c.model, InputTokens: answer.Usage.Tokens, Cost: answer.Usage.Cost}, err
		}
		if ctx.Err() != nil {
			return nil, Reply{}, ctx.Err()
		}
		failed := c.explain(err)
		if refused, ok := errors.AsType[*serverError](err); errors.Is(failed, ErrOverflow) || ok && longInputSign().MatchString(refused.body) {
			return nil, Reply{}, final("The model server at %s finds the text too long, so choose another embedding model.", c.base.Host).of(ErrOverflow)
		}
		if !failed.transient || failures == maxAttempts || errors.Is(err, errStalled) {
			return nil, Reply{}, failed
		}
		if err := c.wait(ctx, backoff(failures, err)); err != nil {
			return nil, Reply{}, err
		}
	}
}

func (c *Client) embedOnce(ctx context.Context, texts []string) (answer embeddings, err error) {
	ctx, cancel := context.WithTimeout(addressedTo(ctx, c.base.Host), embedTimeout)
	defer cancel()
	err = c.fetch(addressedTo(ctx, c.base.Host), c.base.String()+"/embeddings", nil, map[string]any{"model": c.model, "input": texts}, &answer)
	switch {
	case err != nil && ctx.Err() != nil:
		err = errStalled
	case err == nil && answer.Data == nil:
		err = errNotModelServer
	}
	return answer, err
}

func (c *Client) inOrder(answer embeddings, count int) ([][]float32, error) {
	vectors := make([][]float32, count)
	for _, item := range answer.Data {
		if 0 <= item.Index && item.Index < count {
			vectors[item.Index] = item.Embedding
		}
	}
	if len(answer.Data) != count || slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 }) {
		return nil, final("The model server at %s did not give one vector for each text, so check that %q is an embedding model.",
			c.base.Host, c.model)
	}
	return vectors, nil
}
