package config

import (
	"cmp"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// SearchOffers returns the pairs of search models that Steward names, the default first.
func SearchOffers() []protocol.SearchOffer {
	return []protocol.SearchOffer{
		{Bytes: 183_000_000, Models: protocol.SearchModels{
			Choice:   protocol.SearchEnglish,
			Encoder:  "sentence-transformers/all-MiniLM-L6-v2",
			Reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
		}},
		{Bytes: 967_000_000, Models: protocol.SearchModels{
			Choice:   protocol.SearchMultilingual,
			Encoder:  "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
			Reranker: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
		}},
	}
}

// ActiveSearchModels lays the environment over the stored search models, and names those of an offer.
// Switching the encoder off switches the reranker off too, unless a variable names one.
func ActiveSearchModels(s Settings) (models protocol.SearchModels, fromEnvironment bool) {
	models = s.SearchModels
	for _, offer := range SearchOffers() {
		if offer.Models.Choice == cmp.Or(models.Choice, protocol.SearchEnglish) {
			models = offer.Models
		}
	}
	encoder, reranker := getenv("STEWARD_EMBED_MODEL"), getenv("STEWARD_RERANK_MODEL")
	if strings.EqualFold(encoder, "off") {
		models = protocol.SearchModels{Choice: protocol.SearchNone}
	} else if encoder != "" {
		models.Choice, models.Encoder, models.BaseURL = protocol.SearchCustom, encoder, getenv("STEWARD_EMBED_URL")
	}
	if strings.EqualFold(reranker, "off") {
		models.Reranker = ""
	} else if reranker != "" {
		models.Choice, models.Reranker = protocol.SearchCustom, reranker
	}
	if models.BaseURL != "" {
		models.Choice = protocol.SearchEndpoint
	}
	return models, encoder != "" || reranker != ""
}

// normalizeSearchModels keeps only what the choice needs, and never the key.
func normalizeSearchModels(m *protocol.SearchModels) error {
	given := *m
	*m = protocol.SearchModels{Choice: given.Choice}
	switch given.Choice {
	case "", protocol.SearchEnglish, protocol.SearchMultilingual, protocol.SearchNone:
		return nil
	case protocol.SearchEndpoint:
		m.BaseURL = strings.TrimSpace(given.BaseURL)
		if _, ok := origin(m.BaseURL); !ok {
			return i18n.New("the endpoint's address must begin with http:// or https:// and hold no password or query")
		}
	case protocol.SearchCustom:
	default:
		return i18n.New("the search models must be english, multilingual, custom, endpoint or none")
	}
	if m.Encoder, m.Reranker = strings.TrimSpace(given.Encoder), strings.TrimSpace(given.Reranker); m.Encoder == "" {
		return i18n.New("the embedding model needs a name")
	}
	return nil
}
