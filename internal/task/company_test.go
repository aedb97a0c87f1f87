package task

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"steward/internal/disktest"
)

// openBare needs no database, since only the processes' files matter here.
func openBare(t *testing.T, home string) *Ledger {
	l, err := Open(nil, home)
	disktest.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func TestALedgerLooksOnlyWhileItHasCompany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		home := t.TempDir()
		l := openBare(t, home)
		disktest.Must(t, l.DozeWith(func(string, func()) (func(), error) { return func() {}, nil }))
		glances := l.Glances(t.Context(), time.Second)
		want := func(want int) {
			t.Helper()
			got := 0
			for end := time.After(100*time.Second + time.Millisecond); end != nil; {
				select {
				case <-glances:
					got++
				case <-end:
					end = nil
				}
			}
			if got != want {
				t.Errorf("it looked %d times, want %d", got, want)
			}
		}
		want(1)
		want(0)

		other := openBare(t, home)
		l.doorOpened()
		want(100)
		disktest.Must(t, other.alive.Unlock()) // it dies, and its file stays
		want(1)
		if _, err := os.Stat(filepath.Join(l.owners, other.owner)); err == nil {
			t.Error("the dead process's file is still there")
		}
	})
}

func TestADozingLedgerHearsAProcessCome(t *testing.T) {
	home := t.TempDir()
	l := openBare(t, home)
	disktest.Must(t, l.Doze())
	door := l.doorway()
	openBare(t, home)
	<-door
}
