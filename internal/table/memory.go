package table

import (
	"context"
	"time"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"

	"steward/internal/i18n"
)

// SQLite counts its memory only if it is told to before its first use.
func init() {
	tls, on := libc.NewTLS(), libc.NewVaList(int32(1))
	defer tls.Close()
	defer libc.Xfree(tls, on)
	sqlite3.Xsqlite3_config(tls, sqlite3.SQLITE_CONFIG_MEMSTATUS, on)
}

// turn lets one query run at a time, so that the memory that SQLite takes on is that query's.
var turn = make(chan struct{}, 1)

// watchMemory stops a query that takes more than limit bytes, until end is called.
//
// SQLite's own heap limit would also fail the writes of Steward's database, which shares it. So that is
// set far above, and catches only what one stretch of a query without a loop can take between two looks.
func watchMemory(limit int64, stop context.CancelCauseFunc) (end func()) {
	tls := libc.NewTLS()
	ceiling := sqlite3.Xsqlite3_memory_used(tls) + limit
	sqlite3.Xsqlite3_hard_heap_limit64(tls, ceiling+maxMemory/2)
	ended := make(chan struct{})
	go func() {
		for tick := time.Tick(5 * time.Millisecond); ; {
			select {
			case ended <- struct{}{}:
				return
			case <-tick:
				if sqlite3.Xsqlite3_memory_used(tls) > ceiling {
					stop(tooMuchMemory(limit))
				}
			}
		}
	}()
	return func() {
		<-ended
		sqlite3.Xsqlite3_hard_heap_limit64(tls, 0)
		tls.Close()
	}
}

func tooMuchMemory(limit int64) error {
	return i18n.Errorf("the query needs more than %d MB of memory; check its joins and recursion, or select less", limit/1_000_000)
}
