package tokenizer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestIDsAreHuggingFaces compares with what testdata/record.py recorded. STEWARD_TEST_TOKENS
// names a folder of its far larger records, for real models.
func TestIDsAreHuggingFaces(t *testing.T) {
	records, _ := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_TOKENS"), "testdata"), "*.jsonl"))
	if len(records) == 0 {
		t.Fatal("there are no records")
	}
	for _, record := range records {
		tokenizer, err := Load(bytes.NewReader(read(t, strings.TrimSuffix(record, "l"))))
		if err != nil {
			t.Fatal(err)
		}
		count := 0
		for line := range bytes.Lines(read(t, record)) {
			var want struct {
				A          string
				B          *string
				Limit      int
				IDs, Types []int64
			}
			if err := json.Unmarshal(line, &want); err != nil {
				t.Fatal(err)
			}
			ids, types := tokenizer.Encode(want.A, want.Limit), []int64(nil)
			if want.B != nil {
				ids, types = tokenizer.EncodePair(want.A, *want.B, want.Limit)
			}
			if count++; !slices.Equal(ids, want.IDs) || !slices.Equal(types, want.Types) {
				t.Errorf("%s: got %v %v for %s", record, ids, types, line)
			}
		}
		t.Logf("%s: %d cases", filepath.Base(record), count)
	}
}

func read(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWhatCannotBeFollowedIsRefusedByName(t *testing.T) {
	for _, c := range []struct{ part, value, want string }{
		{"model", `{"type":"WordLevel"}`, `model "WordLevel"`},
		{"model", `{"vocab":{},"merges":[]}`, `model "BPE"`},
		{"model", `{"type":"Unigram","unk_id":0,"byte_fallback":true}`, "byte_fallback"},
		{"model", `{"type":"WordPiece","unk_token":"?","vocab":{}}`, `unk_token "?"`},
		{"model", `{"type":"Unigram","unk_id":0,"vocab":[[1,2]]}`, "damaged"},
		{"normalizer", `{"type":"Sequence","normalizers":[{"type":"Nmt"}]}`, `normalizer "Nmt"`},
		{"normalizer", `{"type":"Replace","pattern":{"Regex":"\\s+"}}`, "pattern"},
		{"normalizer", `{"type":"Precompiled","precompiled_charsmap":"/////w=="}`, "damaged"},
		{"pre_tokenizer", `{"type":"Sequence","pretokenizers":[{"type":"WhitespaceSplit"},{"type":"ByteLevel"}]}`, `"ByteLevel"`},
		{"pre_tokenizer", `{"type":"Metaspace","replacement":"_","prepend_scheme":"first"}`, "prepend_scheme"},
		{"post_processor", `{"type":"ByteLevel"}`, `post_processor "ByteLevel"`},
		{"added_tokens", `[{"content":"x","single_word":true}]`, "single_word"},
	} {
		var parts map[string]json.RawMessage
		if err := json.Unmarshal(read(t, "testdata/bert.json"), &parts); err != nil {
			t.Fatal(err)
		}
		parts[c.part] = json.RawMessage(c.value)
		file, _ := json.Marshal(parts)
		if _, err := Load(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v", c.value, err)
		}
	}
}

func FuzzEncodePair(f *testing.F) {
	f.Add("a\xff\xe2\x96 [SEP]<mask>", "▁▁ e\u0301\x00", uint8(3))
	f.Add("", strings.Repeat("a", 1000), uint8(200))
	bert, _ := Load(bytes.NewReader(read(f, "testdata/bert.json")))
	xlmr, _ := Load(bytes.NewReader(read(f, "testdata/xlmr.json")))
	f.Fuzz(func(t *testing.T, a, b string, room uint8) {
		for _, tokenizer := range []*Tokenizer{bert, xlmr} {
			limit := int(room) + 4
			if ids, types := tokenizer.EncodePair(a, b, limit); len(ids) > limit || len(ids) != len(types) {
				t.Errorf("%d ids and %d types, with a limit of %d", len(ids), len(types), limit)
			}
		}
	})
}

// BenchmarkEncode sets a megabyte of prose beside the worst shapes of one.
func BenchmarkEncode(b *testing.B) {
	for _, name := range []string{"bert", "xlmr"} {
		tokenizer, _ := Load(bytes.NewReader(read(b, "testdata/"+name+".json")))
		for shape, unit := range map[string]string{"prose": "The café, then. ", "word": "a", "marks": "\u0301", "special": " <mask>[SEP]"} {
			text := strings.Repeat(unit, 1<<20/len(unit))
			b.Run(name+"/"+shape, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					tokenizer.Encode(text, 0)
				}
			})
		}
	}
}
