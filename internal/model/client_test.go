package model

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"steward/internal/model/modeltest"
	"steward/internal/wallclock"
	"steward/protocol"
)

var bothAPIs = []protocol.API{protocol.APIChat, protocol.APIResponses}

func TestNew(t *testing.T) {
	for address, want := range map[string]string{
		"http://LOCALHOST:11434/v1/":                "chat http://localhost:11434/v1",
		"https://example.com/v1/chat/completions":   "chat https://example.com/v1",
		"https://api.openai.com/v1":                 "responses https://api.openai.com/v1",
		"https://eu.api.openai.com/v1/responses":    "responses https://eu.api.openai.com/v1",
		"https://api.openai.com.example.com/v1#top": "chat https://api.openai.com.example.com/v1",
	} {
		client := newClient(t, " "+address+"\n", "")
		equal(t, string(client.api)+" "+client.base.String(), want)
	}
	equal(t, newClient(t, "https://api.openai.com/v1", protocol.APIChat).api, protocol.APIChat)

	for _, address := range []string{"", testKey, "localhost:11434", "https://a:" + testKey + "@example.com", "https://example.com?key=" + testKey} {
		_, err := New(protocol.Server{BaseURL: address}, "")
		wantSentence(t, err, "address")
	}
	_, err := New(protocol.Server{BaseURL: "https://example.com"}, testKey+"\u200b")
	wantSentence(t, err, "copy it again")
	_, err = New(protocol.Server{BaseURL: "https://example.com", API: "soap"}, "")
	wantSentence(t, err, `no API called "soap"`)
}

func TestConversationOverBothAPIs(t *testing.T) {
	for _, api := range bothAPIs {
		server := modeltest.Start(t,
			modeltest.Fail(http.StatusServiceUnavailable, "busy"),
			modeltest.Calls(modeltest.Call{Name: "read", Arguments: map[string]string{"path": "报告"}}, modeltest.Call{Name: "ping"}),
			modeltest.Func(func(r modeltest.Request) modeltest.Turn { return modeltest.Say("Saw " + r.Messages[2].Content) }),
		)
		client := newClient(t, server.URL, api)
		reply, _ := ask(t, client, hello)
		equal(t, reply.Message.Calls, []Call{
			{ID: "call00001", Name: "read", Arguments: `{"path":"报告"}`}, {ID: "call00002", Name: "ping", Arguments: "{}"},
		})
		side, _ := ask(t, client, Request{Messages: hello.Messages})
		equal(t, side.Message.Text, "ok")

		next := after(reply)
		next.Messages[2].Text = "page 1"
		_, err := client.Reply(t.Context(), Request{Messages: next.Messages[:3], Tools: next.Tools}, nil)
		wantSentence(t, err, "have no result")
		reply, _ = ask(t, client, next)
		equal(t, reply.Message.Text, "Saw page 1")
		equal(t, []int{len(server.Requests()), len(server.Side())}, []int{4, 1})
	}
}

func TestCancellingEndsAStream(t *testing.T) {
	for _, api := range bothAPIs {
		server := modeltest.Start(t, modeltest.Hang("Working"))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := newClient(t, server.URL, api).Reply(ctx, hello, func(Delta) { cancel() })
		cancel()
		if !errors.Is(err, context.Canceled) || len(server.Requests()) != 1 {
			t.Errorf("%s: got %v after %d requests", api, err, len(server.Requests()))
		}
	}
}

