package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/store"
	"steward/protocol"
)

var kills = flag.Int("kills", 30, "how often the program is killed")

// A victim is the real program, with a job that moves, replaces, copies and deletes.
type victim struct {
	*testing.T
	*rand.Rand
	root, home    string
	before, after disktest.Files
	// changing are the names that exist only before the job, or only after it.
	changing []string
}

func newVictim(t *testing.T) *victim {
	v := &victim{T: t, Rand: rand.New(rand.NewPCG(1, 2)), before: disktest.Files{}, after: disktest.Files{}}
	var calls []map[string]any
	call := func(name string, arguments map[string]any) {
		calls = append(calls, map[string]any{"name": name, "arguments": arguments})
	}
	var ops []map[string]string
	for i := range 120 {
		name, text := fmt.Sprint("file", i), fmt.Sprint("text ", i)
		v.before[name] = text
		switch i % 20 {
		case 0:
			call("file_write", map[string]any{"path": name, "content": "new"})
			v.after[name] = "new"
			continue
		case 1:
			ops = append(ops, map[string]string{"op": "copy", "from": name, "to": "copies/" + name})
			v.after["copies/"+name] = text
			fallthrough
		case 2:
			ops = append(ops, map[string]string{"op": "delete", "path": name})
		default:
			ops = append(ops, map[string]string{"op": "move", "from": name, "to": "sorted/" + name})
			v.after["sorted/"+name] = text
		}
		v.changing = append(v.changing, name)
	}
	call("fs_batch", map[string]any{"ops": ops})
	script, err := json.Marshal([]map[string]any{{"calls": calls}, {"text": "Done."}})
	must(t, err)
	v.root = disktest.Dir(t, disktest.Files{"job.json": string(script)})
	disktest.Write(t, filepath.Join(v.root, "work"), v.before)
	if v.home = disktest.OtherVolume(t); v.home == "" { // so that the vault copies
		v.home = filepath.Join(v.root, "data")
	}
	return v
}

func (v *victim) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(v.Context(), "steward", args...)
	cmd.Dir = filepath.Join(v.root, "work")
	cmd.Env = slices.Concat(os.Environ(), environment(v, v.root), []string{"STEWARD_HOME=" + v.home})
	return cmd
}

// kill runs a command, and kills it up to a few milliseconds after it has reached a file chosen at random.
func (v *victim) kill(args ...string) {
	path := filepath.Join(v.root, "work", v.changing[v.IntN(len(v.changing))])
	exists := func() bool { _, err := os.Lstat(path); return err == nil }
	existed, cmd, ended := exists(), v.command(args...), make(chan error, 1)
	must(v, cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && exists() == existed {
		runtime.Gosched()
	}
	time.Sleep(time.Duration(v.IntN(2) * v.IntN(int(10*time.Millisecond))))
	_ = cmd.Process.Kill()
	<-ended
}

func (v *victim) files() disktest.Files { return disktest.Read(v, filepath.Join(v.root, "work")) }

// restart returns the task if its changes stand, and "" if none do.
func (v *victim) restart() (task string) {
	output, err := v.command("history", "--json", "--limit", "1").Output()
	must(v, err)
	var history protocol.History
	must(v, json.Unmarshal(output, &history))
	db, err := store.Open(v.home)
	must(v, err)
	defer db.Close()
	var verdict string
	if err := db.QueryRow(`PRAGMA integrity_check`).Scan(&verdict); verdict != "ok" {
		v.Fatalf("the integrity check says %q, %v", verdict, err)
	}
	if got := v.files(); maps.Equal(got, v.after) {
		return history.Entries[0].Task
	} else if diff := cmp.Diff(v.before, got); diff != "" {
		v.Fatalf("the files are neither as before nor as after (-before +got):\n%s", diff)
	}
	return ""
}

// Whether the kill lands in a task, in its undo or in the recovery from either, the next start leaves all or nothing.
func TestKilledAtRandomMoments(t *testing.T) {
	v := newVictim(t)
	job := []string{"run", "--approve", "all", "--script", "../job.json", "Sort them"}
	killed, halfDone, enough := 0, 0, *kills
	if disktest.UnderWine() {
		enough /= 10 // it is twenty times slower
	}
	for task := ""; killed < enough || halfDone == 0; killed++ {
		if task == "" {
			v.kill(job...)
		} else {
			v.kill("undo", task)
		}
		for got := v.files(); !maps.Equal(got, v.before) && !maps.Equal(got, v.after); got = v.files() {
			if halfDone++; v.IntN(2) == 0 {
				break
			}
			v.kill("history") // which recovers
			killed++
		}
		if task = v.restart(); v.IntN(2) == 0 {
			continue
		}
		if task == "" { // so that undo gets its turn
			must(t, v.command(job...).Run())
		} else {
			must(t, v.command("undo", task).Run())
		}
		was := task
		if task = v.restart(); (was == "") == (task == "") {
			t.Fatal("after the recovery, the job or its undo no longer works")
		}
	}
	t.Logf("%d of %d kills left the files half changed", halfDone, killed)
}
