package embed

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The sizes of a tiny model. No two are alike, so that a mixed-up axis shows.
const (
	tinyWidth, tinyInner, tinyHeads, tinyLayers, tinyPositions = 12, 20, 3, 2, 40
	tinyEpsilon                                                = 0.01
)

func tinyWords() []string {
	return strings.Fields("[CLS] [PAD] [SEP] [UNK] the insurance renewal is due in march where query passage :")
}

type object = map[string]any

// A tiny is a model with seeded weights, which come into being as its plain forward pass asks for them.
type tiny struct {
	kind, dtype string
	// base begins the names of the encoder's weights. With one, the model is a cross-encoder.
	base    string
	weights map[string][]float64
	shapes  map[string][]int
}

// save returns a new folder with the model, and with more files of JSON.
func (m *tiny) save(t *testing.T, name string, more object) string {
	m.weights, m.shapes = map[string][]float64{}, map[string][]int{}
	if tokens := m.forward("the", ""); m.base != "" {
		m.score(tokens)
	}
	vocabulary := object{}
	for id, word := range tinyWords() {
		vocabulary[word] = id
	}
	files := object{
		"config.json": m.config(nil),
		"tokenizer.json": object{
			"model": object{
				"type": "WordPiece", "vocab": vocabulary, "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
			},
			"pre_tokenizer":  object{"type": "BertPreTokenizer"},
			"post_processor": object{"type": "BertProcessing", "cls": []any{"[CLS]", 0}, "sep": []any{"[SEP]", 2}},
		},
		"model.safetensors": m.safetensors(),
	}
	maps.Copy(files, more)
	folder := filepath.Join(t.TempDir(), name)
	for name, content := range files {
		if content != nil {
			put(t, filepath.Join(folder, name), content)
		}
	}
	return folder
}

func (m *tiny) config(changes object) object {
	config := object{
		"model_type": m.kind, "hidden_act": "gelu", "hidden_size": tinyWidth, "intermediate_size": tinyInner,
		"num_attention_heads": tinyHeads, "num_hidden_layers": tinyLayers, "max_position_embeddings": tinyPositions,
		"vocab_size": len(tinyWords()), "type_vocab_size": 2, "pad_token_id": 1, "layer_norm_eps": tinyEpsilon,
	}
	maps.Copy(config, changes)
	return config
}

// put writes bytes as they are, and anything else as JSON.
func put(t *testing.T, path string, content any) {
	t.Helper()
	data, ok := content.([]byte)
	if !ok {
		data, _ = json.Marshal(content)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func (m *tiny) safetensors() []byte {
	header, data := object{"__metadata__": object{"format": "pt"}}, []byte{}
	for _, name := range slices.Sorted(maps.Keys(m.weights)) {
		start := len(data)
		for _, x := range m.weights[name] {
			switch bits := math.Float32bits(float32(x)); m.dtype {
			case "BF16":
				data = binary.LittleEndian.AppendUint16(data, uint16(bits>>16))
			case "F16":
				data = binary.LittleEndian.AppendUint16(data, uint16(bits>>31<<15|(bits>>23&0xff-127+15)<<10|bits>>13&0x3ff))
			default:
				data = binary.LittleEndian.AppendUint32(data, bits)
			}
		}
		header[name] = object{"dtype": m.dtype, "shape": m.shapes[name], "data_offsets": []int{start, len(data)}}
	}
	text, _ := json.Marshal(header)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data)
}

// rows returns weights that each of the types holds exactly.
func (m *tiny) rows(name string, shape ...int) [][]float64 {
	count := shape[0]
	if len(shape) == 2 {
		count *= shape[1]
	}
	if m.weights[name] == nil {
		random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 0))
		for range count {
			m.weights[name] = append(m.weights[name], (float64(random.IntN(64))-31.5)/32)
		}
		m.shapes[name] = shape
	}
	return slices.Collect(slices.Chunk(m.weights[name], shape[len(shape)-1]))
}

