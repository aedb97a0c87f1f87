package local

import (
	"cmp"
	"context"
	"sync"
	"time"

	"steward/internal/i18n"
)

const (
	idleLimit = 15 * time.Minute
	// deathNotice is how long after a failed request the server's exit may become known.
	deathNotice = 250 * time.Millisecond
)

var errStopped = i18n.New("The local model was stopped.")

// A Runner starts llama-server when a model is needed, and stops it when the model has been idle for long,
// or another is needed. The zero value is ready, and it is safe for concurrent use.
type Runner struct {
	idleLimit time.Duration // for tests

	mu      sync.Mutex
	servers map[Model]*server
}

type server struct {
	*process
	users int
	// retired is true when the last user is to stop it.
	retired bool
	idle    *time.Timer
}

// Use calls f once a model is being served.
// The context of f ends if the server dies. It is then started again, and f called again, once.
func (r *Runner) Use(ctx context.Context, m Model, f func(context.Context, Endpoint) error) error {
	died, err := r.use(ctx, m, f)
	if died {
		_, err = r.use(ctx, m, f)
	}
	return err
}

func (r *Runner) use(ctx context.Context, m Model, f func(context.Context, Endpoint) error) (died bool, err error) {
	s, err := r.acquire(m)
	if err != nil {
		return false, err
	}
	defer r.release(s)
	select {
	case <-s.loaded:
	case <-s.ended:
		return false, s.err
	case <-ctx.Done():
		return false, ctx.Err()
	}
	alive, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-s.ended:
			cancel()
		case <-alive.Done():
		}
	}()
	if err = f(alive, s.Endpoint); err == nil {
		return false, nil
	}
	select {
	case <-s.ended:
		return ctx.Err() == nil, cmp.Or(ctx.Err(), s.err)
	case <-ctx.Done():
	case <-time.After(deathNotice):
	}
	return false, err
}

func (r *Runner) acquire(m Model) (*server, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.servers[m]
	if s == nil || s.hasEnded() {
		r.retire(func(Model) bool { return true }) // two models seldom fit in memory
		p, err := start(m)
		if err != nil {
			return nil, err
		}
		if r.servers == nil {
			r.servers = map[Model]*server{}
		}
		s = &server{process: p}
		r.servers[m] = s
	}
	if s.idle != nil {
		s.idle.Stop()
	}
	s.users++
	return s, nil
}

func (r *Runner) release(s *server) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.users--; s.users > 0 {
		return
	}
	if s.retired {
		s.end()
		return
	}
	s.idle = time.AfterFunc(cmp.Or(r.idleLimit, idleLimit), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if s.users == 0 {
			s.end()
		}
	})
}

// StopAllBut stops the servers of all models but the one in file: at once or, if one is in use, after that.
func (r *Runner) StopAllBut(file string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.retire(func(m Model) bool { return m.File != file })
}

func (r *Runner) retire(unwanted func(Model) bool) {
	for m, s := range r.servers {
		if s.retired = s.retired || unwanted(m); s.retired && s.users == 0 {
			s.end()
			delete(r.servers, m)
		}
	}
}

func (s *server) end() {
	s.stop(errStopped)
	<-s.ended
}