func TestCancellingEndsTheWaitBetweenAttempts(t *testing.T) {
	r := newRig(t, protocol.APIChat, answer(429, "", "Retry-After", "60"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.wait = func(ctx context.Context, _ time.Duration) error {
		cancel()
		return wallclock.Sleep(ctx, time.Hour)
	}
	if _, err := r.Reply(ctx, hello, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCutStreamStartsOver(t *testing.T) {
	start := content("Wrong") + fragment(`{"id":"a","function":{"name":"read","arguments":"{}"}}`)
	for name, cut := range map[string]http.HandlerFunc{
		"between events":  streams(start),
		"inside an event": streams(start, `data: {"choi`),
		"by the network":  answer(200, start, "Content-Length", "9999"),
		"by an error":     streams(start, ": ping\n\n", data(`{"error":{"code":502,"message":"Upstream died"}}`)),
		"by its reason":   streams(start, finish("error"), data("[DONE]")),
	} {
		t.Run(name, func(t *testing.T) {
			reply, got := ask(t, newRig(t, protocol.APIChat, cut, saysHi), hello)
			equal(t, reply.Message, Message{Role: Assistant, Text: "Hi"})
			equal(t, got.restarts, 1)
		})
	}
}

func TestBackoff(t *testing.T) {
	r := newRig(t, protocol.APIChat,
		answer(429, "", "Retry-After", "7"), answer(503, "", "Retry-After", "Mon, 02 Jan 2006 15:04:05 GMT"), answer(500, ""))
	_, err := r.Reply(t.Context(), hello, nil)
	wantSentence(t, err, "failed")
	equal(t, r.waits[:2], []time.Duration{7 * time.Second, 0})
	for i, full := range []time.Duration{2 * time.Second, 4 * time.Second} {
		if wait := r.waits[2+i]; wait > full || wait < full*3/4 {
			t.Errorf("waited %v, want a little under %v", wait, full)
		}
	}
}

func TestFailuresAreExplained(t *testing.T) {
	const once, retried = 1, maxAttempts
	said := func(status int, message string) http.HandlerFunc {
		return answer(status, `{"error":{"message":"`+message+`"}}`)
	}
	for _, c := range []struct {
		words    string
		attempts int
		answer   http.HandlerFunc
	}{
		{"did not accept the API key", once, said(401, "Incorrect API key provided: "+testKey)},
		{"did not accept the API key", once, answer(400, `[{"error":{"message":"API key not valid."}}]`)},
		{"no credit left", once, said(402, "")},
		{"no credit left", once, answer(429, `{"error":{"code":"insufficient_quota"}}`)},
		{"denied access (“Not in your region”)", once, said(403, "Not in your region.")},
		{`no model called "m1"`, once, said(404, "model 'm1' not found, try pulling it first")},
		{"cannot use tools", once, said(500, "tools param requires --jinja flag")},
		{"cannot use tools", once, said(400, "m1 does not support tools")},
		{"in about 60 minutes", once, answer(429, "", "Retry-After", "3600")},
		{"too many requests (“Slow down”)", retried, said(429, "Slow down")},
		{"failed (“Bad header [key] here”)", retried, said(500, `Bad header\n`+testKey+` here`)},
		{"[key]", once, said(400, strings.Repeat("a", 190)+testKey+strings.Repeat("b", 999))},
		{"refused the request (“Flat”)", once, answer(400, `{"object":"error","message":"Flat"}`)},
		{"refused the request (“Real”)", once, answer(400, `{"error":"Bad Request","message":"Real"}`)},
		{"failed, so", retried, answer(502, "<html>Bad gateway</html>")},
		{"failed (“Crashed”)", retried, streams("event: error\n", data(`{"error":"Crashed"}`))},
		{"no credit left", once, streams(data(`{"error":{"code":402,"message":"Pay"}}`))},
		{"content filter", once, streams(finish("content_filter"))},
		{"broke before the reply was complete", retried, streams(content("Hi"))},
		{"not an OpenAI-compatible", once, answer(404, "404 page not found")},
		{"not an OpenAI-compatible", once, answer(200, "<html>\nWelcome\n</html>")},
		{"not an OpenAI-compatible", once, answer(200, `{"status":"ok"}`)},
		{"size limit", once, streams(strings.Repeat(content(strings.Repeat("a", 1<<20)), 5), end)},
		{"size limit", once, streams(strings.Repeat(fragment(`{"function":{"name":"read","arguments":"{}"}}`), maxReplyCalls+1), end)},
	} {
		t.Run(c.words, func(t *testing.T) {
			r := newRig(t, protocol.APIChat, c.answer)
			_, err := r.Reply(t.Context(), hello, nil)
			wantSentence(t, err, c.words)
			equal(t, []any{len(r.sent()), errors.Is(err, ErrOverflow)}, []any{c.attempts, false})
		})
	}
}

func TestOverflowIsToldByItsWords(t *testing.T) {
	for words, want := range map[string]WindowError{
		"Your input exceeds the context window":                                                         0,
		"Context size has been exceeded":                                                                0,
		"This model's maximum context length is 8192 tokens. However, you requested 9000":               8192,
		"prompt is too long: 210000 tokens > 200000 maximum":                                            200000,
		"The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)":        1048576,
		"Prompt contains 40000 tokens, too large for model with 32768 maximum context length":           32768,
		`exceed_context_size_error","n_prompt_tokens":5000,"n_ctx":4096,"a":"`:                          4096,
		"The number of tokens to keep is greater than the context length (n_keep: 5000 >= n_ctx: 4096)": 4096,
	} {
		r := newRig(t, protocol.APIChat, answer(500, `{"error":"`+words+`"}`))
		_, err := r.Reply(t.Context(), hello, nil)
		if window, _ := errors.AsType[WindowError](err); !errors.Is(err, ErrOverflow) || window != want || len(r.sent()) != 1 {
			t.Errorf("%q gave %v and a window of %d after %d requests", words, err, window, len(r.sent()))
		}
	}
}

func TestImages(t *testing.T) {
	req := Request{Messages: []Message{{Role: User, Text: "Look", Images: []Image{{MediaType: "image/png", Data: []byte("\x89PNG")}}}}, Tools: hello.Tools}
	for _, api := range bothAPIs {
		server := modeltest.Start(t, modeltest.Say("A cat"))
		ask(t, newClient(t, server.URL, api), req)
		equal(t, server.Requests()[0].Messages, []modeltest.Message{
			{Role: "user", Content: "Look", Images: []modeltest.Image{{MediaType: "image/png", Data: []byte("\x89PNG")}}},
		})
	}
	for words, blind := range map[string]bool{
		"Invalid content type. image_url is only supported by certain models.": true,
		"No endpoints found that support image input":                          true,
		"unknown variant `image_url`, expected `text`":                         true,
		"image input is not supported - hint: provide the mmproj":              true,
		"Model does not support images":                                        true,
		"m1 is not a multimodal model":                                         true,
		"image exceeds 5 MB maximum":                                           false,
	} {
		_, err := newRig(t, protocol.APIChat, answer(400, `{"error":"`+words+`"}`)).Reply(t.Context(), req, nil)
		if errors.Is(err, ErrNoVision) != blind {
			t.Errorf("%q gave %v", words, err)
		}
	}
}

func TestCachedTokensAndCost(t *testing.T) {
	for usage, cost := range map[string]*float64{
		`"prompt_tokens_details":{"cached_tokens":60},"cost":0.25}`:                                                             new(0.25),
		`"prompt_tokens_details":{"cached_tokens":60},"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":2}}`: new(2.25),
		`"prompt_cache_hit_tokens":60,"prompt_tokens_details":null,"cost":{"total":1}}`:                                         nil,
		`"cost":0},"timings":{"cache_n":60}`:                                                                                    new(0.0),
	} {
		r := newRig(t, protocol.APIChat, streams(content("Hi"), data(`{"usage":{"prompt_tokens":70,`+usage+`}`), end))
		reply, _ := ask(t, r, hello)
		equal(t, []any{reply.CachedTokens, reply.Cost, reply.Host, reply.Model}, []any{60, cost, r.host, "m1"})
	}
}

func TestMissingKeyAndModel(t *testing.T) {
	r := newRig(t, protocol.APIChat, func(w http.ResponseWriter, req *http.Request) {
		equal(t, req.Header.Get("Authorization"), "")
		w.WriteHeader(http.StatusUnauthorized)
	})
	r.key = ""
	_, err := r.Reply(t.Context(), hello, nil)
	wantSentence(t, err, "needs an API key")
	r.model = ""
	_, err = r.Reply(t.Context(), hello, nil)
	wantSentence(t, err, "No model is chosen")
}

func TestServersOutOfReach(t *testing.T) {
	plain := newRig(t, protocol.APIChat, saysHi)
	selfSigned := httptest.NewUnstartedServer(saysHi)
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	stopped := httptest.NewServer(saysHi)
	stopped.Close()
	for address, words := range map[string]string{
		stopped.URL:             "could not reach the model server at " + stopped.Listener.Addr().String(),
		selfSigned.URL:          "certificate",
		"https://" + plain.host: "does not use HTTPS",
	} {
		_, err := newClient(t, address, protocol.APIChat).Reply(t.Context(), hello, nil)
		wantSentence(t, err, words)
	}
}

func TestSilentServerIsGivenUp(t *testing.T) {
	r := newRig(t, protocol.APIChat, func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() })
	r.patience = func() patience { return patience{first: time.Millisecond} }
	_, err := r.Reply(t.Context(), hello, nil)
	wantSentence(t, err, "stopped answering")
}

func TestRedirectsStayOnTheServer(t *testing.T) {
	other := newRig(t, protocol.APIChat, saysHi)
	r := newRig(t, protocol.APIChat, answer(307, "", "Location", "/v2"), saysHi, answer(307, "", "Location", "http://"+other.host))
	ask(t, r, hello)
	equal(t, r.sent()[1], r.sent()[0])
	_, err := r.Reply(t.Context(), hello, nil)
	wantSentence(t, err, "redirects to http://"+other.host)
	equal(t, len(other.sent()), 0)
}