// forward returns a vector for each token of one text, or of two. Their words are set off by spaces.
func (m *tiny) forward(first, second string) (x [][]float64) {
	words := strings.Fields("[CLS] " + first + " [SEP]")
	inFirst := len(words)
	if second != "" {
		words = append(words, strings.Fields(second+" [SEP]")...)
	}
	for i, word := range words {
		position := i
		if m.kind != "bert" {
			position += 2
		}
		sum := added(m.rows(m.base+"embeddings.word_embeddings.weight", len(tinyWords()), tinyWidth)[slices.Index(tinyWords(), word)],
			m.rows(m.base+"embeddings.position_embeddings.weight", tinyPositions, tinyWidth)[position])
		if m.kind != "mpnet" {
			sum = added(sum, m.rows(m.base+"embeddings.token_type_embeddings.weight", 2, tinyWidth)[min(i/inFirst, 1)])
		}
		x = append(x, m.norm(m.base+"embeddings.LayerNorm", sum))
	}
	for i := range tinyLayers {
		x = m.layer(fmt.Sprintf("%sencoder.layer.%d.", m.base, i), x)
	}
	return x
}

func (m *tiny) layer(prefix string, x [][]float64) (next [][]float64) {
	names := strings.Fields("self.query self.key self.value output.dense output.LayerNorm")
	if m.kind == "mpnet" {
		names = strings.Fields("attn.q attn.k attn.v attn.o LayerNorm")
	}
	var projected [3][][]float64
	for part := range projected {
		for _, token := range x {
			projected[part] = append(projected[part], m.dense(prefix+"attention."+names[part], token, tinyWidth))
		}
	}
	for i, token := range x {
		mixed := m.attend(i, projected[0][i], projected[1], projected[2])
		token = m.norm(prefix+"attention."+names[4], added(token, m.dense(prefix+"attention."+names[3], mixed, tinyWidth)))
		inner := m.dense(prefix+"intermediate.dense", token, tinyInner)
		for j, y := range inner {
			inner[j] = y * (1 + math.Erf(y/math.Sqrt2)) / 2
		}
		next = append(next, m.norm(prefix+"output.LayerNorm", added(token, m.dense(prefix+"output.dense", inner, tinyWidth))))
	}
	return next
}

func (m *tiny) attend(at int, query []float64, keys, values [][]float64) (mixed []float64) {
	const size = tinyWidth / tinyHeads
	for head := range tinyHeads {
		sum, total := make([]float64, size), 0.0
		for j, key := range keys {
			logit := product(query[head*size:][:size], key[head*size:]) / math.Sqrt(size)
			if m.kind == "mpnet" {
				logit += m.rows(m.base+"encoder.relative_attention_bias.weight", 32, tinyHeads)[bucket(j-at)][head]
			}
			total += math.Exp(logit)
			for k := range sum {
				sum[k] += math.Exp(logit) * values[j][head*size+k]
			}
		}
		for _, y := range sum {
			mixed = append(mixed, y/total)
		}
	}
	return mixed
}

func bucket(ahead int) int {
	if ahead > 0 {
		return 16 + bucket(-ahead)
	}
	starts := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46}
	return slices.IndexFunc(starts, func(start int) bool { return start > -ahead }) - 1
}

func (m *tiny) score(tokens [][]float64) float64 {
	pooler, classifier := m.base+"pooler.dense", "classifier"
	if m.kind != "bert" {
		pooler, classifier = "classifier.dense", "classifier.out_proj"
	}
	pooled := m.dense(pooler, tokens[0], tinyWidth)
	for i, y := range pooled {
		pooled[i] = math.Tanh(y)
	}
	return 1 / (1 + math.Exp(-m.dense(classifier, pooled, 1)[0]))
}

func (m *tiny) dense(name string, x []float64, outputs int) (y []float64) {
	for _, row := range m.rows(name+".weight", outputs, len(x)) {
		y = append(y, product(row, x))
	}
	return added(y, m.rows(name+".bias", outputs)[0])
}

func (m *tiny) norm(name string, x []float64) (y []float64) {
	mean := product(x, slices.Repeat([]float64{1. / tinyWidth}, tinyWidth))
	deviation := math.Sqrt(product(x, x)/tinyWidth - mean*mean + tinyEpsilon)
	for i, scale := range m.rows(name+".weight", tinyWidth)[0] {
		y = append(y, (x[i]-mean)/deviation*scale)
	}
	return added(y, m.rows(name+".bias", tinyWidth)[0])
}

func added(a, b []float64) []float64 {
	sum := slices.Clone(a)
	for i := range sum {
		sum[i] += b[i]
	}
	return sum
}

func product[T float32 | float64](a, b []T) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}
