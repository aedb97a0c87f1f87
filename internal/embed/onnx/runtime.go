// Package onnx writes ONNX models, and runs them through the C API of ONNX Runtime, without cgo.
//
// A fault in the library ends the process, and nothing that was loaded is ever let go.
// So it is for a worker, which holds one model for as long as it lives.
package onnx

import (
	"errors"
	"os"
	"unsafe"

	"github.com/ebitengine/purego"
)

// NoTelemetry must be in the environment that the process starts with. The API's own switch
// comes too late: by then the library has made an identifier for the device, and a first event.
const NoTelemetry = telemetryVariable + "=1"

const telemetryVariable = "ORT_DISABLE_TELEMETRY"

// ErrNoVisualC means that Windows lacks the Visual C++ runtime that the library needs, or has one that is too old.
var ErrNoVisualC = errors.New("the Visual C++ runtime is missing or too old")

// apiVersion is that of ONNX Runtime 1.17. Later versions keep each function in its place.
const apiVersion = 17

// A function is a place in the struct OrtApi of onnxruntime_c_api.h.
type function int

const (
	getErrorMessage                function = 2
	createEnv                      function = 3
	disableTelemetryEvents         function = 6
	createSessionFromArray         function = 8
	run                            function = 9
	createSessionOptions           function = 10
	disableMemPattern              function = 17
	setIntraOpNumThreads           function = 24
	sessionGetInputCount           function = 30
	sessionGetOutputCount          function = 31
	sessionGetInputName            function = 36
	sessionGetOutputName           function = 37
	createTensorWithDataAsOrtValue function = 49
	getTensorMutableData           function = 51
	getTensorElementType           function = 60
	getDimensionsCount             function = 61
	getDimensions                  function = 62
	getTensorTypeAndShape          function = 65
	createCPUMemoryInfo            function = 69
	getAllocatorWithDefaultOptions function = 78
	releaseStatus                  function = 93
	releaseValue                   function = 96
	releaseTensorTypeAndShapeInfo  function = 99
)

// A handle points to something of the library's.
type handle = uintptr

// A Runtime is the loaded library.
type Runtime struct {
	api                    *[releaseTensorTypeAndShapeInfo + 1]uintptr
	env, memory, allocator handle
}

// Load loads the library at an absolute path.
func Load(path string) (*Runtime, error) {
	if os.Getenv(telemetryVariable) != "1" {
		return nil, errors.New("its telemetry is not switched off")
	}
	entry, err := lookUp(path, "OrtGetApiBase")
	if err != nil {
		return nil, err
	}
	base, _, _ := purego.SyscallN(entry)
	api, _, _ := purego.SyscallN(*at[uintptr](base), apiVersion)
	if api == 0 {
		return nil, errors.New("it is older than version 1.17")
	}
	const logFatalOnly, arenaAllocator, defaultMemory = 4, 1, 0
	r := &Runtime{api: at[[releaseTensorTypeAndShapeInfo + 1]uintptr](api)}
	if err := r.call(createEnv, logFatalOnly, uintptr(unsafe.Pointer(cString("steward"))), uintptr(unsafe.Pointer(&r.env))); err != nil {
		return nil, err
	}
	return r, errors.Join(
		r.call(disableTelemetryEvents, r.env), // for the builds that trace through Windows instead
		r.call(createCPUMemoryInfo, arenaAllocator, defaultMemory, uintptr(unsafe.Pointer(&r.memory))),
		r.call(getAllocatorWithDefaultOptions, uintptr(unsafe.Pointer(&r.allocator))),
	)
}

// call calls a function that returns a status. What the arguments point to stays alive and in place meanwhile.
//
//go:uintptrescapes
func (r *Runtime) call(f function, arguments ...uintptr) error {
	status, _, _ := purego.SyscallN(r.api[f], arguments...)
	if status == 0 {
		return nil
	}
	defer r.release(releaseStatus, status)
	text, _, _ := purego.SyscallN(r.api[getErrorMessage], status)
	return errors.New(goString(at[byte](text)))
}

func (r *Runtime) release(f function, h handle) { _, _, _ = purego.SyscallN(r.api[f], h) }

// at is for memory of the library's, which Go's collector neither moves nor frees.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func cString(text string) *byte { return &append([]byte(text), 0)[0] }

func goString(first *byte) string {
	size := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(first), size)) != 0 {
		size++
	}
	return string(unsafe.Slice(first, size))
}
