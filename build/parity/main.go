// Parity compares Steward's local models with sentence-transformers, in their results and their speed.
//
//	go run ./build/parity -runtime LIBRARY [-python PYTHON] [-passages N] FOLDER...
//
// It fails if a model misses one of the targets in docs/encoders.md.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"steward/internal/embed"
)

const (
	leastCosine  = 0.999
	mostScoreGap = 0.001
	leastSpeed   = 0.8
)

//go:embed reference.py
var script string

// A job is what both sides are given. Only the prose is timed.
type job struct {
	Model                      string
	Reranker                   bool
	Threads                    int
	QueryPrompt, PassagePrompt string
	Question                   string
	Hard, Prose                []string
}

// An outcome has a vector for each text, or from a reranker a single score.
type outcome struct {
	Question    []float32
	Hard, Prose [][]float32
	Seconds     float64
}

func main() {
	library := flag.String("runtime", "", "the ONNX Runtime library")
	python := flag.String("python", "python3", "a Python that has sentence-transformers")
	count := flag.Int("passages", 256, "how many passages of the manual to time")
	flag.Parse()
	log.SetFlags(0)
	prose, err := manual(*count)
	if err != nil || flag.NArg() == 0 {
		log.Fatal(errors.Join(err, errors.New("run it in the project's folder, with the folders of some models")))
	}
	fmt.Println("| Model | Agreement, at worst | Passages a second | sentence-transformers | Ratio |\n|---|---|---|---|---|")
	met := true
	for _, folder := range flag.Args() {
		j := newJob(folder, prose)
		ours, err := j.inSteward(*library)
		if err != nil {
			log.Fatal(err)
		}
		theirs, err := j.inPython(*python)
		if err != nil {
			log.Fatal(err)
		}
		met = j.report(ours, theirs) && met
	}
	if !met {
		log.Fatal("A target was missed.")
	}
}

func newJob(folder string, prose []string) job {
	config, _ := os.ReadFile(filepath.Join(folder, "config.json")) // without it, both sides will say so
	j := job{
		Model: folder, Reranker: bytes.Contains(config, []byte("ForSequenceClassification")), Threads: runtime.GOMAXPROCS(0),
		Question: "Wie mache ich eine Änderung rückgängig? How do I undo a change?", Prose: prose,
		Hard: []string{
			"", " \t\n", "x", "  Undo brings back the files.  ",
			"Crème brûlée à São Paulo, naïve façade, Straße, İstanbul, cafe\u0301",
			"保险将于三月续期。撤销会还原文件。", "保険の更新は三月です。ﾊﾝｶｸ と ＡＢＣ", "보험 갱신은 3월입니다",
			"Страховка продлевается в марте", "يتم تجديد التأمين في مارس", "बीमा मार्च में नवीनीकृत होता है",
			"Paid 🎉👩\u200d👩\u200d👧 🇩🇪 ❤\ufe0f", "a\x00b\u200bc\u00a0d\r\ne", "[SEP] [PAD] <pad> </s> <mask> spelled out",
			strings.Repeat("unbroken", 200), strings.Repeat("撤销会还原文件。", 300), strings.Join(prose[:min(len(prose), 30)], "\n"),
		},
	}
	if strings.Contains(filepath.Base(folder), "e5-") { // as their cards prescribe
		j.QueryPrompt, j.PassagePrompt = "query: ", "passage: "
	}
	return j
}

// manual returns passages from the project's own docs, each of whole paragraphs and at least 500 bytes.
func manual(count int) (passages []string, err error) {
	pages, _ := filepath.Glob("docs/*.md")
	passage := ""
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			return nil, err
		}
		for paragraph := range strings.SplitAfterSeq(string(text), "\n\n") {
			if passage += paragraph; len(passage) >= 500 {
				passages, passage = append(passages, passage), ""
			}
		}
	}
	if len(passages) < count {
		return nil, fmt.Errorf("the manual has %d passages", len(passages))
	}
	return passages[:count], nil
}

func (j job) inSteward(library string) (o outcome, err error) {
	ctx := context.Background()
	var passages func(context.Context, []string) ([][]float32, error)
	if j.Reranker {
		reranker, err := embed.NewReranker(library, j.Model)
		if err != nil {
			return o, err
		}
		defer reranker.Close()
		passages = func(ctx context.Context, texts []string) ([][]float32, error) {
			scores, err := reranker.Score(ctx, j.Question, texts)
			return slices.Collect(slices.Chunk(scores, 1)), err
		}
	} else {
		encoder, err := embed.NewEncoder(library, j.Model)
		if err != nil {
			return o, err
		}
		defer encoder.Close()
		if o.Question, err = encoder.Query(ctx, j.Question); err != nil {
			return o, err
		}
		passages = encoder.Passages
	}
	if o.Hard, err = passages(ctx, j.Hard); err != nil {
		return o, err
	}
	start := time.Now()
	for some := range slices.Chunk(j.Prose, 32) { // about as many as indexing sends at once
		results, err := passages(ctx, some)
		if err != nil {
			return o, err
		}
		o.Prose = append(o.Prose, results...)
	}
	o.Seconds = time.Since(start).Seconds()
	return o, nil
}

func (j job) inPython(python string) (o outcome, err error) {
	input, err := json.Marshal(j)
	if err != nil {
		return o, err
	}
	cmd := exec.Command(python, "-c", script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return o, err
	}
	return o, json.Unmarshal(output, &o)
}

// report prints a row, and reports whether it meets the targets.
func (j job) report(ours, theirs outcome) bool {
	got, want := ours.passages(), theirs.passages()
	var agreement string
	var agrees bool
	if j.Reranker {
		gap := 0.0
		for i := range want {
			gap = max(gap, math.Abs(float64(got[i][0]-want[i][0])))
		}
		agreement, agrees = fmt.Sprintf("scores within %.6f", gap), gap <= mostScoreGap
	} else {
		cosine := worstCosine(ours, theirs)
		agreement, agrees = fmt.Sprintf("cosine %.6f", cosine), cosine >= leastCosine
	}
	count, ratio := float64(len(j.Prose)), theirs.Seconds/ours.Seconds
	fmt.Printf("| %s | %s | %.1f | %.1f | %.2f |\n", filepath.Base(j.Model), agreement, count/ours.Seconds, count/theirs.Seconds, ratio)
	return agrees && ratio >= leastSpeed
}

func (o outcome) passages() [][]float32 { return slices.Concat(o.Hard, o.Prose) }

func worstCosine(ours, theirs outcome) float64 {
	cosine, got := dot(ours.Question, theirs.Question), ours.passages()
	for i, want := range theirs.passages() {
		cosine = min(cosine, dot(got[i], want))
	}
	return cosine
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}
