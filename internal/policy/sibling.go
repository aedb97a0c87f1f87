package policy

import (
	"sync"

	"steward/internal/i18n"
	"steward/protocol"
)

// writings remembers which subtasks know each file as a subtask last wrote it. Subtasks cannot
// see one another's work, so without it the second to rewrite a file would drop the first one's change.
type writings struct {
	mu      sync.Mutex
	knowers map[string]map[string]bool // by path, then by subtask
}

// saw must come before the read, so that a write in between counts as unseen.
func (w *writings) saw(subtask, path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if knowers := w.knowers[path]; knowers != nil {
		knowers[subtask] = true
	}
}

func (w *writings) wrote(subtask string, effects []protocol.Effect) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.knowers == nil {
		w.knowers = map[string]map[string]bool{}
	}
	for _, e := range effects {
		if subtask != "" && (e.Kind == protocol.EffectCreate || e.Kind == protocol.EffectReplace) {
			w.knowers[e.Path] = map[string]bool{subtask: true}
		}
	}
}

// checkSeen refuses a subtask's replacing of what another wrote, unless the call itself read that.
func (p *Pipeline) checkSeen(c *call, read map[string]bool) error {
	w := &p.writings
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, row := range c.rows {
		knowers := w.knowers[row.Path]
		if p.subtask != "" && row.Kind == protocol.EffectReplace && knowers != nil && !knowers[p.subtask] && !read[row.Path] {
			return i18n.Errorf("another subtask has just written %s; read it again, or change a part with file_edit", p.Guard.Show(row.Path))
		}
	}
	return nil
}
