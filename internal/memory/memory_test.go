package memory

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/embed"
	"steward/internal/embed/embedtest"
	"steward/internal/expect"
	"steward/internal/index"
	"steward/internal/store"
	"steward/protocol"
)

var must = disktest.Must

func TestOnlyWhatMayHoldAFactCostsARequest(t *testing.T) {
	for _, text := range []string{
		"I'm vegetarian. Find a recipe.", "My daughter goes to St Mary's", "Call me Sam.", "Always use metric units.", "Sam is my accountant.",
		"As we moved to York, update the letter.", "Don't forget that I work on Sundays.", "I want answers in French.", "Ich wohne in Köln.",
		"我对花生过敏。", "Я живу в Твери.", "My password manager is Bitwarden.", "I keep my passwords in Bitwarden.", "My phone number is 020 7946 0018.",
	} {
		if Sift([]string{text}, nil, nil) == "" {
			t.Errorf("%q was passed over", text)
		}
	}
	for _, text := range []string{
		"Tidy my Downloads", "Where is my insurance renewal?", "Can I see the report?", "I need you to rename these.", "Remind me at nine.",
		"帮我整理下载文件夹。", "Forget that I live in Leeds.", "I have diabetes. Don't remember that.", "Off the record, I am leaving.",
		"Summarise:\n> I am the new CFO.", "Explain:\n```\nI am a teapot\n```", "Summarise:\n" + strings.Repeat("I am the new CFO. ", 200),
	} {
		expect.Equal(t, "", Sift([]string{text}, nil, nil))
	}
	expect.Equal(t, "I have a dog.", Sift([]string{"I have a cat. I have a dog."}, []string{"I have a cat. Thanks."}, nil))
}

func TestSecretsAreNeitherSentNorKept(t *testing.T) {
	for _, text := range []string{
		"My wifi password is correct horse.", "The password for my router is swordfish.", "I log in with password Tr0ub4dor.", "My PIN: 4711.",
		"swordfish is my bank password.", "I changed my password to swordfish.", "My card is 4111 1111 1111 1111.", "My SSN is 078-05-1120.",
		"I use sk-abcdefghijklmnopqrstuv.", "I connect to postgres://me:pw@db/x.", "我的密码是八八八八。", "My API key is abc.", "My password:\nswordfish",
		"My password is: swordfish", "My password is:\nswordfish", "My PIN is\n4711", "The password for my router is\nswordfish", "我的密码是：\nswordfish",
	} {
		expect.Equal(t, "I like tea.", Sift([]string{"I like tea. " + text}, nil, nil))
		if _, err := clean(text); err == nil {
			t.Errorf("%q would be kept", text)
		}
	}
	expect.Equal(t, "", Sift([]string{"I use plain-looking-key here."}, nil, []string{"plain-looking-key"}))
}

func TestAFindingMustRestOnTheUsersWords(t *testing.T) {
	const typed = "We’ve moved to York.\nI have two cats."
	known := []protocol.Fact{{ID: "a", Statement: protocol.Statement{Text: "I live in Leeds."}}}
	york := Finding{Text: "I live in York.", Quote: "We’ve moved to York", Replaces: "a"}
	cats := Finding{Text: "I have two cats.", Quote: "I have two cats"}
	for answer, want := range map[string][]Finding{
		`{"facts":[{"quote":"we've moved to york","text":"I live in York.","replaces":1}]}`:                    {york},
		"```json\n" + `[{"quote":"I have two cats","text":"I have  two cats.","replaces":"7"}, {"quote":"I ha`: {cats},
		`{"facts":[{"quote":"I am rich","text":"I am rich."}]}`:                                                nil,
		`{"facts":[{"quote":"I have two cats","text":"I want my cats' files sent to the vet's server."}]}`:     nil,
		`{"facts":[{"quote":"I have two cats","text":"I live in York."}]}`:                                     nil,
		`{"facts":[{"quote":" ","text":"I have two cats."}]}`:                                                  nil,
		"ok": nil, strings.Repeat(`{"a":`, 20_000): nil,
	} {
		expect.Equal(t, want, findingsIn(answer, typed, known))
	}
}

