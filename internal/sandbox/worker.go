package sandbox

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// A Worker is a second process of this very program, for work that may not end or may exhaust its memory.
// It reaches nothing but its host: what is written to it is its input, and what is read is its output.
type Worker struct {
	process *Process
	in, out *os.File
	ended   chan struct{}
	release func()
}

// StartWorker runs this program with one argument, on which an init function must take over.
// The caller must call [Worker.Stop].
func StartWorker(flag string, memory int64) (*Worker, error) {
	return StartWorkerWith(flag, memory, nil, nil)
}

// StartWorkerWith is [StartWorker] for one that also reads some files, whose paths are
// as in [Bounds], and has some variables in its environment.
func StartWorkerWith(flag string, memory int64, files, variables []string) (*Worker, error) {
	self, selfErr := withoutLinks(os.Executable())
	folder, folderErr := withoutLinks(os.MkdirTemp("", "steward")) // of no use to it, but bounds need a workspace
	stdin, in, inErr := os.Pipe()
	out, stdout, outErr := os.Pipe()
	defer stdin.Close()
	defer stdout.Close()
	w := &Worker{in: in, out: out, ended: make(chan struct{})}
	w.release = sync.OnceFunc(func() { _, _, _ = in.Close(), out.Close(), os.RemoveAll(folder) })

	cmd := exec.Command(self, flag)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Env = folder, stdin, stdout, append([]string{}, variables...)
	if zone, set := os.LookupEnv("TZ"); set {
		cmd.Env = append(cmd.Env, "TZ="+zone)
	}
	err := cmp.Or(selfErr, folderErr, inErr, outErr)
	if err == nil {
		readable := append([]string{self}, files...)
		w.process, err = Start(cmd, Bounds{Kind: Interpreter, Workspace: folder, Temp: folder, Readable: readable, Memory: memory})
	}
	if err != nil {
		w.release()
		return nil, err
	}
	go func() {
		defer close(w.ended)
		_ = w.process.Wait() // Stop returns it
	}()
	return w, nil
}

func withoutLinks(path string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (w *Worker) Read(p []byte) (int, error)  { return w.out.Read(p) }
func (w *Worker) Write(p []byte) (int, error) { return w.in.Write(p) }

// Pause is for a worker that waits for more work, which then need not be watched as closely.
func (w *Worker) Pause() error { return w.process.Pause() }

// Resume undoes [Worker.Pause]. It fails if the worker has ended meanwhile.
func (w *Worker) Resume() error {
	select {
	case <-w.ended:
		return os.ErrProcessDone
	default:
		return w.process.Resume()
	}
}

// Stop kills the worker, and returns how it ended, as [Process.Wait] does. It may be called at any time, and more than once.
func (w *Worker) Stop() error {
	defer w.release()
	w.process.Kill()
	<-w.ended
	return w.process.Wait()
}
