package wallclock

import (
	"testing"
	"time"
)

func TestZone(t *testing.T) {
	now := time.Now()
	if named, local := now.In(Zone()).Format(time.RFC3339), now.Format(time.RFC3339); named != local {
		t.Errorf("it is %s in %v, and %s by the system", named, Zone(), local)
	}
	t.Log(Zone())
	for variable, want := range map[string]string{"Asia/Tokyo": "Asia/Tokyo", ":Europe/Oslo": "Europe/Oslo", "CET-1CEST,M3.5.0": time.Local.String()} {
		if t.Setenv("TZ", variable); Zone().String() != want {
			t.Errorf("TZ=%s gives %v", variable, Zone())
		}
	}
}
