package bert

import (
	"slices"

	"steward/internal/i18n"
)

// A Config is the config.json of a Hugging Face model.
type Config struct {
	Type         string  `json:"model_type"`
	Width        int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Words        int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Padding      int     `json:"pad_token_id"`
	Epsilon      float32 `json:"layer_norm_eps"`
	Activation   string  `json:"hidden_act"`
	PositionKind string  `json:"position_embedding_type"`
}

// roberta reports whether the model counts positions from after its padding token, and has RoBERTa's classifier.
func (c Config) roberta() bool {
	return slices.Contains([]string{"roberta", "xlm-roberta", "camembert", "mpnet"}, c.Type)
}

// mpnet reports whether attention is biased by the distance between tokens.
func (c Config) mpnet() bool { return c.Type == "mpnet" }

func (c Config) firstPosition() int {
	if c.roberta() {
		return c.Padding + 1
	}
	return 0
}

// MostTokens returns the length of the longest text that the model has positions for.
func (c Config) MostTokens() int { return c.Positions - c.firstPosition() }

// Check says, in a clause, why no graph can be made of such a model.
func (c Config) Check() error {
	switch {
	case c.Type != "bert" && !c.roberta():
		return i18n.Errorf("its architecture is %q; only BERT, RoBERTa, XLM-RoBERTa, CamemBERT and MPNet run without an onnx/model.onnx", c.Type)
	case c.Activation != "gelu":
		return unsupported("hidden_act", c.Activation)
	case c.PositionKind != "" && c.PositionKind != "absolute":
		return unsupported("position_embedding_type", c.PositionKind)
	case min(c.Width, c.Inner, c.Layers, c.Heads, c.Words, c.MostTokens()) <= 0 || c.firstPosition() < 0 || c.Width%c.Heads != 0:
		return i18n.New("the sizes in config.json are missing or do not fit together")
	}
	return nil
}

func unsupported(setting, value string) error {
	return i18n.Errorf("config.json sets %s to %q, which runs only with an onnx/model.onnx", setting, value)
}
