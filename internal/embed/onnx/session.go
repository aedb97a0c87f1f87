package onnx

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"
)

// A Session is a model that is ready to run. It is safe for concurrent use.
type Session struct {
	// Inputs and Outputs are the names that the model declares.
	Inputs, Outputs []string

	runtime *Runtime
	handle  handle
}

// Open prepares the bytes of an .onnx file, which are not needed afterwards.
// A run stays on its caller's thread, and so has that thread's priority.
func (r *Runtime) Open(model []byte) (*Session, error) {
	var options handle
	if err := r.call(createSessionOptions, uintptr(unsafe.Pointer(&options))); err != nil {
		return nil, err
	}
	// A memory pattern would be worked out and kept for every length of text.
	if err := errors.Join(r.call(setIntraOpNumThreads, options, 1), r.call(disableMemPattern, options)); err != nil {
		return nil, err
	}
	s := &Session{runtime: r}
	err := r.call(createSessionFromArray,
		r.env, uintptr(unsafe.Pointer(unsafe.SliceData(model))), uintptr(len(model)), options, uintptr(unsafe.Pointer(&s.handle)))
	if err != nil {
		return nil, err
	}
	if s.Inputs, err = s.names(sessionGetInputCount, sessionGetInputName); err != nil {
		return nil, err
	}
	s.Outputs, err = s.names(sessionGetOutputCount, sessionGetOutputName)
	return s, err
}

func (s *Session) names(getCount, getName function) ([]string, error) {
	var count uintptr
	if err := s.runtime.call(getCount, s.handle, uintptr(unsafe.Pointer(&count))); err != nil {
		return nil, err
	}
	names := make([]string, count)
	for i := range count {
		var name uintptr
		if err := s.runtime.call(getName, s.handle, i, s.runtime.allocator, uintptr(unsafe.Pointer(&name))); err != nil {
			return nil, err
		}
		names[i] = goString(at[byte](name))
	}
	return names, nil
}

// A Tensor is an input of a run.
type Tensor struct {
	data    []byte
	element int
	shape   []int64
}

// NewTensor does not copy its data, which must not be empty.
func NewTensor[T Element](data []T, shape ...int) Tensor {
	t := Tensor{data: bytesOf(data), element: elementType[T]()}
	for _, size := range shape {
		t.shape = append(t.shape, int64(size))
	}
	return t
}

// Run returns one output, which must be of floats. It passes over inputs that the model does not declare.
func (s *Session) Run(inputs map[string]Tensor, output string) (data []float32, shape []int64, err error) {
	r := s.runtime
	var pinned runtime.Pinner // the library holds these addresses from one call to the next
	defer pinned.Unpin()
	names, values := make([]*byte, len(s.Inputs)), make([]handle, len(s.Inputs))
	for i, name := range s.Inputs {
		t, ok := inputs[name]
		if !ok {
			return nil, nil, fmt.Errorf("the model needs the unknown input %q", name)
		}
		names[i] = cString(name)
		pinned.Pin(names[i])
		pinned.Pin(&t.data[0])
		err := r.call(createTensorWithDataAsOrtValue, r.memory, uintptr(unsafe.Pointer(&t.data[0])), uintptr(len(t.data)),
			uintptr(unsafe.Pointer(&t.shape[0])), uintptr(len(t.shape)), uintptr(t.element), uintptr(unsafe.Pointer(&values[i])))
		if err != nil {
			return nil, nil, err
		}
		defer r.release(releaseValue, values[i])
	}
	wanted := cString(output)
	pinned.Pin(wanted)
	var result handle
	err = r.call(run, s.handle, 0,
		uintptr(unsafe.Pointer(unsafe.SliceData(names))), uintptr(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values)),
		uintptr(unsafe.Pointer(&wanted)), 1, uintptr(unsafe.Pointer(&result)))
	if err != nil {
		return nil, nil, err
	}
	defer r.release(releaseValue, result)
	return r.floats(result)
}

// floats copies a tensor out of the library's memory.
func (r *Runtime) floats(value handle) (data []float32, shape []int64, err error) {
	var info, rank, first uintptr
	if err := r.call(getTensorTypeAndShape, value, uintptr(unsafe.Pointer(&info))); err != nil {
		return nil, nil, err
	}
	defer r.release(releaseTensorTypeAndShapeInfo, info)
	var element int32
	err = errors.Join(
		r.call(getTensorElementType, info, uintptr(unsafe.Pointer(&element))),
		r.call(getDimensionsCount, info, uintptr(unsafe.Pointer(&rank))),
		r.call(getTensorMutableData, value, uintptr(unsafe.Pointer(&first))),
	)
	if err != nil {
		return nil, nil, err
	}
	if int(element) != elementType[float32]() {
		return nil, nil, errors.New("the model's output is not of 32-bit floats")
	}
	shape = make([]int64, rank)
	if err := r.call(getDimensions, info, uintptr(unsafe.Pointer(unsafe.SliceData(shape))), rank); err != nil {
		return nil, nil, err
	}
	count := int64(1)
	for _, size := range shape {
		count *= size
	}
	return slices.Clone(unsafe.Slice(at[float32](first), count)), shape, nil
}
