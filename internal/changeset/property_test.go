package changeset

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"steward/internal/disktest"
)

// expect does to a map what a command should do to the disk. Every folder is a key that ends in a slash.
func expect(disk files, command string) {
	word := append(strings.Fields(command), "")
	put := func(name, content string) {
		disk[name] = content
		for folder := path.Dir(strings.TrimSuffix(name, "/")); folder != "."; folder = path.Dir(folder) {
			disk[folder+"/"] = ""
		}
	}
	switch word[0] {
	case "mkdir":
		put(word[1]+"/", "")
	case "write":
		put(word[1], word[2])
	default:
		for name, content := range maps.Clone(disk) {
			if name != word[1] && !strings.HasPrefix(name, word[1]+"/") {
				continue
			}
			if word[0] != "copy" {
				delete(disk, name)
			}
			if word[0] != "delete" {
				put(word[2]+name[len(word[1]):], content)
			}
		}
	}
}

func TestRandomSets(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			name := func() string {
				return []string{"a", "b", "c", "a/a", "a/b", "b/a", "c/c", "a/b/c"}[random.IntN(8)]
			}
			start := files{"a/a": "1", "a/b/c": "22", "c": "333"}
			b, want := newBench(t, start), files{}
			for name, content := range start {
				expect(want, "write "+name+" "+content)
			}
			var commands []string
			for len(commands) < 12 {
				command := []string{
					"mkdir " + name(), "delete " + name(), fmt.Sprint("write ", name(), " ", random.IntN(99)),
					"move " + name() + " " + name(), "move " + name() + " " + name(), "copy " + name() + " " + name(),
				}[random.IntN(6)]
				if _, err := b.plan(append(commands, command)...); err == nil {
					commands = append(commands, command)
					expect(want, command)
				}
			}
			for name := range maps.Clone(want) {
				delete(want, path.Dir(strings.TrimSuffix(name, "/"))+"/")
			}
			t.Log(commands)

			b.crash(random.IntN(16), commands...)
			b.recover()
			b.want(start)

			before, split := disktest.Snapshot(t, b.root), random.IntN(len(commands))
			b.apply("task", commands[:split]...)
			b.apply("task", commands[split:]...)
			b.want(want)
			_, err := b.Undo(t.Context(), "task", AllOrNone)
			must(t, err)
			b.wantSnapshot(before)
			_, err = b.Redo(t.Context(), "task", AllOrNone)
			must(t, err)
			b.want(want)
		})
	}
}

func BenchmarkMoveAndUndo500(b *testing.B) {
	content, commands := files{}, []string{}
	for i := range 500 {
		content[fmt.Sprint(i)] = "content"
		commands = append(commands, fmt.Sprintf("move %d folder%d/%[1]d", i, i%10))
	}
	bench := newBench(b, content)
	for task := 0; b.Loop(); task++ {
		bench.apply(fmt.Sprint(task), commands...)
		_, err := bench.Undo(b.Context(), fmt.Sprint(task), AllOrNone)
		must(b, err)
	}
}
