package wallclock

import (
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/thlib/go-timezone-local/tzlocal"
)

var lastZone atomic.Pointer[time.Location]

// Zone returns the PC's time zone as it is set by now, under its IANA name. If the system
// gives it none, that is [time.Local], which stays as it was when the program started.
func Zone() *time.Location {
	name, err := tzlocal.RuntimeTZ()
	if err != nil || strings.HasPrefix(strings.TrimPrefix(os.Getenv("TZ"), ":"), "/") { // a file, which the library takes for UTC
		return time.Local
	}
	if zone := lastZone.Load(); zone != nil && zone.String() == name {
		return zone
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return time.Local
	}
	lastZone.Store(zone)
	return zone
}
