package engine

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/internal/pathguard"
	"steward/protocol"
)

func TestACommandIsKeptFromKeysAndStewardsData(t *testing.T) {
	w := newWorld(t, files{"a.txt": "plain", "sub/.env": "hidden", "home/data/note": "hidden", ".git/config": "kept"})
	granted := disktest.Dir(t, files{"b.txt": "granted", "id_rsa": "hidden"})
	outside := disktest.Dir(t, files{"c.txt": "hidden"})
	t.Setenv("STEWARD_HOME", w.path("home/data"))
	w.options.Folders = append(w.options.Folders, granted)
	r := w.in(protocol.ModeSafe).serve(modeltest.Calls(
		command("mv sub moved; mv home away; mv .git git; echo changed >.git/config; true"),
		command(fmt.Sprintf("cat a.txt %s/b.txt .git/config; cat */.env */data/note %[1]s/id_rsa %s/c.txt; true", granted, outside)),
	), say("Done.")).ask()
	equal(t, []protocol.Outcome{protocol.OutcomeDone, protocol.OutcomeDone}, r.outcomes())
	contains(t, w.told(), "plaingrantedkept", "moved/.env: Permission denied", "id_rsa: Permission denied")
	equal(t, false, strings.Contains(w.told(), "hidden"))
}

func TestTooManyKeyFilesMakeACommandUnconfined(t *testing.T) {
	fill := command(fmt.Sprintf("touch {0..%d}.key", pathguard.MaxProtected))
	w := newWorld(t, nil).in(protocol.ModeAuto).serve(modeltest.Calls(fill, command("cat *.key")), modeltest.Calls(command("ls")))
	r := w.ask(answer(protocol.DecisionReject))
	contains(t, w.told(), "grown too large")
	card := r.cards[len(r.cards)-1]
	held := card.Effects[0].Command.Confinement
	equal(t, []bool{true, false}, []bool{card.NeedsPerson, held.Full()})
	contains(t, strings.Join(held.Gaps, " "), "more than 500 to protect")
}

// BenchmarkConfinedCommand times whole tasks, from submission to receipt. What a second `true` adds to one is the cost
// of a confined command: the reply, the rules, the bounds, the card, undo's snapshot and the sandbox. Figures are medians.
func BenchmarkConfinedCommand(b *testing.B) {
	if !confined(b) {
		b.Fatal("commands are not confined here")
	}
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprintf("%d files", size), func(b *testing.B) {
			content := files{".env": "KEY=1", ".git/config": "", ".git/hooks/sample": ""}
			for i := len(content); i < size; i++ {
				content[fmt.Sprintf("src/%d/%d.txt", i/20, i)] = strings.Repeat("text ", 400)
			}
			work := disktest.Dir(b, content)
			time.Sleep(3 * time.Second) // files as new as these are always looked at again
			one, two := scriptedTask(b, work, command("true")), scriptedTask(b, work, command("true"), command("true "))
			first, _ := one()
			two()
			var held, bare []time.Duration
			for b.Loop() {
				longer, _ := two()
				shorter, _ := one()
				held = append(held, longer-shorter)
				start := time.Now()
				must(b, exec.Command("bash", "--noprofile", "--norc", "-c", "true").Run())
				bare = append(bare, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(first.Seconds()*1000, "ms-first")
			b.ReportMetric(medianMillis(bare), "ms-bare")
			b.ReportMetric(medianMillis(held), "ms-confined")
			b.ReportMetric(medianMillis(held)-medianMillis(bare), "ms-more")
		})
	}
}
