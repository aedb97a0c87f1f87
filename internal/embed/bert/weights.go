package bert

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"os"
	"slices"

	"steward/internal/i18n"
)

// longestHeader is far above the few dozen kilobytes that list an encoder's weights.
const longestHeader = 16 << 20

// A tensor is an entry in the header of a safetensors file.
type tensor struct {
	Type  string `json:"dtype"`
	Shape []int  `json:"shape"`
	// Span is where its bytes begin and end, counted from the header's end.
	Span [2]int64 `json:"data_offsets"`
}

// width returns the bytes of one number, or 0 for a type that cannot be read.
func (t tensor) width() int {
	switch t.Type {
	case "F32":
		return 4
	case "F16", "BF16":
		return 2
	}
	return 0
}

// weights are an open safetensors file.
type weights struct {
	file    *os.File
	tensors map[string]tensor
	// start is where the header ends, and size how many bytes follow.
	start, size int64
}

func readHeader(file *os.File) (*weights, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	w := &weights{file: file}
	var length int64
	if binary.Read(file, binary.LittleEndian, &length) != nil || length <= 0 || length > longestHeader ||
		json.NewDecoder(io.LimitReader(file, length)).Decode(&w.tensors) != nil {
		return nil, i18n.New("model.safetensors is damaged, or only a Git LFS pointer to the weights")
	}
	w.start = 8 + length
	w.size = info.Size() - w.start
	return w, nil
}

// find returns a tensor that has the given shape and can be read.
func (w *weights) find(name string, shape ...int) (tensor, error) {
	t, ok := w.tensors[name]
	bytes := float64(t.width()) // which cannot overflow
	for _, size := range shape {
		bytes *= float64(size)
	}
	switch {
	case !ok:
		return t, i18n.Errorf("model.safetensors lacks the weights %s", name)
	case !slices.Equal(t.Shape, shape):
		return t, i18n.Errorf("the weights %s have the shape %v, where %v is needed", name, t.Shape, shape)
	case t.width() == 0:
		return t, i18n.Errorf("the weights %s have the type %s, not F32, F16 or BF16", name, t.Type)
	case t.Span[0] < 0 || t.Span[1] < 0 || t.Span[1] > w.size || float64(t.Span[1]-t.Span[0]) != bytes:
		return t, i18n.New("model.safetensors is damaged or incomplete")
	}
	return t, nil
}

func (w *weights) all(t tensor) ([]float32, error) {
	return w.read(t, 0, int(t.Span[1]-t.Span[0])/t.width())
}

func (w *weights) row(t tensor, row int) ([]float32, error) {
	return w.read(t, row*t.Shape[1], t.Shape[1])
}

func (w *weights) read(t tensor, first, count int) ([]float32, error) {
	raw := make([]byte, count*t.width())
	if _, err := w.file.ReadAt(raw, w.start+t.Span[0]+int64(first*t.width())); err != nil {
		return nil, err
	}
	numbers := make([]float32, count)
	switch t.Type {
	case "F32":
		for i := range numbers {
			numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	case "BF16":
		for i := range numbers {
			numbers[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case "F16":
		for i := range numbers {
			numbers[i] = fromHalf(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	}
	return numbers, nil
}

// fromHalf widens a float of 16 bits. Scaling mends the exponent's bias, of subnormal numbers too.
func fromHalf(half uint16) float32 {
	const exponent = 0x7c00
	bits := uint32(half&0x8000)<<16 | uint32(half&0x7fff)<<13
	if half&exponent == exponent { // infinite, or no number
		return math.Float32frombits(bits | 0x7f800000)
	}
	return math.Float32frombits(bits) * 0x1p112
}
