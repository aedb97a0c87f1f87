// Package wallclock waits for a time of day, and knows the PC's time zone.
//
// A timer measures a duration: it may stand still while the PC sleeps, and takes no
// notice when the clock is set. So a wait for a time must look at the clock again.
package wallclock

import (
	"context"
	"time"
)

// Glance is how long a wait may take to notice that the PC has slept or that its clock was set.
const Glance = 5 * time.Second

// A Clock tells the time. The nil Clock is the system's.
type Clock func() time.Time

// Now returns the time without its monotonic reading, by which it would otherwise be compared.
func (c Clock) Now() time.Time {
	if c == nil {
		return time.Now().Round(0)
	}
	return c().Round(0)
}

// SleepUntil returns when the clock has reached at or has been set back, when wake
// receives, or when ctx ends. For the zero time, it waits for the last two alone.
func (c Clock) SleepUntil(ctx context.Context, at time.Time, wake <-chan struct{}) {
	for now := c.Now(); at.IsZero() || now.Before(at); {
		var glance <-chan time.Time
		if !at.IsZero() {
			glance = time.After(min(at.Sub(now), Glance))
		}
		select {
		case <-ctx.Done():
			return
		case <-wake:
			return
		case <-glance:
		}
		before := now
		if now = c.Now(); now.Before(before) {
			return
		}
	}
}

// Sleep waits for a duration, and not for a time of day. It returns ctx's error, at once if ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
