package eval

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"steward/protocol"
)

// A synthetic corpus is as many chunks as one likes, recombined from a collection's real sentences.
// Words keep their frequencies and neighbours, and every question is on the subject of every chunk.
type synthetic struct {
	sentences []string
	vectors   [][]float32
}

func (b Bench) synthesise(ctx context.Context, documents []record) (s synthetic, err error) {
	for _, d := range documents {
		for sentence := range strings.SplitAfterSeq(d.Text, ". ") {
			if len(strings.Fields(sentence)) > 3 {
				s.sentences = append(s.sentences, sentence)
			}
		}
	}
	if len(s.sentences) == 0 {
		return s, protocol.Errorf(protocol.CodeInvalid, "The documents in %s have no sentences.", b.Data)
	}
	for batch := range slices.Chunk(s.sentences, 256) {
		b.Progress("Embedding sentences", len(s.vectors), len(s.sentences))
		vectors, err := b.Models.Encoder.Passages(ctx, batch)
		if err != nil {
			return s, err
		}
		s.vectors = append(s.vectors, vectors...)
	}
	return s, nil
}

// picks returns the sentences of the nth chunk: three in a row, which give it a subject, and three from anywhere.
func (s synthetic) picks(n int) []int {
	random, all := rand.New(rand.NewPCG(uint64(n), 0)), len(s.sentences)
	first := random.IntN(all)
	return []int{first, (first + 1) % all, (first + 2) % all, random.IntN(all), random.IntN(all), random.IntN(all)}
}

func (s synthetic) text(n int) string {
	var text strings.Builder
	for _, i := range s.picks(n) {
		text.WriteString(s.sentences[i] + " ")
	}
	return text.String()
}

// vector is the mean of the sentences' own, at unit length. To embed each chunk would take an hour.
func (s synthetic) vector(n int) []float32 {
	sum := make([]float32, len(s.vectors[0]))
	for _, i := range s.picks(n) {
		for d, x := range s.vectors[i] {
			sum[d] += x
		}
	}
	var square float64
	for _, x := range sum {
		square += float64(x * x)
	}
	for d := range sum {
		sum[d] /= float32(math.Sqrt(square))
	}
	return sum
}
