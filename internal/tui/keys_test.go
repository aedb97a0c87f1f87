package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/google/go-cmp/cmp"

	"steward/protocol"
)

// typed returns the keys of a text, in which some signs stand for keys that have no character.
func typed(text string) (keys []tea.KeyPressMsg) {
	special := map[rune]tea.KeyPressMsg{
		'⏎': {Code: tea.KeyEnter}, '⇥': {Code: tea.KeyTab}, '⌫': {Code: tea.KeyBackspace}, '⇲': {Code: tea.KeyEnd}, '⇱': {Code: tea.KeyHome},
		'←': {Code: tea.KeyLeft}, '→': {Code: tea.KeyRight}, '↓': {Code: tea.KeyDown}, '␗': {Code: 'w', Mod: tea.ModCtrl},
	}
	for _, r := range text {
		key, ok := special[r]
		if !ok {
			key = tea.KeyPressMsg{Code: r, Text: string(r)}
		}
		keys = append(keys, key)
	}
	return keys
}

func moves(n int) protocol.Card {
	card := protocol.Card{Summary: "Move files.", Undoable: true, TaskFolders: []string{"/w"}, Folder: "/w", Tools: []string{"tool"}}
	for i := range n {
		card.Effects = append(card.Effects, protocol.Effect{Kind: protocol.EffectMove, Path: fmt.Sprint("a", i), To: fmt.Sprint("b", i)})
	}
	return card
}

// answerTo presses keys on a card that has them, for as long as it does.
func answerTo(c *card, keys string) (answer *protocol.Answer) {
	c.focused, c.calm = true, true
	for _, key := range typed(keys) {
		if c.view(look{width: 80}, 12, 0, false); c.focused {
			answer, _ = c.press(key)
		}
	}
	return answer
}

func TestAnswersToACard(t *testing.T) {
	for keys, want := range map[string]*protocol.Answer{
		"y⏎": {Decision: protocol.DecisionApprove}, "Y⏎": {Decision: protocol.DecisionApprove}, "→⏎": {Decision: protocol.DecisionApprove},
		"t⏎": {Decision: protocol.DecisionAllowTask}, "f⏎": {Decision: protocol.DecisionAllowFolder}, "a⏎": {Decision: protocol.DecisionAllowTool},
		"n⏎": {Decision: protocol.DecisionReject}, "←⏎": {Decision: protocol.DecisionReject}, "y⌫n⏎": {Decision: protocol.DecisionReject},
		"c⏎y n⏎": {Decision: protocol.DecisionRequestChanges, Note: "y n"},
		"⇲ y⏎":   {Decision: protocol.DecisionApprove, Skip: []int{1}},
		"⇲  y⏎":  {Decision: protocol.DecisionApprove},

		"⏎": nil, "y": nil, "yes⏎": nil, "any⏎": nil, "a ⏎": nil, "⇥y⏎": nil, "↓↓ ↓ y⏎": nil,
	} {
		if diff := cmp.Diff(want, answerTo(newCard(moves(2)), keys)); diff != "" {
			t.Errorf("%s: %s", keys, diff)
		}
	}
	if answer := answerTo(newCard(protocol.Card{Effects: moves(1).Effects}), "t⏎"); answer != nil {
		t.Errorf("a choice that is not offered gave %+v", answer)
	}
}

func TestAnswersToAQuestion(t *testing.T) {
	question := protocol.Card{Question: &protocol.Question{Text: "Which?", Options: []string{"One", "Two"}}}
	for keys, want := range map[string]*protocol.Answer{
		"2⏎": {Decision: protocol.DecisionAnswer, Note: "Two"}, "n↓⏎": {Decision: protocol.DecisionAnswer, Note: "One"},
		"w⏎Both⏎": {Decision: protocol.DecisionAnswer, Note: "Both"}, "2⌫d⏎": {Decision: protocol.DecisionApprove},
		"⏎": nil, "3⏎": nil,
	} {
		if diff := cmp.Diff(want, answerTo(newCard(question), keys)); diff != "" {
			t.Errorf("%s: %s", keys, diff)
		}
	}
}

// A terminal that does not bracket a paste sends its keys with no timer between them.
func TestABurstThatBeginsWithTabDoesNotReachTheCard(t *testing.T) {
	for _, key := range typed("y→⏎") {
		c := newCard(moves(1))
		c.focused = true
		if _, stray := c.press(key); stray != key.Text || c.focused || c.picked >= 0 {
			t.Errorf("after %s the composer got %q, and the card is %+v", key, stray, c)
		}
	}
}

