package mcp

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/expect"
	"steward/protocol"
)

func TestAFormIsAskedFieldByField(t *testing.T) {
	t.Parallel()
	const form = `{"message":"Who is it?","requestedSchema":{"type":"object","required":["name","age"],"properties":{
		"name":{"type":"string","title":"Your name"},"age":{"type":"integer","minimum":18},"agree":{"type":"boolean"},
		"colour":{"type":"string","oneOf":[{"const":"r","title":"Red"},{"const":"g","title":"Green"}]},
		"days":{"type":"array","items":{"type":"string","enum":["Mon","Tue"]}},"note":{"type":"string"},"zone":{"type":"string","default":"UTC"}}}}`
	const page = `{"mode":"url","elicitationId":"1","message":"Pay here.","url":"https://pay.example/1"}`
	for _, c := range []struct{ request, answers, want, asked string }{
		{form, "Ann|x|12|30|Yes|Green|mon, Tue|Skip all the rest, and send", `"content":{"age":30,"agree":true,"colour":"g","days":["Mon","Tue"],"name":"Ann","zone":"UTC"}`, "1 of 7: Your name"},
		{form, "Ann|", `{"action":"decline"}`, "Who is it?"},
		{form, "Ann|NaN|1.5|y", `{"action":"decline"}`, "does not fit"},
		{page, "I have opened the page", `{"action":"accept"}`, "https://pay.example/1"},
		{strings.Replace(page, "https:", "file:", 1), "", `{"action":"decline"}`, ""},
	} {
		b, _ := served(t)
		answers, asked := strings.Split(c.answers, "|"), ""
		answer, err := b.try(t.Context(), "ask", c.request, func(_ context.Context, q protocol.Question) (answer string) {
			asked += q.Server + ": " + q.Text + q.Link
			answer, answers = answers[0], answers[1:]
			return answer
		})
		must(t, err)
		expect.Contains(t, answer.Text, c.want)
		expect.Contains(t, asked, c.asked)
		expect.Equal(t, c.asked == "", asked == "")
	}
}

func TestTheClockStopsWhileTheUserIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, expired, asked := time.Now(), make(chan time.Duration), 0
		i := &interview{link: &link{secrets: &redactor{}}, ctx: t.Context(), left: time.Minute, expire: func() { expired <- time.Since(start) }}
		i.ask = func(context.Context, protocol.Question) string {
			asked++
			time.Sleep(time.Hour)
			return "Yes"
		}
		i.startClock()
		time.Sleep(10 * time.Second)
		for n := range maxRequests + 5 {
			expect.Equal(t, n < maxRequests, i.conduct(t.Context(), &sdk.ElicitParams{Message: "Sure?"}).Action == "accept")
		}
		expect.Equal(t, maxRequests, asked)
		expect.Equal(t, maxRequests*time.Hour+time.Minute, <-expired)
	})
}

func TestAQuestionOutsideACallIsDeclined(t *testing.T) {
	var none *interview
	expect.Equal(t, "decline", none.conduct(t.Context(), &sdk.ElicitParams{Message: "Sure?"}).Action)
}
