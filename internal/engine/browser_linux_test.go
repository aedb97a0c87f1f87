package engine

import (
	"testing"

	"steward/internal/browser/browsertest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// browserWorld is a served world in the mode "all", whose tasks drive the package's shared browser.
// After w.open, as for another mode, call w.shareBrowser again.
func browserWorld(t *testing.T, content files, turns ...modeltest.Turn) *world {
	return newWorld(t, content).in(protocol.ModeAll).serve(turns...).shareBrowser()
}

func (w *world) shareBrowser() *world {
	w.services.Browser = browsertest.Shared()
	w.Cleanup(func() {
		if w.Engine == nil {
			return
		}
		conversations, _ := w.Conversations()
		for _, conversation := range conversations {
			browsertest.Leave(browsertest.Shared().Seat(conversation.ID))
		}
	})
	return w
}

func navigate(address string) modeltest.Call {
	return call("manage_tab", args{"action": "navigate", "url": address})
}
