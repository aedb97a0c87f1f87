// Command seed fills a data folder with made-up conversations, for benchmarks of the window.
//
//	go run ./build/seed FOLDER 20 2000
//
// Each number is one conversation with that many messages, titled like "2000 messages". As in a real one,
// each answer is stored with the deltas that streamed it, and every fourth follows a call.
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/model"
	"steward/internal/store"
	"steward/protocol"
)

const wordsInDelta = 3

var answers = []string{
	"Revenue in region %d rose by **12 percent**, mostly through repeat orders. Three things stand out:\n\n" +
		"- Shipping costs fell by a fifth after the warehouse moved.\n- Returns stayed below two percent.\n" +
		"- Two large customers pay later than they agreed to.\n\nI would look at the late payers first, since they tie up the most money.",
	"Here are the figures for region %d:\n\n| Quarter | Orders | Revenue |\n|---|--:|--:|\n| First | 1,204 | 48,900 |\n" +
		"| Second | 1,377 | 55,120 |\n| Third | 1,290 | 53,480 |\n\nThe dip in the third quarter is the usual summer lull, and no cause for worry.",
	"This formula adds up region %d:\n\n```python\ntotal = sum(row.amount for row in orders if row.region == wanted)\nprint(f\"{total:,.2f}\")\n```\n\n" +
		"It leaves out cancelled orders only if the export does, so check the `status` column before you rely on the total.",
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: seed FOLDER MESSAGES...")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(home string, sizes []string) error {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	db, err := store.Open(home)
	if err != nil {
		return err
	}
	return errors.Join(db.Write(func(tx *sql.Tx) error {
		for _, size := range sizes {
			messages, err := strconv.Atoi(size)
			if err != nil {
				return err
			}
			c := conversation{tx: tx, Header: protocol.Header{Conversation: store.NewID(), At: time.Now()}}
			c.exec(`INSERT INTO conversations (id, title, updated) VALUES (?, ?, ?)`, c.Conversation, size+" messages", c.At.UnixMilli())
			for turn := range messages / 2 {
				c.addTask(turn + 1)
			}
			if c.err != nil {
				return c.err
			}
		}
		return nil
	}), db.Close())
}

// A conversation is being written. Its header is that of its last event, and err its first error.
type conversation struct {
	protocol.Header
	tx  *sql.Tx
	err error
}

func (c *conversation) exec(statement string, args ...any) {
	if c.err == nil {
		_, c.err = c.tx.Exec(statement, args...)
	}
}

func (c *conversation) addTask(turn int) {
	parent, answer := c.Task, fmt.Sprintf(answers[turn%len(answers)], turn)
	started := protocol.TaskStarted{Request: fmt.Sprintf("Question %d: how did that region do this year?", turn), Model: "seed"}
	c.Task = store.NewID()
	c.exec(`INSERT INTO tasks (id, conversation, job, owner, state, started, at, parent) VALUES (?1, ?2, ?1, '', ?3, ?4, ?5, ?6)`,
		c.Task, c.Conversation, protocol.StateCompleted, store.JSON{V: started}, c.At.UnixMilli(), parent)
	for _, message := range []model.Message{{Role: model.User, Text: started.Request}, {Role: model.Assistant, Text: answer}} {
		c.exec(`INSERT INTO messages (conversation, task, message) VALUES (?, ?, ?)`, c.Conversation, c.Task, store.JSON{V: message})
	}
	c.log(started, protocol.StateChanged{State: protocol.StatePlanning}, protocol.StateChanged{State: protocol.StateRunning})
	if turn%4 == 0 {
		call := protocol.Call{ID: store.NewID(), Name: "file_read", Arguments: `{"path":"orders.csv"}`}
		c.log(protocol.ThinkingDelta{Text: "The orders file should have that."}, protocol.ModelReplied{Calls: 1}, protocol.CallStarted{Call: call},
			protocol.CallFinished{
				Call: call.ID, Outcome: protocol.OutcomeDone, Summary: "Read orders.csv", Verdicts: []protocol.Verdict{},
				Result: strings.Repeat("2030-01-31,North,1204,48900\n", 70),
			})
	}
	for words := range slices.Chunk(strings.SplitAfter(answer, " "), wordsInDelta) {
		c.log(protocol.TextDelta{Text: strings.Join(words, "")})
	}
	c.log(protocol.ModelReplied{}, protocol.TaskFinished{State: protocol.StateCompleted, Reply: answer, Receipt: protocol.Receipt{
		Summary: "No files were changed.", Changes: []protocol.Effect{}, Failures: []protocol.Failure{}, Read: []protocol.Source{}, Sent: []string{},
		Checks: []protocol.Check{{Name: protocol.CheckTimeline, Result: protocol.Passed, Detail: "No event is missing."}},
	}})
}

func (c *conversation) log(bodies ...protocol.Body) {
	for _, body := range bodies {
		c.Seq++
		c.exec(`INSERT INTO events (conversation, seq, task, type, event) VALUES (?, ?, ?, ?, ?)`,
			c.Conversation, c.Seq, c.Task, body.Type(), store.JSON{V: protocol.Event{Header: c.Header, Body: body}})
	}
}