func TestARoutinesCardHasNoClockUntilTheUserGoesToIt(t *testing.T) {
	c := newChat(t.Context(), nil) // so starting the clock would panic
	c.card = newCard(moves(1))
	c.card.Routine = "Invoices"
	if c.Update(tea.WindowSizeMsg{Width: 80, Height: 40}); !c.cardInSight() || !c.card.expires.IsZero() {
		t.Errorf("the card is %+v", c.card)
	}
}

func TestALongCardSaysWhatIsOutOfSight(t *testing.T) {
	long := moves(5000)
	long.Tools, long.Folder, long.Effects[4000].Warnings = nil, "", []string{"It shrinks."}
	c, l := newCard(long), look{width: 80}
	answerTo(c, "")
	wantText(t, c.view(l, 9, 2, false).lines, `
 Approval needed · +2 waiting`+strings.Repeat(" ", 51)+`
┃› Move files.
┃  This can be undone.
┃  [x] move a0 to b0
┃  [x] move a1 to b1
┃  1 warning not in sight (! finds them) · Lines out of sight: ↑ 0 ↓ 4,999
┃
┃  (y) Approve  (t) For this task  (c) Ask for changes  (n) Reject
┃  A letter or ←→ picks · ↑↓ scrolls · Space unticks · Esc goes back`)
	if answer := answerTo(c, "! y⏎"); !cmp.Equal(answer.Skip, []int{4000}) {
		t.Errorf("the rows %v are left out", answer.Skip)
	}
	if shown := text(c.view(l, 12, 0, false).lines); !strings.Contains(shown, "[ ] move a4000 to b4000\n┃›     ! It shrinks.") {
		t.Error(shown)
	}
	if lines := c.view(l, 4, 0, false).lines; lines != nil {
		t.Errorf("with no room for a row, it drew %q", lines)
	}
}

func TestEditing(t *testing.T) {
	for keys, want := range map[string]string{
		"ab←c": "ac|b", "a👩\u200d💻⌫": "a|", "e\u0301x←←→": "e\u0301|x", "one two ␗": "one |", "a\nbc⇱x⇲": "a\nxbc|", "⌫←→": "|",
	} {
		var e editor
		for _, key := range typed(keys) {
			e.press(key)
		}
		if got := e.before + "|" + e.after; got != want {
			t.Errorf("%q gives %q", keys, got)
		}
	}
}

func TestTheCaretKeepsItsColumnOverWideText(t *testing.T) {
	e, l := editor{before: "一二三四五六\nabc"}, look{width: 9}
	if !e.climb(l, -1) || e.before != "一二三四五" || !e.climb(l, -1) || e.before != "一" || e.climb(l, -1) {
		t.Errorf("the caret is after %q", e.before)
	}
	if lay := e.view(l, 2); lay.x != 2 || lay.y != 0 || !cmp.Equal(lay.rows, []string{"一二三四", "五六"}) {
		t.Errorf("the layout is %+v", lay)
	}
}

func TestADraftIsSentWithItsPastesAndTheFilesThatItStillNames(t *testing.T) {
	c := newComposer()
	for _, name := range []string{"a", "a/b", "gone"} {
		c.insert("看＠x")
		c.menu = menu{files: true, rows: []protocol.SlashRow{{Label: name, Line: "/w/" + name}}}
		c.complete()
	}
	c.set(strings.NewReplacer("看@a ", "", "看@gone ", "").Replace(c.text()))
	c.paste(strings.Repeat("line\r\n", 20))
	if want := "看@a/b [Text 1: 20 lines, 100 B]"; c.text() != want {
		t.Errorf("the draft is %q", c.text())
	}
	if text, files := c.expand(c.take()); text != "看@a/b "+strings.Repeat("line\n", 20) || !cmp.Equal(files, []string{"/w/a/b"}) {
		t.Errorf("it sends %q with %q", text, files)
	}
	if c.set("write to me@example"); mention.MatchString(c.before) {
		t.Error("an address is taken for a mention")
	}
}

// BenchmarkLongCard lays out a card of 5,000 rows, as when it opens or the terminal is resized.
func BenchmarkLongCard(b *testing.B) {
	long := moves(5000)
	for b.Loop() {
		newCard(long).view(look{width: 100}, 40, 0, false)
	}
}
