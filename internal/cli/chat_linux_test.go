package cli

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
)

const (
	idle  = "Ask Steward"
	armed = "Press Tab to answer."
)

// A chatting is steward chat on a screen, with its workspace and its model.
type chatting struct {
	*screen
	root   string
	server *modeltest.Server
}

func prepareChat(t *testing.T, turns []modeltest.Turn, args ...string) chatting {
	t.Parallel()
	c := chatting{root: disktest.Dir(t, disktest.Files{"work/list.txt": "milk\neggs\n"}), server: modeltest.Start(t, turns...)}
	c.screen = openScreen(t, command(t, c.root, c.server, append([]string{"chat"}, args...)...), 80, 40)
	return c
}

func startChat(t *testing.T, turns ...modeltest.Turn) chatting {
	c := prepareChat(t, turns)
	c.start().shows(idle)
	return c
}

func (c chatting) wantFiles(want disktest.Files) {
	c.t.Helper()
	if diff := cmp.Diff(want, disktest.Read(c.t, filepath.Join(c.root, "work"))); diff != "" {
		c.t.Error(diff)
	}
}

// wantTold checks the end of the model's latest request.
func (c chatting) wantTold(text string) {
	c.t.Helper()
	requests := c.server.Requests()
	messages := requests[len(requests)-1].Messages
	if got := messages[len(messages)-1].Content; !strings.Contains(got, text) {
		c.t.Errorf("the model was told %q, without %q", got, text)
	}
}

func (c chatting) goToCard() {
	c.t.Helper()
	c.shows(armed)
	c.press(tab)
	c.shows("picks")
}

func use(name string, arguments map[string]any) modeltest.Call {
	return modeltest.Call{Name: name, Arguments: arguments}
}

var oatMilk = use("file_edit", map[string]any{"path": "list.txt", "old": "milk", "new": "oat milk"})

func TestChatApprovesADiffAndUndoesIt(t *testing.T) {
	c := startChat(t, modeltest.Calls(oatMilk, use("file_write", map[string]any{"path": "new.txt", "content": "x"})), modeltest.Say("Swapped."))
	c.press("Swap it in @lis")
	c.shows("› list.txt")
	c.press(tab, enter)
	c.shows("Attached: list.txt", "Approval needed", "[x] change list.txt", "-milk", "+oat milk", "This can be undone.")
	if added, removed := c.styleOf("+oat milk"), c.styleOf("-milk"); !strings.Contains(added, "38;5;114") || !strings.Contains(removed, "38;5;210") {
		t.Errorf("the diff has the styles %q and %q", added, removed)
	}
	c.goToCard()
	c.press(end, " ", "y")
	c.shows("[ ] create new.txt", "Approve 1 of 2", "Enter confirms")
	c.wantFiles(disktest.Files{"list.txt": "milk\neggs\n"})
	c.press(enter)
	c.shows("Swapped.", "Receipt: Changed 1 file.", "Checks passed", "To take it back: /undo", "% of context")
	c.wantFiles(disktest.Files{"list.txt": "oat milk\neggs\n"})

	c.press("/und", enter)
	c.shows("Undone:", "This was undone.")
	c.wantFiles(disktest.Files{"list.txt": "milk\neggs\n"})
	c.press("/redo", enter)
	c.shows("Redone:")
	c.wantFiles(disktest.Files{"list.txt": "oat milk\neggs\n"})
	c.press(ctrlD)
	c.exits(exitCompleted)
}

func TestChatTakesNoTypingOrPasteForAnApproval(t *testing.T) {
	c := startChat(t, modeltest.Calls(oatMilk))
	c.press("Swap it", enter, "y", enter)
	c.shows(armed, "Queued: y")
	c.press(enter, "yes", tab, "y", enter)
	c.shows("Queued: yesy")
	c.goToCard()
	c.press(enter)
	c.shows("Pick an answer first.")
	c.press("\x1b[200~y\r\x1b[201~")
	c.shows("❯ y")
	c.goToCard()
	c.press("nay", enter) // each of its letters could be a key of a card
	c.shows("Queued: y nay")

	c.goToCard()
	c.press("n", enter)
	c.shows("Rejected: Change 1 file.", "Receipt: No files were changed.", "❯ y\n", "  yesy\n")
	c.wantFiles(disktest.Files{"list.txt": "milk\neggs\n"})
	if requests := len(c.server.Requests()); requests != 1 {
		t.Errorf("the queue went on after a rejection: %d requests", requests)
	}
}

func TestChatAsksForChangesAnswersAndSendsTheQueue(t *testing.T) {
	c := prepareChat(t, []modeltest.Turn{
		modeltest.Calls(oatMilk),
		modeltest.Calls(use("clarify_question", map[string]any{"question": "Which milk?", "options": []string{"Soy", "Almond"}})),
		modeltest.Say("Noted."), modeltest.Say("You are welcome."),
	}, "/undo", "is", "no", "command", "here")
	c.start().shows("Approval needed")
	c.wantTold("/undo is no command here")
	c.press("Thanks", enter)
	c.shows("Queued: Thanks")
	c.goToCard()
	c.press("c", enter, "not oat", enter)
	c.shows("Sent back", "The model asks: “Which milk?”", "2. Almond", "Queued: Thanks")
	c.wantTold("not oat")
	c.goToCard()
	c.press("2", enter)
	c.shows("Answered", "Noted.", "You are welcome.")
	if messages := c.server.Requests()[2].Messages; !strings.Contains(messages[len(messages)-1].Content, "Almond") {
		t.Errorf("the model was told %v", messages[len(messages)-1])
	}
	c.wantTold("Thanks")
}

