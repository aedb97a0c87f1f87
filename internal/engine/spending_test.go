package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"steward/internal/config"
	"steward/internal/model/modeltest"
	"steward/internal/phrase"
	"steward/protocol"
)

func (w *world) id(name string) protocol.ModelID {
	return protocol.ModelID{Host: hostOf(protocol.Server{BaseURL: w.server.URL}), Model: name}
}

// dime is the price at which a reply of the test server costs ten cents.
var dime = &protocol.Price{Input: 500, Output: 5000}

func (w *world) cap(caps protocol.Caps) {
	_, err := w.update(func(s *config.Settings) { s.Preferences.Caps = caps })
	must(w, err)
}

func (w *world) today() protocol.Day {
	spending, err := w.Spending(1)
	must(w, err)
	return spending.Days[0]
}

// listing serves a model with these fields in its list, and these in the usage of each reply.
func listing(t *testing.T, fields, usage string) string {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data":[{"id":"m","context_length":32000%s}]}`, fields)
	})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":"Done."},"finish_reason":"stop"}],"usage":{"prompt_tokens":1000,`+
			`"completion_tokens":100,"prompt_tokens_details":{"cached_tokens":800}%s}}`+"\n\ndata: [DONE]\n\n", usage)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func TestWhereACostComesFrom(t *testing.T) {
	const listed = `,"pricing":{"prompt":"0.000002","input_cache_read":"0.0000005","completion":"0.00001"}`
	entered := &protocol.Price{Input: 10, Cached: new(1.0), Output: 20}
	w := newWorld(t, nil).serve()
	for _, c := range []struct {
		source               protocol.PriceSource
		model, fields, usage string
		entered              *protocol.Price
		want                 string
	}{
		{protocol.PriceReported, "m", listed, `,"cost":0.25`, entered, "$0.25"},
		{protocol.PriceEntered, "m", listed, "", entered, "$0.0048"},
		{protocol.PriceEntered, "m", "", "", &protocol.Price{Input: 10, Output: 20}, "$0.012"},
		{protocol.PriceListed, "m", listed, "", nil, "$0.0018"},
		{protocol.PriceLocal, "m", "", "", nil, "free"},
		{protocol.PriceUnknown, "m:cloud", "", "", nil, "price unknown"},
	} {
		address := listing(t, c.fields, c.usage)
		t.Setenv("OPENAI_BASE_URL", address)
		t.Setenv("OPENAI_MODEL", c.model)
		must(t, w.SavePrice(protocol.ModelID{Host: hostOf(protocol.Server{BaseURL: address}), Model: c.model}, c.entered))
		w.cap(protocol.Caps{Task: 1})
		receipt := w.ask().Receipt
		equal(t, "1,100 tokens (800 cached), "+c.want, phrase.Usage(receipt.Usage))
		equal(t, c.source == protocol.PriceUnknown, strings.Contains(fmt.Sprint(receipt.Notes), "cap did not count"))
		rates, err := w.Rates(t.Context())
		must(t, err)
		equal(t, c.source, rates[0].Source)
	}
	equal(t, "6,600 tokens (4,800 cached), $0.269 and 1 request of unknown price", phrase.Usage(w.today().Usage))
}

func TestScreeningIsCounted(t *testing.T) {
	w := newWorld(t, nil).serve(modeltest.Calls(write("a.txt", "a")), say("Done."))
	t.Setenv("STEWARD_SCREENING_MODEL", "small")
	w.server.AnswerSide("SAFE")
	must(t, w.SavePrice(w.id("small"), dime))
	r := w.ask(approve)
	equal(t, "330 tokens, $0.10", phrase.Usage(r.Receipt.Usage))
	equal(t, []protocol.Share{
		{ModelID: w.id(modeltest.Model), Usage: protocol.Usage{Calls: 1, InputTokens: 200, OutputTokens: 20, Requests: 2}},
		{ModelID: w.id("small"), Usage: protocol.Usage{InputTokens: 100, OutputTokens: 10, Requests: 1, Cost: 0.1}},
	}, r.Receipt.Models)
	equal(t, r.Receipt.Models, w.today().Models)
}

