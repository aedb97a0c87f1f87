package changeset

import (
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"time"
)

// errCrash is a panic that stands for the end of the process.
var errCrash = errors.New("crash")

// An injector counts the calls that a journal makes to the disk and to the database, and fails one.
type injector struct {
	at  int
	err error
	// lasting makes every later call fail too, as they do after a crash.
	lasting bool

	calls int
}

func (in *injector) struck() bool { return in.calls > in.at }

func (in *injector) strike() error {
	in.calls++
	switch first := in.calls == in.at+1; {
	case first && errors.Is(in.err, errCrash):
		in.lasting = true // for the deferred calls
		panic(errCrash)
	case first, in.lasting && in.struck():
		return in.err
	}
	return nil
}

// run calls f with a journal like j in which the fault strikes.
func (in *injector) run(j Journal, f func(*Journal) error) (err error) {
	defer func() {
		if cause := recover(); cause == any(errCrash) {
			err = errCrash
		} else if cause != nil {
			panic(cause)
		}
	}()
	record := j.record
	j.record = func(f func(*sql.Tx) error) error { return in.before(func() error { return record(f) }) }
	j.disk = in.wrap(*j.disk)
	return f(&j)
}

func (in *injector) before(f func() error) error {
	if err := in.strike(); err != nil {
		return err
	}
	return f()
}

// wrap goes by reflection, so that a function that is added to the seam cannot be missed.
func (in *injector) wrap(d disk) *disk {
	open, create := d.Open, d.Create
	d.Open = func(path string) (io.ReadCloser, error) {
		file, err := open(path)
		return faultyReader{in, file}, err
	}
	d.Create = func(path string, perm fs.FileMode) (draft, error) {
		file, err := create(path, perm)
		return faultyDraft{in, file}, err
	}
	for _, field := range reflect.ValueOf(&d).Elem().Fields() {
		inner, kind := reflect.ValueOf(field.Interface()), field.Type()
		if kind.Out(kind.NumOut()-1) != reflect.TypeFor[error]() {
			continue
		}
		field.Set(reflect.MakeFunc(kind, func(args []reflect.Value) (results []reflect.Value) {
			err := in.strike()
			if err == nil {
				return inner.Call(args)
			}
			for i := range kind.NumOut() - 1 {
				results = append(results, reflect.Zero(kind.Out(i)))
			}
			return append(results, reflect.ValueOf(&err).Elem())
		}))
	}
	return &d
}

type faultyReader struct {
	in *injector
	io.ReadCloser
}

func (r faultyReader) Read(p []byte) (int, error) {
	if err := r.in.strike(); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(p)
}

type faultyDraft struct {
	in *injector
	draft
}

// Write fails half way.
func (d faultyDraft) Write(p []byte) (int, error) {
	half, err := d.draft.Write(p[:len(p)/2])
	if err == nil {
		err = d.in.strike()
	}
	if err != nil {
		return half, err
	}
	rest, err := d.draft.Write(p[half:])
	return half + rest, err
}

func (d faultyDraft) SetModTime(at time.Time) error {
	return d.in.before(func() error { return d.draft.SetModTime(at) })
}

func (d faultyDraft) Sync() error  { return d.in.before(d.draft.Sync) }
func (d faultyDraft) Close() error { return errors.Join(d.draft.Close(), d.in.strike()) }
