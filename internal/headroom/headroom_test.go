package headroom

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
)

func setting() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestOnlyTheFirstCollectionIsPutOff(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set, and is left as it is")
	}
	var memory runtime.MemStats
	now := setting()
	if runtime.ReadMemStats(&memory); memory.NumGC == 0 && now != percent {
		t.Errorf("before any collection, the setting is %d", now)
	}
	for range 1000 { // the cleanup runs on a goroutine of its own
		if runtime.GC(); setting() == 100 {
			return
		}
	}
	t.Errorf("the setting stays at %d", setting())
}
