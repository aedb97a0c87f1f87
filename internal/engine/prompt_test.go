package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// A new capability that is offered from the start counts here by itself.
func TestFirstRequestIsSmall(t *testing.T) {
	for profile, want := range map[protocol.Profile]struct{ bytes, tools int }{
		protocol.ProfileFull: {bytes: 9000}, protocol.ProfileSix: {4000, 6}, protocol.ProfileShell: {1500, 1},
	} {
		for _, api := range []string{"chat", "responses"} {
			t.Run(string(profile)+"/"+api, func(t *testing.T) {
				t.Setenv("STEWARD_PROFILE", string(profile))
				t.Setenv("STEWARD_API", api)
				w := newWorld(t, nil).serve(say("Hello."))
				w.ask()
				first := w.server.Requests()[0]
				t.Logf("%d bytes, %d tools", len(first.Body), len(first.Tools))
				if len(first.Body) > want.bytes || want.tools > 0 && len(first.Tools) != want.tools {
					t.Errorf("want at most %+v: %s", want, first.Body)
				}
			})
		}
	}
}

func BenchmarkFirstRequest(b *testing.B) {
	for _, profile := range []protocol.Profile{protocol.ProfileFull, protocol.ProfileSix, protocol.ProfileShell} {
		b.Run(string(profile), func(b *testing.B) {
			b.Setenv("STEWARD_PROFILE", string(profile))
			w := newWorld(b, nil).serve()
			for b.Loop() {
				w.server.Add(say("Hello."))
				w.ask()
			}
			b.ReportMetric(float64(len(w.server.Requests()[0].Body))/1000, "kB")
		})
	}
}

// prefixOf returns a request's bytes in the order in which a server reads them.
func prefixOf(t testing.TB, request modeltest.Request) string {
	var wire struct{ Tools, Messages json.RawMessage }
	must(t, json.Unmarshal(request.Body, &wire))
	return string(wire.Tools) + strings.TrimSuffix(string(wire.Messages), "]")
}

// breaks returns the requests that do not start with the whole of the one before.
func (w *world) breaks() (at []int) {
	requests := w.server.Requests()
	for i := 1; i < len(requests); i++ {
		if !strings.HasPrefix(prefixOf(w.TB, requests[i]), prefixOf(w.TB, requests[i-1])) {
			at = append(at, i)
		}
	}
	return at
}

func TestPrefixHoldsUntilAGroupIsLoaded(t *testing.T) {
	other, later := disktest.Dir(t, files{"x": "X"}), disktest.Dir(t, nil)
	w := newWorld(t, files{"a": "A"}).serve(
		calls("file_read", args{"path": other + "/x"}), modeltest.Calls(write("b", "B")),
		calls("task_complete", args{"summary": "Done.", "deliverables": []string{"c"}}), calls("task_complete", args{"summary": "Done."}),
		say("Still here."), calls("tools_load", args{"groups": []string{"reminders", "files"}}), say("Loaded."), say("And here."))
	first := w.ask(answer(protocol.DecisionAllowFolder), approve)
	contains(t, w.server.Requests()[1].Messages[3].Content, "[Steward: the granted folders are now", other)
	_, err := w.Undo(first.Task)
	must(t, err)

	w.options.Folders = []string{later}
	w.open().askIn(first.Conversation)
	contains(t, w.told(), "relative paths now start at "+later, "it is now ")
	w.askIn(first.Conversation)
	w.open().askIn(first.Conversation)
	equal(t, []int{6}, w.breaks())

	before, after := w.server.Requests()[5], w.server.Requests()[6]
	equal(t, before.Tools, after.Tools[:len(before.Tools)])
	equal(t, false, strings.Contains(before.Messages[0].Content, "fs_batch"))
	contains(t, after.Messages[0].Content, "put all moves in one fs_batch")
}

func TestSmallProfileServesAGuessedToolWithoutGrowing(t *testing.T) {
	t.Setenv("STEWARD_PROFILE", "six")
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeAll).serve(
		calls("fs_create_directory", args{"path": "b"}), calls("read_file", args{"path": "a"}), say("Done."))
	equal(t, []protocol.Outcome{"done", "refused"}, w.ask().outcomes())
	contains(t, w.told(), "read_document")
	equal(t, nil, w.breaks())
}

func bodies[T protocol.Body](r *run) (found []T) {
	for _, event := range r.events {
		if body, ok := event.Body.(T); ok {
			found = append(found, body)
		}
	}
	return found
}

func (w *world) tell(conversation, text string, answerers ...answerer) *run {
	return w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Conversation: conversation, Text: text})
	}, answerers...)
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}
