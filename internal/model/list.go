package model

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/lazy"
)

const listTimeout = 20 * time.Second

// A listedModel is an entry of /models, with the fields that servers add to OpenAI's.
type listedModel struct {
	ID    string
	Owner string `json:"owned_by"`

	ContextLength    int `json:"context_length"`     // OpenRouter
	MaxContextLength int `json:"max_context_length"` // Mistral
	MaxModelLen      int `json:"max_model_len"`      // vLLM
	MaxInputTokens   int `json:"max_input_tokens"`   // Anthropic
	ContextWindow    int `json:"context_window"`

	// Mistral's and Anthropic's:
	Capabilities struct {
		Vision *bool
		Tools  *bool                     `json:"function_calling"`
		Images struct{ Supported *bool } `json:"image_input"`
	}

	// OpenRouter's, whose prices are for one token:
	Architecture struct {
		Inputs []string `json:"input_modalities"`
	}
	Parameters []string `json:"supported_parameters"`
	Pricing    struct {
		Prompt, Completion string
		CacheRead          string `json:"input_cache_read"`
	}
}

func (m listedModel) info() Info {
	info := Info{
		Window: max(cmp.Or(m.MaxModelLen, m.MaxInputTokens, m.ContextLength, m.MaxContextLength, m.ContextWindow), 0),
		Vision: cmp.Or(m.Capabilities.Vision, m.Capabilities.Images.Supported, holds(m.Architecture.Inputs, "image")),
		Tools:  cmp.Or(m.Capabilities.Tools, holds(m.Parameters, "tools")),
	}
	known := true
	perMillion := func(text string) float64 {
		price, err := strconv.ParseFloat(text+"e6", 64)
		known = known && err == nil && !math.Signbit(price) // a router's price is -1
		return price
	}
	prices := Prices{
		Input: perMillion(m.Pricing.Prompt), Output: perMillion(m.Pricing.Completion),
		CachedInput: perMillion(cmp.Or(m.Pricing.CacheRead, m.Pricing.Prompt)),
	}
	if known {
		info.Prices = &prices
	}
	return info
}

type modelList []listedModel

// find returns the entry of a model, or an empty one. Gemini lists its names with a prefix.
func (l modelList) find(name string) listedModel {
	for _, m := range l {
		if m.ID == name || strings.TrimPrefix(m.ID, "models/") == name {
			return m
		}
	}
	return listedModel{}
}

// anthropicSign marks the refusal of Anthropic's list, which is no part of its compatible API.
var anthropicSign = lazy.Regexp(`(?i)anthropic-version|x-api-key|invalid bearer token`)

func (c *Client) list(ctx context.Context) (modelList, error) {
	var list struct {
		Object string
		Data   modelList
	}
	address := c.base.String() + "/models"
	err := c.fetch(ctx, address, nil, nil, &list)
	if refused, ok := errors.AsType[*serverError](err); ok && anthropicSign().MatchString(refused.body) {
		header := http.Header{"X-Api-Key": {c.key}, "Anthropic-Version": {"2023-06-01"}}
		err = c.fetch(ctx, address+"?limit=1000", header, nil, &list)
	}
	if err == nil && list.Data == nil && list.Object != "list" {
		err = errNotModelServer
	}
	return list.Data, err
}

// Models returns the names of the server's models, sorted.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	bounded, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	list, err := c.list(bounded)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if bounded.Err() != nil {
			err = errStalled
		}
		return nil, c.explain(err)
	}
	names := []string{}
	for _, model := range list {
		if model.ID != "" {
			names = append(names, model.ID)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
