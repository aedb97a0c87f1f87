package engine

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"steward/protocol"
)

func TestAnIdleDayAsksNoModel(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Connection", "close") // an open one would hold the fake clock still
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.remind(time.Minute, "FREQ=HOURLY")
		w.options.Script = ""
		t.Setenv("OPENAI_BASE_URL", server.URL)
		t.Setenv("OPENAI_MODEL", "any")
		must(t, w.open().ledger.DozeWith(func(string, func()) (func(), error) { return func() {}, nil }))
		w.FireReminders(nil)
		w.Tend(func() {})
		w.FollowMCP(func() {})

		equal(t, 24, len(w.after(24*time.Hour)))
		equal(t, 0, requests.Load())
		equal(t, protocol.StateFailed, w.ask().State)
		equal(t, true, requests.Load() > 0)
	})
}

func TestWhatANotificationCanAskFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.remind(time.Minute, "")
		var shown []string
		act := func(action string) []protocol.Alarm {
			w.act(action, func(conversation string) { shown = append(shown, conversation) })
			desk, err := w.Desk()
			must(t, err)
			equal(t, 0, len(desk.Notices))
			return desk.Alarms
		}
		w.after(time.Minute)
		alarm := act("")[0]
		for _, action := range []string{"show " + alarm.Conversation, "show ../x", "approve " + alarm.ID, "done other", "snooze other"} {
			equal(t, 1, len(act(action)))
		}
		equal(t, []string{"", alarm.Conversation, "", ""}, shown)

		equal(t, 0, len(act("snooze "+alarm.ID)))
		equal(t, 1, len(w.after(10*time.Minute-time.Second)))
		equal(t, 2, len(w.after(time.Second)))
		equal(t, 0, len(act("done "+act("")[0].ID)))
	})
}
