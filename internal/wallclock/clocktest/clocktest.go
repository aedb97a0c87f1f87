// Package clocktest has a wall clock for tests in a synctest bubble, whose own can neither jump nor sleep.
package clocktest

import (
	"sync/atomic"
	"testing/synctest"
	"time"

	"steward/internal/wallclock"
)

// A Clock runs as the bubble's does, and can be set without any timer knowing. The zero value is ready.
type Clock struct{ ahead atomic.Int64 }

// Now is a [wallclock.Clock].
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Set sets the clock, as a user does or as waking from sleep does.
func (c *Clock) Set(to time.Time) { c.ahead.Store(int64(time.Until(to))) }

// Jump sets the clock, and returns once those who wait for it have noticed and are idle again.
func (c *Clock) Jump(to time.Time) {
	c.Set(to)
	time.Sleep(wallclock.Glance)
	synctest.Wait()
}
