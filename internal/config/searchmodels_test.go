package config

import (
	"testing"

	"steward/protocol"
)

func TestVariablesOverrideTheSearchModels(t *testing.T) {
	type models = protocol.SearchModels
	english := SearchOffers()[0].Models
	remote := models{Choice: protocol.SearchEndpoint, BaseURL: "http://a/v1", Encoder: "m", Reranker: "r"}
	for _, c := range []struct {
		stored                 models
		encoder, reranker, url string
		want                   models
	}{
		{want: english},
		{stored: models{Choice: protocol.SearchMultilingual}, want: SearchOffers()[1].Models},
		{stored: remote, url: "http://b", want: remote},
		{stored: remote, encoder: " OFF ", want: models{Choice: protocol.SearchNone}},
		{stored: remote, encoder: "e", want: models{Choice: protocol.SearchCustom, Encoder: "e", Reranker: "r"}},
		{encoder: "off", reranker: "r", want: models{Choice: protocol.SearchCustom, Reranker: "r"}},
		{reranker: "off", want: models{Choice: protocol.SearchEnglish, Encoder: english.Encoder}},
		{encoder: "m", reranker: "r", url: "http://a/v1", want: remote},
	} {
		t.Setenv("STEWARD_EMBED_MODEL", c.encoder)
		t.Setenv("STEWARD_RERANK_MODEL", c.reranker)
		t.Setenv("STEWARD_EMBED_URL", c.url)
		if got, _ := ActiveSearchModels(Settings{SearchModels: c.stored}); got != c.want {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
