package embed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/embed/bert"
	"steward/internal/i18n"
)

const (
	// mostTokens bounds a text for models that would take thousands, since attention grows with its square.
	mostTokens = 512
	// mostModelBytes is the most that an ONNX model may have, and so bounds the weights that one is made of.
	mostModelBytes = 1<<31 - 1
)

// A recipe is all that turns a text into numbers, apart from the contents of two files.
type recipe struct {
	Task   bert.Task
	Config bert.Config
	// Exported is set if the weights are an .onnx file, and not a safetensors one.
	Exported                   bool
	Tokens                     int
	Lower                      bool
	Pooling                    pooling
	QueryPrompt, PassagePrompt string
}

// A folder holds a model as Hugging Face lays it out.
type folder string

// read returns the model's recipe and the path of its weights. Errors are clauses for the user.
func (f folder) read(task bert.Task) (r recipe, weights string, err error) {
	r.Task = task
	if _, err := os.Stat(string(f)); err != nil {
		return r, "", err
	}
	for _, name := range []string{"config.json", "tokenizer.json"} {
		if !f.has(name) {
			return r, "", i18n.Errorf("it has no %s", name)
		}
	}
	var sentences struct {
		Tokens int  `json:"max_seq_length"`
		Lower  bool `json:"do_lower_case"`
	}
	var tokenizer struct {
		Tokens float64 `json:"model_max_length"` // 1e30 if there is no limit
	}
	err = cmp.Or(f.decode("config.json", &r.Config), f.decode("sentence_bert_config.json", &sentences), f.decode("tokenizer_config.json", &tokenizer))
	if err != nil {
		return r, "", err
	}
	r.Lower, r.Tokens = sentences.Lower, mostTokens
	for _, limit := range []int{cmp.Or(sentences.Tokens, int(min(tokenizer.Tokens, mostTokens))), r.Config.MostTokens()} {
		if limit > 0 {
			r.Tokens = min(r.Tokens, limit)
		}
	}
	if weights, r.Exported, err = f.weights(r.Config, task); err != nil || task == bert.Classify {
		return r, weights, err
	}
	if r.Pooling, err = f.pooling(); err == nil {
		r.QueryPrompt, r.PassagePrompt, err = f.prompts()
	}
	return r, weights, err
}

// weights prefers those that a graph can be made of, since that one is quicker and takes less memory than an export.
func (f folder) weights(config bert.Config, task bert.Task) (path string, exported bool, err error) {
	err = i18n.New("it has neither model.safetensors nor onnx/model.onnx")
	if f.has("model.safetensors") {
		if err = checkWeights(f.path("model.safetensors"), config, task); err == nil {
			return f.path("model.safetensors"), false, nil
		}
	}
	for _, name := range []string{"onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"} {
		if info, err := os.Stat(f.path(name)); err == nil && info.Size() > mostModelBytes {
			return "", false, errTooLarge
		} else if err == nil {
			return f.path(name), true, nil
		}
	}
	return "", false, err
}

func checkWeights(path string, config bert.Config, task bert.Task) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	model, err := bert.Open(config, file, task)
	if err == nil && model.Bytes() > mostModelBytes {
		return errTooLarge
	}
	return err
}

var errTooLarge = i18n.New("its layers take more than 2 GiB")

// pooling follows the modules of sentence-transformers, which takes the mean if there are none.
func (f folder) pooling() (pooling, error) {
	var modules []struct{ Path, Type string }
	if err := f.decode("modules.json", &modules); err != nil {
		return "", err
	}
	name := "1_Pooling/config.json"
	for _, module := range modules {
		switch kind := module.Type[strings.LastIndex(module.Type, ".")+1:]; kind {
		case "Transformer", "Normalize":
		case "Pooling":
			if name = module.Path + "/config.json"; !filepath.IsLocal(name) || !f.has(name) {
				return "", i18n.Errorf("it has no %s", name)
			}
		default:
			return "", i18n.Errorf("modules.json has a step of the kind %s, which Steward cannot run", kind)
		}
	}
	var settings map[string]any
	if err := f.decode(name, &settings); err != nil || settings == nil {
		return meanPooling, err
	}
	var modes []string
	for setting, value := range settings {
		if mode, named := value.(string); named && setting == "pooling_mode" {
			modes = append(modes, mode)
		} else if mode, ok := strings.CutPrefix(setting, "pooling_mode_"); ok && value == true {
			modes = append(modes, strings.TrimSuffix(strings.TrimSuffix(mode, "_tokens"), "_token"))
		}
	}
	if settings["include_prompt"] == false {
		modes = append(modes, "include_prompt=false")
	}
	slices.Sort(modes)
	mode := pooling(strings.Join(modes, ", "))
	if !slices.Contains([]pooling{meanPooling, firstPooling, maxPooling}, mode) {
		return "", i18n.Errorf("it pools by %q, where Steward knows mean, cls and max", mode)
	}
	return mode, nil
}

// prompts returns what the model was trained to find before a question and before a passage.
func (f folder) prompts() (query, passage string, err error) {
	var settings struct {
		Prompts map[string]string `json:"prompts"`
		Default string            `json:"default_prompt_name"`
	}
	if err := f.decode("config_sentence_transformers.json", &settings); err != nil {
		return "", "", err
	}
	p := settings.Prompts
	query, passage = cmp.Or(p["query"], p[settings.Default]), cmp.Or(p["document"], p["passage"], p["corpus"], p[settings.Default])
	// The E5 models have theirs only in their cards.
	words := strings.FieldsFunc(strings.ToLower(f.name()), func(r rune) bool { return strings.ContainsRune("-_ @", r) })
	if query == "" && passage == "" && slices.Contains(words, "e5") {
		return "query: ", "passage: ", nil
	}
	return query, passage, nil
}

// name is what the user knows the model by. In Hugging Face's own cache, that stands above snapshots/COMMIT.
func (f folder) name() string {
	if above := filepath.Dir(string(f)); filepath.Base(above) == "snapshots" {
		return filepath.Base(filepath.Dir(above))
	}
	return filepath.Base(string(f))
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) has(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && info.Mode().IsRegular()
}

// decode leaves settings as they are if there is no such file.
func (f folder) decode(name string, settings any) error {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), settings); err != nil {
		return i18n.Errorf("%s is damaged: %v", name, err)
	}
	return nil
}
