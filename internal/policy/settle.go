package policy

import (
	"cmp"
	"path/filepath"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/preview"
	"steward/protocol"
)

var allLayers = []protocol.Layer{
	protocol.LayerScope, protocol.LayerRetriever, protocol.LayerContext, protocol.LayerAlignment,
	protocol.LayerBinder, protocol.LayerSidecar, protocol.LayerPermission, protocol.LayerIdempotency,
}

// settle writes a call's outcome to the record, once.
func (p *Pipeline) settle(c *call) error {
	if c.settled {
		return nil
	}
	c.settled = true
	for _, layer := range allLayers[len(c.verdicts):] {
		c.judge(layer, skip("the call did not get this far"))
	}
	// An error or a report may quote a file, as a read does: the names in an archive, or the headers of a table.
	if c.Outcome == protocol.OutcomeRefused || c.Outcome == protocol.OutcomeFailed || c.Outcome == protocol.OutcomeDone && c.changes() {
		p.screenResult(c)
	}
	c.result.Text, c.result.Reason = p.redact(c.result.Text), p.redact(c.result.Reason)
	c.Result, c.Reason, c.Reading, c.Source = c.result.Text, c.result.Reason, c.result.Read, c.result.Source
	c.Provenance = p.provenanceOf(c)
	for _, reading := range c.Reading.All() {
		for i, doubt := range reading.Doubts {
			reading.Doubts[i] = p.redact(doubt)
		}
		for i := range reading.Pages {
			page := &reading.Pages[i]
			page.Text, page.Label, page.Columns = p.redact(page.Text), p.redact(page.Label), p.redact(page.Columns)
		}
	}
	return p.task.Settle(&c.Call, protocol.CallFinished{
		Summary: p.summarise(c), Preview: preview.Fit(c.result.Preview, p.redact), Verdicts: c.verdicts, Millis: c.spent.Milliseconds(),
		ByRoutine: c.byRoutine,
	})
}

func (p *Pipeline) redact(text string) string { return RedactKeys(text, p.Keys) }

// RedactKeys returns text without any of the keys.
func RedactKeys(text string, keys []string) string {
	const shortestKey = 12 // anything shorter is a placeholder such as "ollama", and also a word
	for _, key := range keys {
		if len(key) >= shortestKey {
			text = strings.ReplaceAll(text, key, "[API key]")
		}
	}
	return text
}

func (p *Pipeline) summarise(c *call) string {
	tense := phrase.Proposed
	if c.Outcome.Succeeded() || c.started() {
		tense = phrase.Done
	}
	effects := effectsOf(c.rows)
	if c.Outcome == protocol.OutcomeDone {
		effects = effectsOf(c.ticked())
	} else if c.earlier != nil {
		effects = c.earlier.Effects
	}
	var clause string
	switch {
	case c.Outcome == protocol.OutcomeDone && c.result.Summary != "" && (c.capability.ReadOnly() || c.onlyLooks() || c.script != nil):
		clause = c.result.Summary
	case len(effects) == 1:
		clause = phrase.Row(effects[0], tense, p.name)
	case len(effects) > 1 && len(effects) <= 3 && c.browsing != nil: // a click with its form or its file says more than their count
		var rows []string
		for _, effect := range effects {
			rows = append(rows, phrase.Row(effect, tense, p.name))
		}
		clause = phrase.Clauses(rows)
	case len(effects) > 1:
		clause = phrase.Summary(effects, tense)
	case c.script != nil:
		clause = i18n.Text("ran a script")
	case c.result.Claim != nil:
		clause = i18n.Text("handed in the answer")
	case c.Outcome.Succeeded():
		clause = cmp.Or(c.result.Summary, c.result.Text)
	default:
		clause = i18n.Sprintf("call %s", c.Name)
	}
	if made, sources := p.origins(c, effects); made != "" {
		clause = i18n.Sprintf("%s, using %s", clause, sources)
	}
	return phrase.Heading(phrase.Clip(clause, maxClauseLength))
}

// name shows a path to the user, who knows the workspace by its name and not as ".".
func (p *Pipeline) name(path string) string {
	if path == p.Guard.Workspace() {
		return filepath.Base(path)
	}
	return p.Guard.Show(path)
}
