package embed

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"steward/internal/model"
)

func TestAnEndpointGetsNoMoreThanItTakes(t *testing.T) {
	// Each vector tells the length of its text, as the ratio of its two numbers.
	endpoint := &Endpoint{Request: func(_ context.Context, texts []string) (vectors [][]float32, _ error) {
		if len(texts) > endpointBatch || slices.Contains(texts, "") {
			t.Errorf("sent %q", texts)
		}
		for _, text := range texts {
			if len(texts) > 10 || len(text) > 500 {
				return nil, model.ErrOverflow
			}
			vectors = append(vectors, []float32{float32(len(text)), 1})
		}
		return vectors, nil
	}}
	texts, want := []string{" ", strings.Repeat("é", 901)}, []int{1, 450}
	for length := 1; length < 70; length++ {
		texts, want = append(texts, strings.Repeat("a", length)), append(want, length)
	}
	vectors, err := endpoint.Passages(t.Context(), texts)
	var got []int
	for _, v := range vectors {
		got = append(got, int(math.Round(float64(v[0]/v[1]))))
		if length := math.Hypot(float64(v[0]), float64(v[1])); math.Abs(length-1) > 1e-6 {
			t.Errorf("%v has the length %v", v, length)
		}
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the lengths are %v: %v", got, err)
	}
}

func TestAnEndpointsWrongVectorsAreRefused(t *testing.T) {
	var vector []float32
	var failure error
	endpoint := &Endpoint{Request: func(context.Context, []string) ([][]float32, error) { return [][]float32{vector}, failure }}
	for _, c := range []struct {
		vector []float32
		want   string
	}{{[]float32{0, 0}, "zeros"}, {[]float32{1, 2, 3}, "2 dimensions and then of 3"}} {
		vector = c.vector
		if _, err := endpoint.Query(t.Context(), "a"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v gives %v", vector, err)
		}
	}
	failure = model.ErrOverflow
	if _, err := endpoint.Query(t.Context(), strings.Repeat("a", 1000)); !errors.Is(err, failure) {
		t.Errorf("an endpoint that takes nothing gives %v", err)
	}
}
