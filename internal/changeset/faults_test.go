package changeset

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/pathguard"
	"steward/internal/store"
)

var exhaustive = flag.Bool("exhaustive", false, "try every kind of fault at each call of each recovery, and not one kind in turn")

// A fault is what strikes at one call, and what then happens before the restart.
type fault struct {
	name     string
	err      error
	lasting  bool
	powerCut func(s *simulation, random *rand.Rand)
}

func never(int) bool { return false }

var faults = []fault{
	{name: "crash", err: errCrash},
	{name: "power cut that loses all unsynced writes", err: errCrash, powerCut: func(s *simulation, _ *rand.Rand) {
		s.cutPower(never, never)
	}},
	{name: "power cut that loses some", err: errCrash, powerCut: func(s *simulation, random *rand.Rand) {
		perhaps := func(int) bool { return random.IntN(2) == 0 }
		s.cutPower(perhaps, perhaps)
	}},
	{name: "disk full", err: syscall.ENOSPC},
	{name: "permission", err: fs.ErrPermission},
	{name: "sharing violation", err: pathguard.ErrInUse},
	{name: "failing disk", err: syscall.EIO, lasting: true},
}

var (
	faultTree = files{
		"work/a": "A's text", "work/b": "B's text", "work/old/x": "X's text", "work/old/deep/": "", "work/old/link": "-> x",
		"drive/c": "C's text", "data/": "", "drive/data/": "",
	}
	faultSets = []struct{ name, home, commands string }{
		{"swap", "data", "move work/a work/tmp; move work/b work/a; move work/tmp work/b"},
		{"new folder", "data", "move work/a work/new/a; write work/new/made fresh"},
		{"replace", "data", "write work/a newer"},
		{"copy and delete", "data", "copy work/a drive/copy; delete work/a; delete work/old"},
		{"stream and delete its source", "data", "stream work/new/twice work/a; delete work/a"},
		{"edit inside a moved folder", "data", "move work/old work/kept; write work/kept/x edited"},
		{"file to another drive", "data", "move work/a drive/a"},
		{"folder to another drive", "data", "move work/old drive/old"},
		{"vault on another drive", "drive/data", "write work/a newer"},
	}
)

// A moment is the state of the disk and of the journal's tables.
type moment struct {
	disk *simulation
	id   int
}

// A lab runs a journal on a simulated disk and a real database.
type lab struct {
	bench
	simulation *simulation
	moments    int
}

func newLab(t *testing.T, home string, content files) *lab {
	l := &lab{bench: newBench(t, nil)}
	l.root, l.vault, l.record = simulatedRoot, filepath.Join(simulatedRoot, home, "vault"), l.db.Write
	l.use(simulate(content))
	return l
}

func (l *lab) use(s *simulation) { l.simulation, l.disk = s, s.disk() }

func (l *lab) eachTable(statement string, id int) {
	must(l, l.db.Write(func(tx *sql.Tx) (err error) {
		for _, table := range []string{"change_sets", "unfinished_sets", "vault"} {
			_, failure := tx.Exec(strings.NewReplacer("$table", table, "$saved", "saved_"+table, "$id", fmt.Sprint(id)).Replace(statement))
			err = errors.Join(err, failure)
		}
		return err
	}))
}

func (l *lab) save() moment {
	l.moments++
	l.eachTable(`CREATE TABLE $saved$id AS SELECT * FROM $table`, l.moments)
	return moment{l.simulation.clone(), l.moments}
}

func (l *lab) restore(m moment) {
	l.eachTable(`DELETE FROM $table; INSERT INTO $table SELECT * FROM $saved$id`, m.id)
	l.use(m.disk.clone())
}

func (l *lab) forget(m moment) { l.eachTable(`DROP TABLE $saved$id`, m.id) }

var setID = regexp.MustCompile(`[a-z2-7]{16}-`)

// state is all that must be as before or as after: the user's files, the vault's, and what the journal says of them.
func (l *lab) state() files {
	state := files{}
	for name, description := range l.simulation.snapshot() {
		if isShelf := strings.HasSuffix(name, "/vault") || strings.HasSuffix(name, "/vault/task"); !isShelf {
			state[setID.ReplaceAllString(name, "")] = description
		}
	}
	rows, err := store.All(l.db, store.One[string], `SELECT 'the vault lists ' || slot || doomed FROM vault
		UNION ALL SELECT 'the journal holds ' || purpose FROM change_sets UNION ALL SELECT 'unfinished' FROM unfinished_sets`)
	must(l, err)
	for _, row := range rows {
		state[setID.ReplaceAllString(row, "")] += "+"
	}
	return state
}

// A trial is something that a journal does, with the only two states in which it may end.
type trial struct {
	*lab
	name          string
	do            func(*Journal) error
	before, after files
}

// inject runs do from start with a fault at one call. It reports whether there was such a call.
func (t trial) inject(start moment, do func(*Journal) error, f fault, at int) (struck bool, err error) {
	t.restore(start)
	in := &injector{at: at, err: f.err, lasting: f.lasting}
	err = in.run(*t.Journal, do)
	if f.powerCut != nil {
		f.powerCut(t.simulation, rand.New(rand.NewPCG(uint64(start.id), uint64(at))))
	}
	return in.struck(), err
}

// restart recovers, and wants one of the states: at once, and still after a power cut.
func (t trial) restart(when string, allowed ...files) {
	notes, err := t.Recover(context.Background())
	must(t, err)
	for _, sentences := range notes {
		if len(sentences) != 1 || !strings.Contains(sentences[0], "has been taken back") {
			t.Fatalf("%s, %s: recovery says %q", t.name, when, sentences)
		}
	}
	t.simulation.cutPower(never, never)
	state := t.state()
	if !slices.ContainsFunc(allowed, func(want files) bool { return maps.Equal(want, state) }) {
		t.Fatalf("%s, %s (-want +got):\n%s", t.name, when, cmp.Diff(allowed[0], state))
	}
}