func TestTheCapForATaskEndsItBeforeARequest(t *testing.T) {
	w := newWorld(t, files{"a": "a", "b": "b"}).
		serve(calls("file_read", args{"path": "a"}), calls("file_read", args{"path": "b"}), say("Done."))
	must(t, w.SavePrice(w.id(modeltest.Model), dime))
	w.cap(protocol.Caps{Task: 0.2})
	r := w.ask()
	w.wantEnd(r, protocol.StateFailed, protocol.ReasonBudget)
	contains(t, r.Message, "cap for a task is $0.20", "Continue")
	equal(t, 2, len(w.server.Requests()))
	w.wantEnd(w.follow(func() (protocol.Started, error) { return w.Resume(r.Task) }), protocol.StateCompleted, "")
}

func TestTheCapForADayHoldsAcrossProcesses(t *testing.T) {
	w := newWorld(t, nil).serve(say("One."), say("Two."), say("Free."))
	must(t, w.SavePrice(w.id(modeltest.Model), dime))
	w.cap(protocol.Caps{Day: 0.15})
	other := (&world{TB: t, options: w.options}).open()
	defer other.close()
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
	_, err := w.db.Exec(`UPDATE spending SET day = ?`, time.Now().AddDate(0, 0, -1).Format(time.DateOnly))
	must(t, err)
	must(t, w.ledger.Book(nil, protocol.Share{ModelID: w.id("tested"), Usage: protocol.Usage{Requests: 1, Cost: 0.1}}, false))
	other.wantEnd(other.ask(), protocol.StateCompleted, "")
	_, err = w.db.Exec(`DELETE FROM conversations`)
	must(t, err)

	r := w.ask()
	w.wantEnd(r, protocol.StateFailed, protocol.ReasonBudget)
	contains(t, r.Message, "have cost $0.20", "cap for a day is $0.15", "tomorrow")
	equal(t, 2, len(w.server.Requests()))
	spending, err := w.Spending(2)
	must(t, err)
	equal(t, []int{2, 1, 3}, []int{spending.Days[0].Usage.Requests, spending.Days[1].Usage.Requests, spending.Total.Requests})

	t.Setenv("OPENAI_MODEL", "local")
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
}

func TestWrongAmountsAreRefused(t *testing.T) {
	w := newWorld(t, nil).serve()
	contains(t, fmt.Sprint(w.SavePrice(w.id("m"), &protocol.Price{Cached: new(-1.0)})), "prices of m must be")
	_, err := w.update(func(s *config.Settings) { s.Preferences.Caps.Day = -1 })
	contains(t, fmt.Sprint(err), "spending cap must be")
}

func TestTheDoctorTriesTheModelAtTheDaysCost(t *testing.T) {
	w := newWorld(t, nil).serve(calls("ping", args{}))
	detail, err := w.tryModel(t.Context())
	must(t, err)
	contains(t, detail, "can call tools")
	equal(t, 1, w.today().Usage.Requests)
}

func TestACapDoesNotCostTheSummary(t *testing.T) {
	w := newWorld(t, nil).serve(say(numbered("Point %d of the answer. ", 1000)), say("Yes."))
	t.Setenv("STEWARD_WINDOW", "8000")
	must(t, w.SavePrice(w.id(modeltest.Model), dime))
	w.cap(protocol.Caps{Day: 0.1})
	r := w.askIn(w.ask().Conversation)
	w.wantEnd(r, protocol.StateFailed, protocol.ReasonBudget)
	w.cap(protocol.Caps{})
	w.wantEnd(w.follow(func() (protocol.Started, error) { return w.Resume(r.Task) }), protocol.StateCompleted, "")
	contains(t, fmt.Sprint(w.server.Side()), "Point 1 of the answer.")
}
