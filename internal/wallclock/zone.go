package wallclock

import (
	"os"
	"strings"
	"sync/atomic"
	"time"
	_ "time/tzdata" // Windows has no zone database

	"github.com/thlib/go-timezone-local/tzlocal"
)

var lastZone atomic.Pointer[time.Location]

// Zone returns the PC's time zone as it is set by now, under its IANA name. If the system
// gives it none, that is [time.Local], which stays as it was when the program started.
func Zone() *time.Location {
	name, err := tzlocal.RuntimeTZ()
	// The library takes a TZ that is no IANA name for UTC. Go may read it as a file, or on Windows ignore it.
	if variable, set := os.LookupEnv("TZ"); err != nil || set && strings.TrimPrefix(variable, ":") != name {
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