func (l *lab) checkIntegrity() {
	verdict, err := store.All(l.db, store.One[string], `PRAGMA integrity_check`)
	if err != nil || verdict[0] != "ok" {
		l.Fatalf("the integrity check says %q, %v", verdict, err)
	}
}

// everyCall tries each fault at each call, and returns how many that were.
func (t trial) everyCall(start moment) (tried int64) {
	for _, f := range faults {
		for at := 0; ; at++ {
			struck, err := t.inject(start, t.do, f, at)
			if !struck {
				break
			}
			tried++
			when := fmt.Sprintf("%s at call %d (%v)", f.name, at, err)
			switch {
			case err == nil:
				t.restart(when, t.after)
			case errors.Is(err, errCrash) || t.name == "purge":
				t.restart(when, t.before, t.after)
			case !errors.Is(err, f.err):
				t.Fatalf("%s, %s: the error hides its cause", t.name, when)
			case !f.lasting && !maps.Equal(t.before, t.state()):
				t.Fatalf("%s, %s: before any restart (-want +got):\n%s", t.name, when, cmp.Diff(t.before, t.state()))
			default:
				t.restart(when, t.before)
			}
		}
		t.checkIntegrity()
	}
	return tried
}

// everyRecovery takes each state that a crash can leave, and tries a fault at each call of its recovery.
func (t trial) everyRecovery(start moment) (tried int64) {
	recovery := func(j *Journal) error {
		_, err := j.Recover(context.Background())
		return err
	}
	seen := map[string]bool{}
	for crash := 0; ; crash++ {
		if struck, _ := t.inject(start, t.do, faults[0], crash); !struck {
			return tried
		}
		waves, err := store.All(t.db, store.One[int], `SELECT wave FROM unfinished_sets`)
		must(t, err)
		key := fmt.Sprint(t.state(), waves, len(t.simulation.unsynced))
		if seen[key] || len(waves) == 0 {
			continue
		}
		seen[key] = true
		crashed := t.save()
		for at, struck := 0, true; struck; at++ {
			kinds := faults
			if !*exhaustive {
				kinds = faults[(crash+at)%len(faults):][:1]
			}
			for _, f := range kinds {
				if struck, _ = t.inject(crashed, recovery, f, at); struck {
					tried++
				}
				t.restart(fmt.Sprintf("crash at call %d, and %s at call %d of the recovery", crash, f.name, at), t.before)
			}
		}
		t.checkIntegrity()
		t.forget(crashed)
	}
}

func TestFaultAtEveryCall(t *testing.T) {
	if disktest.UnderWine() {
		t.Skip("the simulated disk is the same everywhere, and Wine's database is slow")
	}
	var direct, inRecovery atomic.Int64
	t.Cleanup(func() {
		t.Logf("tried %d faults in change sets, and %d in their recovery", direct.Load(), inRecovery.Load())
	})
	for _, set := range faultSets {
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			l, ctx := newLab(t, set.home, faultTree), t.Context()
			changes := l.changes(strings.Split(set.commands, ";")...)
			onVault := func(f func(j *Journal, ids []string) error) func(*Journal) error {
				return func(j *Journal) error {
					items, err := j.Items()
					var ids []string
					for _, item := range items {
						ids = append(ids, item.ID)
					}
					return errors.Join(err, f(j, ids))
				}
			}
			for _, trial := range []trial{
				{name: "apply", do: func(j *Journal) error { return j.Apply(ctx, "task", "", changes) }},
				{name: "purge", do: onVault(func(j *Journal, ids []string) error { return j.Purge(ctx, ids) })},
				{name: "restore", do: onVault(func(j *Journal, ids []string) error { return second(j.Restore(ctx, ids)) })},
				{name: "undo", do: func(j *Journal) error { return second(j.Undo(ctx, "task", AllOrNone)) }},
				{name: "redo", do: func(j *Journal) error { return second(j.Redo(ctx, "task", AllOrNone)) }},
			} {
				start := l.save()
				trial.lab, trial.before = l, l.state()
				must(t, trial.do(l.Journal))
				trial.after = l.state()
				next := l.save()
				direct.Add(trial.everyCall(start))
				if trial.name == "apply" || trial.name == "undo" {
					inRecovery.Add(trial.everyRecovery(start))
				}
				if trial.name == "purge" || trial.name == "restore" {
					next = start
				}
				l.restore(next)
			}
		})
	}
}

// The simulation is held against the real disk where that can show the same.
func TestCrashAtEveryCallOnTheRealDisk(t *testing.T) {
	home, commands := disktest.OtherVolume(t), []string{"move name NAME", "write a new"}
	if home == "" || disktest.UnderWine() { // where copying takes too long
		home = disktest.Dir(t, nil)
	}
	before := files{"name": "N", "a": "A"}
	b := benchAt(t, home, before)
	b.record = b.db.Write
	for at := 0; ; at++ {
		in, changes := &injector{at: at, err: errCrash}, b.changes(commands...)
		_ = in.run(*b.Journal, func(j *Journal) error { return j.Apply(t.Context(), "task", "", changes) })
		must(t, second(b.Recover(t.Context())))
		if sets, _ := b.Sets("task"); len(sets) > 0 || !in.struck() {
			break
		}
		b.want(before)
	}
	b.want(files{"NAME": "N", "a": "new"})
}
