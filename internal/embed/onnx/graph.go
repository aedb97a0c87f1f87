package onnx

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A Value names what flows along an edge of a graph.
type Value string

// A Graph is a model under construction. Its zero value is empty.
type Graph struct {
	// fields are those of a GraphProto. The weights stay where they are until Model joins them.
	fields [][]byte
	values int
}

// contrib is the domain of the runtime's own fused operators.
const contrib = "com.microsoft"

// The field numbers below are those of onnx.proto, whose names the comments give.

// Input declares an input. A size of 0 is one that differs from run to run.
func Input[T Element](g *Graph, name string, shape ...int) Value {
	var sizes message
	for _, size := range shape {
		var dimension message
		if size > 0 {
			dimension = dimension.number(1, size) // dim_value
		}
		sizes = sizes.bytes(1, dimension) // dim
	}
	g.declare(11, name, message{}.number(1, elementType[T]()).bytes(2, sizes)) // input: elem_type, shape
	return Value(name)
}

// Output gives a value of floats to whoever runs the model.
func (g *Graph) Output(name string, v Value) {
	g.node("Identity", Value(name), []Value{v}, nil)
	g.declare(12, name, message{}.number(1, elementType[float32]())) // output: elem_type
}

func (g *Graph) declare(field int, name string, tensorType message) {
	info := message{}.text(1, name).bytes(2, message{}.bytes(1, tensorType)) // name, type.tensor_type
	g.fields = append(g.fields, message{}.bytes(field, info))
}

// Constant adds weights, which must not change until [Graph.Model] has returned.
func Constant[T Element](g *Graph, data []T, shape ...int) Value {
	name, raw := g.newValue(), bytesOf(data)
	var head message
	for _, size := range shape {
		head = head.number(1, size) // dims
	}
	head = head.number(2, elementType[T]()).text(8, string(name)).opening(9, len(raw)) // data_type, name, raw_data
	g.fields = append(g.fields, message{}.opening(5, len(head)+len(raw)), head, raw)   // initializer
	return name
}

// An Attribute is a setting of an operator.
type Attribute message

// Int returns an attribute that is a whole number.
func Int(name string, value int) Attribute {
	return Attribute(message{}.text(1, name).number(3, value).number(20, 2)) // name, i, type INT
}

// Float returns an attribute that is a float.
func Float(name string, value float32) Attribute {
	return Attribute(message{}.text(1, name).float(2, value).number(20, 1)) // name, f, type FLOAT
}

// Apply adds an operator, such as "MatMul" or "com.microsoft.BiasGelu", and returns its first result.
func (g *Graph) Apply(operator string, inputs []Value, attributes ...Attribute) Value {
	result := g.newValue()
	g.node(operator, result, inputs, attributes)
	return result
}

func (g *Graph) node(operator string, result Value, inputs []Value, attributes []Attribute) {
	var node message
	for _, input := range inputs {
		node = node.text(1, string(input)) // input
	}
	operator, fused := strings.CutPrefix(operator, contrib+".")
	if node = node.text(2, string(result)).text(4, operator); fused { // output, op_type
		node = node.text(7, contrib) // domain
	}
	for _, attribute := range attributes {
		node = node.bytes(5, attribute) // attribute
	}
	g.fields = append(g.fields, message{}.bytes(1, node)) // node
}

func (g *Graph) newValue() Value {
	g.values++
	return Value("v" + strconv.Itoa(g.values))
}

// Model returns the graph as the bytes of an .onnx file.
func (g *Graph) Model() []byte {
	graph := append([][]byte{message{}.text(2, "steward")}, g.fields...) // name
	size := 0
	for _, field := range graph {
		size += len(field)
	}
	standard, fused := message{}.number(2, 17), message{}.text(1, contrib).number(2, 1) // domain, version
	head := message{}.number(1, 8).bytes(8, standard).bytes(8, fused).opening(7, size)  // ir_version, opset_import, graph
	return slices.Concat(append([][]byte{head}, graph...)...)
}

// A message is in the wire format of Protocol Buffers. Each method appends a field.
type message []byte

func (m message) tag(field, wireType int) message {
	return binary.AppendUvarint(m, uint64(field<<3|wireType))
}

func (m message) number(field, value int) message {
	return binary.AppendUvarint(m.tag(field, 0), uint64(value))
}

func (m message) float(field int, value float32) message {
	return binary.LittleEndian.AppendUint32(m.tag(field, 5), math.Float32bits(value))
}

// opening begins a field whose bytes will follow.
func (m message) opening(field, size int) message {
	return binary.AppendUvarint(m.tag(field, 2), uint64(size))
}

func (m message) bytes(field int, value []byte) message {
	return append(m.opening(field, len(value)), value...)
}

func (m message) text(field int, value string) message { return m.bytes(field, []byte(value)) }

// An Element is what a tensor may hold.
type Element interface{ float32 | int64 }

// elementType returns the number that both the file format and the C API have for T.
func elementType[T Element]() int {
	if _, float := any(T(0)).(float32); float {
		return 1
	}
	return 7
}

// bytesOf is little-endian, as are the format and every machine that the runtime is made for.
func bytesOf[T Element](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(T(0))))
}
