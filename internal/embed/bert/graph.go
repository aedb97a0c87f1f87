package bert

import (
	"cmp"
	"slices"

	"steward/internal/embed/onnx"
)

// Graph returns the bytes of an .onnx file with one output. For [Encode] its shape is [1, tokens, width], and for [Classify] [1, 1].
func (m *Model) Graph() ([]byte, error) {
	b := &builder{Model: m, graph: &onnx.Graph{}}
	c, g := m.config, b.graph
	x := onnx.Input[float32](g, embeddingsInput, 1, 0, c.Width)
	x = g.Apply("LayerNormalization", values{x, b.vector(m.entry.weight), b.vector(m.entry.bias)}, b.epsilon())
	var distanceBias onnx.Value
	if c.mpnet() {
		table := onnx.Constant(g, transposed(b.read(m.distances), distanceBuckets), 1, c.Heads, distanceBuckets)
		distanceBias = g.Apply("Gather", values{table, onnx.Input[int64](g, bucketsInput, 0, 0)}, onnx.Int("axis", 2))
	}
	for i, l := range m.layers {
		wanted := x
		if m.task == Classify && i == len(m.layers)-1 { // only the first token is read from here on
			wanted = g.Apply("Gather", values{x, onnx.Constant(g, []int64{0}, 1)}, onnx.Int("axis", 1))
			if c.mpnet() {
				distanceBias = g.Apply("Gather", values{distanceBias, onnx.Constant(g, []int64{0}, 1)}, onnx.Int("axis", 2))
			}
		}
		x = b.feedForward(l, b.attend(l, wanted, x, distanceBias))
	}
	if m.task == Classify {
		x = b.dense(g.Apply("Tanh", values{b.dense(g.Apply("Flatten", values{x}), m.pooler)}), m.classifier)
	}
	g.Output("result", x)
	return g.Model(), b.err
}

type values = []onnx.Value

// A builder keeps its first error.
type builder struct {
	*Model
	graph *onnx.Graph
	err   error
}

// attend lets the wanted tokens attend to all.
func (b *builder) attend(l layer, wanted, all, distanceBias onnx.Value) onnx.Value {
	biases := slices.Concat(b.read(l.query.bias), b.read(l.key.bias), b.read(l.value.bias))
	const noMask = ""
	mixed := b.graph.Apply("com.microsoft.MultiHeadAttention", values{
		b.multiply(wanted, l.query), b.multiply(all, l.key), b.multiply(all, l.value),
		onnx.Constant(b.graph, biases, len(biases)), noMask, distanceBias,
	}, onnx.Int("num_heads", b.config.Heads))
	return b.addBack(wanted, b.multiply(mixed, l.attended), l.attended, l.attendedNorm)
}

func (b *builder) feedForward(l layer, x onnx.Value) onnx.Value {
	inner := b.graph.Apply("com.microsoft.BiasGelu", values{b.multiply(x, l.expand), b.vector(l.expand.bias)})
	return b.addBack(x, b.multiply(inner, l.contract), l.contract, l.contractedNorm)
}

// addBack adds the product with a dense layer, and that layer's bias, to x, and normalises the sum.
func (b *builder) addBack(x, product onnx.Value, dense, norm affine) onnx.Value {
	inputs := values{product, x, b.vector(norm.weight), b.vector(norm.bias), b.vector(dense.bias)}
	return b.graph.Apply("com.microsoft.SkipLayerNormalization", inputs, b.epsilon())
}

func (b *builder) dense(x onnx.Value, a affine) onnx.Value {
	return b.graph.Apply("Add", values{b.multiply(x, a), b.vector(a.bias)})
}

// multiply leaves the bias to the fused operator that follows.
func (b *builder) multiply(x onnx.Value, a affine) onnx.Value {
	outputs, inputs := a.weight.Shape[0], a.weight.Shape[1]
	return b.graph.Apply("MatMul", values{x, onnx.Constant(b.graph, transposed(b.read(a.weight), outputs), inputs, outputs)})
}

func (b *builder) epsilon() onnx.Attribute {
	return onnx.Float("epsilon", cmp.Or(b.config.Epsilon, 1e-12))
}

func (b *builder) vector(t tensor) onnx.Value { return onnx.Constant(b.graph, b.read(t), t.Shape...) }

func (b *builder) read(t tensor) []float32 {
	numbers, err := b.weights.all(t)
	b.err = cmp.Or(b.err, err)
	return numbers
}

func transposed(matrix []float32, rows int) []float32 {
	turned, columns := make([]float32, len(matrix)), len(matrix)/rows
	for row := range rows {
		for column, number := range matrix[row*columns:][:columns] {
			turned[column*rows+row] = number
		}
	}
	return turned
}
