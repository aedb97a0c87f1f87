package tui

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"steward/protocol"
)

func init() { _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true") }

func text(lines []string) string { return ansi.Strip(strings.Join(lines, "\n")) }

func wantText(t *testing.T, lines []string, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), text(lines)); diff != "" {
		t.Error(diff)
	}
}

const answer = "# Title\n\nSee [the bank](https://example.org/a/b), 2*3*4 and **注意：**请.\n\n" +
	"9. nine\n\n10. ten\n    - [x] done\n\n> quoted `code`\n\n```\nif a {\n\n\tb(\"a line that is too long to fit\")\n```\n\n" +
	"| 名 | n | Note |\n|---|--:|---|\n| 鸡蛋 | 12 | large and brown, from the farm |\n| tea | 1 | a<br>b |\n\nThe end.\n"

func TestMarkdown(t *testing.T) {
	wantText(t, look{width: 32}.markdown(answer), `
Title

See the bank
(https://example.org/a/b), 2*3*4
and 注意：请.

 9. nine

10. ten

    • ☒ done

> quoted code

  if a {

      b("a line that is too lo
  ↳ ng to fit")

名     n  Note
────  ──  ──────────────────────
鸡蛋  12  large and brown, from
          the farm
tea    1  a
          b

The end.`)
}

func TestATableThatCannotFitBecomesRecords(t *testing.T) {
	wantText(t, look{width: 22}.markdown("|Who|What|\n|-|-|\n|somebody else|something else|\n\n|a|b|c|\n|-|-|-|\n|1234567890|1234567890|x|"), `
Who         What
──────────  ──────────
somebody    something
else        else

a: 1234567890
b: 1234567890
c: x`)
}

func TestOnlyNeededJoinersStayUnescaped(t *testing.T) {
	for given, want := range map[string]string{"👩\u200d💻": "👩\u200d💻", "می\u200cروم": "می\u200cروم", "pay\u200dpal\r": `pay\u{200D}pal\u{D}`} {
		if got := legible(given); got != want {
			t.Errorf("%q is shown as %q", given, got)
		}
	}
}

func TestAStreamIsDrawnAsItsWholeTextWouldBe(t *testing.T) {
	l := look{width: 32}
	var s stream
	for _, r := range answer + "\n1. a\n\n2. b\n\nSetext\n===\n\n    indented\n\n    code\n\nx\n\ny" {
		s.source = append(s.source, string(r)...)
		if diff := cmp.Diff(text(l.markdown(string(s.source))), text(s.draw(l))); diff != "" {
			t.Fatalf("after %q:\n%s", s.source, diff)
		}
	}
	if open := string(s.source[s.settled:]); open != "x\n\ny" {
		t.Errorf("%q is still drawn anew", open)
	}
}

// hostile makes text of what steers a terminal, hides, is wide, or is markup.
var hostile = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
		"\x1b[7m", "\x1b]0;x\a", "\u009b", "\r", "\b", "\t", "\xff", "\u202e", "\u200b", "\u2028", "&#27;", "&#x202e;", "&#10;",
		"\n", "\n\n", " ", "word ", "漢字", "👩\u200d💻", "❤\ufe0f", "e\u0301", "┃", strings.Repeat("x", 50),
		"# ", "- ", "> ", "```", "`", "**", "[a](", ")", "<b>", "|a|b|\n|-|-|\n|", "|",
	}), 1, 14).Draw(t, "pieces"), "")
})

// checkLines fails if a line is too wide, or holds anything hidden but the styles that were painted on.
func checkLines(t *rapid.T, l look, lines []string) {
	for _, line := range lines {
		bare := sgr.ReplaceAllString(line, "")
		if l.measure(bare) > l.width || strings.ContainsFunc(bare, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\u200d' }) {
			t.Fatalf("in %d columns: %q", l.width, line)
		}
	}
}

var sgr = regexp.MustCompile(`\x1b\[(?:[1349];?|7;?|38;5;\d+)*m`)

func TestNoForeignTextEscapesItsPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := hostile.Draw(t, "text")
		l := look{width: rapid.IntRange(leastWidth+10, 80).Draw(t, "width"), method: ansi.Method(rapid.IntRange(0, 1).Draw(t, "method"))}
		for _, line := range folded(protocol.TextDelta{Text: s}).linesOf(l, 1) {
			if bare := ansi.Strip(line); bare != "" && !strings.HasPrefix(bare, "  ") || strings.Contains(line, "\x1b[7") {
				t.Fatalf("an answer drew %q", line)
			}
		}
		change := protocol.Card{ID: "c", Summary: s, Quote: s, Warnings: []string{s}, Folder: s, Effects: []protocol.Effect{
			{Kind: protocol.EffectCreate, Path: s, Diff: s}, {Command: &protocol.Command{Text: s, Folder: s}}, {Send: &protocol.Send{URL: s, Payload: s}},
		}}
		question := protocol.Card{Question: &protocol.Question{Text: s, Options: []string{s}, Server: s}}
		l.details = true
		checkLines(t, l, folded(
			protocol.ThinkingDelta{Text: s}, protocol.TextDelta{Text: s}, protocol.ModelReplied{Calls: 1},
			protocol.CallStarted{Call: protocol.Call{ID: "1", Name: s, Arguments: s}}, protocol.CallOutput{Call: "1", Text: s},
			protocol.CardOpened{Card: change}, protocol.CardDecided{Answer: protocol.Answer{Card: "c", Note: s}},
			protocol.PlanUpdated{Steps: []protocol.PlanStep{{Do: s}}}, protocol.SubtaskStarted{Goal: s},
			protocol.TaskFinished{Message: s, Citations: []protocol.Citation{{Path: s, Quote: s}}, Receipt: protocol.Receipt{Summary: s}},
		).view(l, 500))
		for _, c := range []*card{newCard(change), newCard(question)} {
			c.focused, c.calm, c.picked, c.title = true, true, 1, s
			checkLines(t, l, c.view(l, 500, 1, true).lines)
		}
		checkLines(t, l, typing(l, &editor{before: s}, 50).lines)
	})
}

