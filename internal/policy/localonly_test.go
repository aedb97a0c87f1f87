package policy

import (
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/pathguard"
	"steward/protocol"
)

type fixedMarks struct {
	Privacy
	marked pathguard.LocalOnly
}

func (m fixedMarks) Folders() pathguard.LocalOnly { return m.marked }

func TestACommandThatIsNotConfinedCanReadAnyMarkedFolder(t *testing.T) {
	far := disktest.Dir(t, nil)
	guard, err := pathguard.New(disktest.Dir(t, nil), disktest.Dir(t, nil))
	disktest.Must(t, err)
	for _, c := range []struct {
		local, confined, network bool
		open, refusal            string
	}{
		{confined: true},
		{local: true, confined: true},
		{local: true, open: far},
		{refusal: "cannot be hidden"},
		{local: true, network: true, refusal: "cannot be hidden"},
	} {
		marked := pathguard.LocalOnly{Folders: []string{far}}
		if c.local {
			marked.Enter = func(string) error { return nil }
		}
		p := &Pipeline{Rules: Rules{Guard: guard, Privacy: fixedMarks{marked: marked}}}
		open, err := p.openTo(protocol.Command{Network: c.network, Confinement: &protocol.Confinement{Reads: c.confined}})
		if open != c.open || (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %q, %v", c, open, err)
		}
	}
}