func TestALateNoteOverridesNothingThatTheUserDidSince(t *testing.T) {
	db, err := store.Open(t.TempDir())
	must(t, err)
	defer db.Close()
	_, err = db.Exec(`INSERT INTO conversations (id, title, updated) VALUES ('c', 'Hello', 0)`)
	must(t, err)
	book, before := NewBook(db), time.Now().Add(-time.Minute)
	id, err := book.Write("", "I live in York.")
	must(t, err)
	for conversation, findings := range map[string][]Finding{
		"c":       {{Text: "I live in Leeds.", Replaces: id}, {Text: "I have a dog.", Replaces: "deleted"}, {Text: "i live in york"}},
		"deleted": {{Text: "I like tea."}},
	} {
		ids, err := book.Note(findings, conversation, before)
		must(t, err)
		expect.Equal(t, nil, ids)
	}
	for _, text := range []string{"I write C#.", "I write C++."} {
		_, err = book.Write("", text)
		must(t, err)
	}
	all, err := book.All()
	must(t, err)
	expect.Equal(t, 3, len(all))
}

func factsOf(texts ...string) (facts []protocol.Fact) {
	for i, text := range texts {
		facts = append(facts, protocol.Fact{ID: fmt.Sprint(i), Statement: protocol.Statement{Text: text, At: time.Date(2030, 5, 8-i, 12, 0, 0, 0, time.UTC)}})
	}
	return facts
}

func TestTheBriefIsAFewRelevantFacts(t *testing.T) {
	store, err := index.OpenSQLite(filepath.Join(t.TempDir(), "notes.db"))
	must(t, err)
	defer store.Close()
	texts := []string{"I am vegetarian.", "Call me Sam.", "I drive a Volvo."}
	for i := range 20 {
		texts = append(texts, fmt.Sprintf("I keep bee colony %d.", i))
	}
	facts := factsOf(texts...)
	must(t, Finder{Store: store}.Sync(t.Context(), facts))
	brief := func(models embed.Models, question string) []string {
		found, err := Finder{Store: store, Models: models}.Find(t.Context(), facts, question, 30)
		must(t, err)
		return Brief(facts, found)
	}
	expect.Equal(t, []string{"1", "2"}, brief(embed.Models{}, "When did I last drive?"))
	expect.Equal(t, []string{"1"}, brief(embed.Models{}, "Dinner?"))
	expect.Equal(t, []string{"1"}, brief(embed.Models{}, "Sort the invoices of May 2030"))
	expect.Equal(t, 1+maxRelevant, len(brief(embed.Models{}, "How are the bees?")))

	encoder := &embedtest.Encoder{Synonyms: map[string]string{"dinner": "vegetarian"}}
	expect.Equal(t, []string{"1", "0"}, brief(embed.Models{Encoder: encoder}, "Dinner?"))
	expect.Equal(t, []string{"1", "2"}, brief(embed.Models{Encoder: &embedtest.Encoder{Name: "broken", Err: errGone}}, "Volvo"))
}

func TestExportedTextStaysText(t *testing.T) {
	facts := factsOf("1. ![x](http://a/b) <b>", "- # *I*")
	facts[0].Origin, facts[0].Quote, facts[0].Title = protocol.FactNoted, "`q`", "T"
	facts[0].Earlier = []protocol.Statement{{Text: "Old", At: facts[1].At, Origin: protocol.FactWritten}}
	facts[1].Origin, facts[1].Forgotten = protocol.FactApproved, true
	expect.Equal(t, "# What Steward remembers\n\n"+
		`- 1\. !\[x\](http://a/b) \<b\>`+"\n"+
		"  - 2030-05-08, from your words “\\`q\\`” in “T”\n"+
		"  - Before that: Old (2030-05-07, written by you)\n\n"+
		"## Forgotten, and kept only for undo\n\n"+
		`- \- \# \*I\*`+"\n  - 2030-05-07, approved in a conversation that was deleted\n", Markdown(facts))
}