func TestChatStreamsResizesAndStops(t *testing.T) {
	c := startChat(t, modeltest.Hang("# Plan\n\n- first **do** this, and then go on to the next thing\n- 一二三四五六七八九十一二三四五六七八九十"))
	c.press("Go", "\x1b[200~ on\rand on\x1b[201~", enter)
	c.shows("  Plan\n", "• first do this, and then go on to the next thing", "八九十一二三四五六七八九十", "Esc stops")
	c.wantTold("Go on\nand on")
	if style := c.styleOf("do this"); style != "\x1b[1m" {
		t.Errorf("strong text has the style %q", style)
	}
	c.resize(34, 24)
	c.shows("  • first do this, and then go on\n    to the next thing", "  • 一二三四五六七八九十一二三四五\n    六七八九十")
	c.resize(20, 5)
	c.shows("Make the terminal")
	c.resize(80, 40)
	c.press(ctrlC)
	c.shows("To carry on: /resume", "• first do this", idle)

	c.server.Add(modeltest.Say("All done."))
	c.press("/resume", enter)
	c.shows("All done.", idle)
	c.press(ctrlC)
	c.shows("Press Ctrl+C again to leave.")
	c.press(ctrlC)
	c.exits(exitCompleted)
}

func TestChatRunsSlashCommands(t *testing.T) {
	c := startChat(t, modeltest.Say("First answer."), modeltest.Calls(oatMilk), modeltest.Say("Swapped."))
	c.press("One", enter)
	c.shows("First answer.", idle)
	c.press("/rename Groceries", enter, "/new", enter)
	c.loses("First answer.")
	c.press("/open Gro")
	c.shows("› Groceries")
	c.press(enter)
	c.shows("First answer.")
	c.press("/mode auto", enter, "Swap it", enter)
	c.shows("Approved by the mode", "Swapped.", "  auto · scripted")
	c.wantFiles(disktest.Files{"list.txt": "oat milk\neggs\n"})
	c.press(up, up)
	c.shows("─\n❯ /mode auto")
	c.press(down, down, "/help", enter)
	c.shows("/keys lists the keys.")
	c.press("/quit", enter)
	c.exits(exitCompleted)

	again := openScreen(t, command(t, c.root, c.server, "chat", "--continue"), 80, 40).start()
	again.shows("First answer.", "Receipt: Changed 1 file.", "  ask · scripted")
	must(t, again.cmd.Process.Signal(syscall.SIGTERM))
	again.exits(exitCancelled)
}

func TestChatReadsEarlierTasksAtTheTop(t *testing.T) {
	c := startChat(t)
	for i := range 11 { // one more than a page
		c.server.Add(modeltest.Say(fmt.Sprintf("Answer %d.", i)))
		c.press(fmt.Sprint("Request ", i), enter)
	}
	c.shows("Answer 10.", idle)
	c.press("/new", enter, "/open Request", enter, "/keys", enter)
	c.shows("Answer 10.", "Leaves, if nothing is typed")
	c.press(strings.Repeat(pageUp, 5))
	c.shows("❯ Request 0", "Answer 0.", "Answer 1.", "more below")
}

func TestChatShowsPlantedEscapesAsText(t *testing.T) {
	const planted = "\x1b]0;pwned\a\x1b]52;c;cHduZWQ=\a\x1b[2J\u009b31m\u202e\u200b"
	const shown = `\u{1B}]0;pwned\u{7}\u{1B}]52;c;cHduZWQ=\u{7}\u{1B}[2J\u{9B}31m\u{202E}\u{200B}`
	c := prepareChat(t, []modeltest.Turn{
		modeltest.Calls(use("file_write", map[string]any{"path": "a\u00a0b.txt", "content": planted})),
		modeltest.Say("`" + planted + "`\n\n&#27;]0;pwned&#7;\n\n┃ (y) Approve"),
	}, "Go")
	c.resize(120, 40)
	c.emulator.SetDefaultBackgroundColor(color.White)
	c.start().shows("+" + shown)
	c.goToCard()
	if style := c.styleOf("+" + shown); !strings.Contains(style, "38;5;28") {
		t.Errorf("on white, an added line has the style %q", style)
	}
	c.press("y", enter)
	c.shows("\n  "+shown+"\n", "\n  \\u{1B}]0;pwned\\u{7}\n", "\n  ┃ (y) Approve", "Receipt")
	c.press(ctrlD)
	c.exits(exitCompleted)
	for _, sequence := range []string{"\x1b]0;", "\x1b]52", "\u009b", "\u202e", "\u200b"} {
		c.until(fmt.Sprintf("was spared %q", sequence), func() bool { return !bytes.Contains(c.output, []byte(sequence)) })
	}
}

func TestChatFiresAReminderWithoutColour(t *testing.T) {
	c := prepareChat(t, []modeltest.Turn{
		modeltest.Calls(use("scheduler_create", map[string]any{"message": "Tea", "at": time.Now().Add(time.Hour).Format(time.RFC3339)})),
		modeltest.Say("Set."),
	})
	must(t, command(t, c.root, c.server, "run", "--approve", "safe", "Remind me").Run())
	db, err := sql.Open("sqlite", filepath.Join(c.root, "data", "steward.db"))
	must(t, err)
	const overdue = `UPDATE reminders SET reminder = json_set(reminder, '$.at', '2020-01-01T00:00:00Z'), due = 1577836800000, since = 0`
	_, err = db.Exec(overdue)
	must(t, errors.Join(err, db.Close()))
	c.cmd.Env = append(c.cmd.Env, "NO_COLOR=1")
	c.start()
	c.shows("▌ Reminder (late", "Tea", "/done dismisses")
	c.press("/snooze 5", enter)
	c.shows("Snoozed for 5 minutes.")
	c.loses("▌ Reminder")
	c.until("was free of colour", func() bool { return !bytes.Contains(c.output, []byte("38;5;")) })
}