func folded(bodies ...protocol.Body) *transcript {
	t := &transcript{}
	for _, body := range slices.Insert(bodies, 0, protocol.Body(protocol.TaskStarted{Request: "Go"})) {
		t.fold(protocol.Event{Header: protocol.Header{Task: "t1"}, Body: body})
	}
	return t
}

func TestTranscript(t *testing.T) {
	plan := func(first, second protocol.Stage) protocol.Body {
		return protocol.PlanUpdated{Steps: []protocol.PlanStep{{Do: "Look", Stage: first}, {Do: "Tell", Stage: second}}}
	}
	transcript := folded(
		protocol.TextDelta{Text: "Cut sh"}, protocol.ReplyRestarted{}, protocol.ThinkingDelta{Text: "Hmm."}, protocol.ModelReplied{Calls: 1},
		plan(protocol.StageRunning, protocol.StageWaiting), protocol.SubtaskStarted{Subtask: "s", Goal: "Count"},
		protocol.CallStarted{Call: protocol.Call{ID: "1", Name: "terminal_execute", Subtask: "s"}},
		protocol.CardOpened{Card: protocol.Card{ID: "c", Summary: "Run 1 command.", Subtask: "s"}},
		protocol.CardDecided{Answer: protocol.Answer{Card: "c", Decision: protocol.DecisionApprove}, By: protocol.ByTaskGrant},
		protocol.CallOutput{Call: "1", Text: "1\n2\n3\n4\n5\n6\n7\n8\nni"}, protocol.CallOutput{Call: "1", Text: "ne\n"},
		protocol.CallFinished{Call: "1", Outcome: protocol.OutcomeDone, Summary: "Ran it"},
		protocol.SubtaskFinished{Subtask: "s", Stage: protocol.StageDone, Report: "Nine."}, plan(protocol.StageDone, protocol.StageDone),
		protocol.TextDelta{Text: "Unchecked"}, protocol.ModelReplied{},
		protocol.TaskFinished{
			State: protocol.StateCompleted, Reply: "Nine [1].", Citations: []protocol.Citation{{Path: "a.pdf", Page: 2, Quote: "nine"}},
			Receipt: protocol.Receipt{Summary: "No files were changed.", Checks: []protocol.Check{{Result: protocol.Passed}, {Result: protocol.Skipped}}},
		})
	wantText(t, transcript.view(look{width: 60, hideThinking: true}, 23), `
❯ Go

∴ Thought (/thinking shows it)
✓ Subtask 1: Count
✓ Approved by the task grant: Run 1 command.
  ✓ Ran it
    … 3 more lines (Ctrl+O)
    | 4
    | 5
    | 6
    | 7
    | 8
    | nine
✓ Subtask 1: Nine.

✓ Step 1 of 2: Look
✓ Step 2 of 2: Tell

  Nine [1].

  [1] a.pdf, page 2: “nine”

│ Receipt: No files were changed. 1 check passed.`)
}

func TestScrollDrawsOnlyWhatIsInSightAndStaysPut(t *testing.T) {
	var s scroll
	drawn, l := 0, look{width: 40}
	add := func(i int) {
		s.add(func(look) []string {
			drawn++
			return []string{fmt.Sprint(i)}
		})
	}
	for i := range 10_000 {
		add(i)
	}
	wantText(t, s.view(l, 3), "9998\n\n9999")
	s.move(l, 3, -2)
	add(10_000)
	s.insert(0, &entry{draw: told()})
	wantText(t, s.view(l, 3), "9997\n\n9998")
	s.move(l, 3, 100)
	add(10_001)
	if wantText(t, s.view(l, 3), "10000\n\n10001"); drawn > 10 {
		t.Errorf("%d entries were drawn", drawn)
	}
}

// BenchmarkStream is one frame of an answer that has reached 100 kB.
func BenchmarkStream(b *testing.B) {
	l, transcript := look{width: 100}, folded(protocol.TextDelta{Text: strings.Repeat(answer+"\n", 100_000/len(answer))})
	transcript.view(l, 40)
	for b.Loop() {
		transcript.say("More words.\n\n")
		transcript.view(l, 40)
	}
}
