package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/changeset"
	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/pathguard"
	"steward/internal/store"
)

// movable returns a closed data folder in the default place, what it holds, and an empty folder.
func movable(t *testing.T) (home string, data files, to string) {
	base := disktest.Dir(t, nil)
	t.Setenv("STEWARD_HOME", "")
	t.Setenv("XDG_CONFIG_HOME", base)
	t.Setenv("AppData", base)
	t.Cleanup(mend)
	home = filepath.Join(base, "Steward")
	db, err := store.Open(home)
	must(t, err)
	must(t, db.Close())
	disktest.Write(t, home, files{"settings.json": "{}", store.Vault + "/1/a": "precious"})
	return home, dataIn(t, home), disktest.Dir(t, nil)
}

func mend() {
	writeLocation, freeSpace, replicate = config.WriteLocation, pathguard.FreeSpace, changeset.Replicate
}

func dataIn(t *testing.T, home string) files {
	data := disktest.Read(t, home)
	for name := range data {
		if top, _, _ := strings.Cut(name, "/"); !store.IsData(top) {
			delete(data, name)
		}
	}
	return data
}

// wantOneCopy starts as Steward would, and returns where the data is.
func wantOneCopy(t *testing.T, data files, places ...string) string {
	t.Helper()
	mend()
	home, held, err := Locate()
	must(t, err)
	must(t, held.Close())
	for _, place := range places {
		want := files{}
		if place == home {
			want = data
		}
		if diff := cmp.Diff(want, dataIn(t, place)); diff != "" {
			t.Fatalf("in %s, with the data in %s (-want +got):\n%s", place, home, diff)
		}
	}
	return home
}

// Each copy and each write of the location fails in turn, before or after it has its effect, by an error or by a crash.
func TestAMoveThatStopsAnywhereLeavesOneWholeCopy(t *testing.T) {
	for _, how := range []string{"error before", "error after", "crash before", "crash after"} {
		for at, reached := 1, true; reached; at++ {
			home, data, to := movable(t)
			steps := 0
			step := func(do func() error) error {
				if steps++; steps != at {
					return do()
				}
				if strings.HasSuffix(how, "after") {
					must(t, do())
				}
				if strings.HasPrefix(how, "crash") {
					panic(how)
				}
				return errors.New(how)
			}
			writeLocation = func(anchor string, location config.Location) error {
				return step(func() error { return config.WriteLocation(anchor, location) })
			}
			replicate = func(ctx context.Context, from, to string, tally io.Writer) error {
				return step(func() error { return changeset.Replicate(ctx, from, to, tally) })
			}
			func() {
				defer func() {
					if cause := recover(); cause != nil && cause != how {
						panic(cause)
					}
				}()
				_ = Move(t.Context(), home, to, nil)
			}()
			reached = steps >= at
			if now := wantOneCopy(t, data, home, to); !reached && (now != to || at < 6) {
				t.Fatalf("after %d steps with no fault, the data is in %s", steps, now)
			}
		}
	}
}

func TestAMoveWithoutRoomOrThatIsCancelledChangesNothing(t *testing.T) {
	home, data, to := movable(t)
	freeSpace = func(string) (int64, error) { return 10, nil }
	if err := Move(t.Context(), home, to, nil); !strings.Contains(fmt.Sprint(err), "free") || wantOneCopy(t, data, home, to) != home {
		t.Errorf("on a full drive: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	replicate = func(ctx context.Context, from, to string, tally io.Writer) error {
		defer cancel()
		return changeset.Replicate(ctx, from, to, tally)
	}
	if err := Move(ctx, home, to, nil); !errors.Is(err, context.Canceled) || wantOneCopy(t, data, home, to) != home {
		t.Errorf("cancelled: %v", err)
	}
}
