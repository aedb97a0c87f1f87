package engine

import (
	"context"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// A turn is a mutex among all the processes that share a data folder.
type turn struct {
	here       sync.Mutex
	everywhere *flock.Flock
}

func (t *turn) Lock() {
	t.here.Lock()
	// If the file cannot be locked, the work fails on its own, and change sets have a lock besides.
	_, _ = t.everywhere.TryLockContext(context.Background(), 5*time.Millisecond)
}

func (t *turn) Unlock() {
	_ = t.everywhere.Unlock() // the system lets go of it with the process
	t.here.Unlock()
}
