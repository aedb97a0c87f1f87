package bert

import (
	"math"

	"steward/internal/embed/onnx"
	"steward/internal/i18n"
)

// The names of the graph's inputs.
const (
	embeddingsInput = "embeddings"
	bucketsInput    = "buckets"
)

// Inputs returns what the graph takes for a text, given each token's id and segment.
func (m *Model) Inputs(ids, segments []int64) (map[string]onnx.Tensor, error) {
	c := m.config
	sums := make([]float32, len(ids)*c.Width)
	next := c.firstPosition()
	for i, id := range ids {
		position := next
		if c.roberta() && int(id) == c.Padding { // a text may spell out that token
			position = c.Padding
		} else {
			next++
		}
		sum := sums[i*c.Width:][:c.Width]
		if err := m.addRow(sum, m.words, int(id)); err != nil {
			return nil, err
		}
		if err := m.addRow(sum, m.positions, position); err != nil {
			return nil, err
		}
		if !c.mpnet() {
			if err := m.addRow(sum, m.segments, min(int(segments[i]), c.Segments-1)); err != nil {
				return nil, err
			}
		}
	}
	inputs := map[string]onnx.Tensor{embeddingsInput: onnx.NewTensor(sums, 1, len(ids), c.Width)}
	if c.mpnet() {
		inputs[bucketsInput] = onnx.NewTensor(buckets(len(ids)), len(ids), len(ids))
	}
	return inputs, nil
}

func (m *Model) addRow(sum []float32, table tensor, row int) error {
	if row < 0 || row >= table.Shape[0] {
		return i18n.Errorf("tokenizer.json does not fit the model, which has no token %d", row)
	}
	numbers, err := m.weights.row(table, row)
	for i, number := range numbers {
		sum[i] += number
	}
	return err
}

// distanceBuckets is how many distances MPNet tells apart: half of them backwards, and half forwards.
const distanceBuckets = 32

// buckets returns the bucket of the distance from each token to each. Up to 7 every distance has
// its own; from there they grow by the square root of 2, and the last takes all that are left.
func buckets(tokens int) []int64 {
	const exact, oneWay = distanceBuckets / 4, distanceBuckets / 2
	all := make([]int64, tokens*tokens)
	for distance := 1; distance < tokens; distance++ {
		bucket := int64(distance)
		if distance >= exact {
			bucket = min(exact+int64(math.Ilogb(float64(distance*distance)/(exact*exact))), oneWay-1)
		}
		for earlier, later := 0, distance; later < tokens; earlier, later = earlier+1, later+1 {
			all[later*tokens+earlier], all[earlier*tokens+later] = bucket, oneWay+bucket
		}
	}
	return all
}
