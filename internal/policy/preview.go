package policy

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/preview"
	"steward/protocol"
)

// What the previews of one card may take. It is stored, and someone waits for it.
const (
	maxPreviews     = 20
	maxPreviewBytes = 1 << 20 // after which no other is started
	previewTime     = 4 * time.Second
	// firstPreviewTime leaves room for the PDF engine's first start on a machine.
	firstPreviewTime = 15 * time.Second
)

// An illustrator adds previews to the rows of one card.
type illustrator struct {
	preview.Maker
	deadline      time.Time // of all but the first
	tried, passed int
	bytes         int
}

// illustrate previews the files that a card writes. Whatever goes wrong only costs a preview.
func (p *Pipeline) illustrate(ctx context.Context, card *card) {
	il := illustrator{Maker: preview.Maker{Documents: p.Documents, Redact: p.redact}}
	// What is replaced comes first, since there a user has something to lose.
	for _, kind := range []protocol.EffectKind{protocol.EffectReplace, protocol.EffectCreate} {
		for i, row := range card.rows {
			if row.Kind == kind {
				il.add(ctx, &row.Change, &card.Effects[i])
			}
		}
	}
	if il.passed > 0 {
		card.Notes = append(card.Notes, i18n.Sprintf("Not previewed, to keep this card quick: %s.", phrase.Count(il.passed, "file")))
	}
}

func (il *illustrator) add(ctx context.Context, change *changeset.Change, effect *protocol.Effect) {
	file := preview.File{Name: effect.Path}
	file.File, file.Size = change.Content()
	// A diff says best how a text changes, except for an email's, which is encoded.
	edited := effect.Kind == protocol.EffectReplace && effect.Diff != "" && !strings.EqualFold(filepath.Ext(effect.Path), ".eml")
	if file.Size == 0 || edited || !il.Shows(file) {
		return
	}
	patience := time.Until(il.deadline)
	if il.tried++; il.tried == 1 {
		patience = firstPreviewTime
	}
	if il.tried > maxPreviews || il.bytes > maxPreviewBytes || patience <= 0 {
		il.passed++
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := il.paint(ctx, change, file, effect)
	if il.tried == 1 {
		il.deadline = time.Now().Add(previewTime)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		il.passed++
	case errors.Is(err, document.ErrLocked):
		effect.Warnings = append(slices.Clip(effect.Warnings), i18n.Text("It is locked with a password, and so has no preview."))
	case err != nil && effect.Diff == "":
		effect.Warnings = append(slices.Clip(effect.Warnings), i18n.Text("Steward cannot read this file to preview it."))
	}
	encoded, _ := json.Marshal(effect.Preview) // plain data
	il.bytes += len(encoded)
}

// paint shows a file with the one that it replaces or, failing that, alone and under the row's warning.
func (il *illustrator) paint(ctx context.Context, change *changeset.Change, file preview.File, effect *protocol.Effect) (err error) {
	if old := change.Former(); len(old) > 0 {
		effect.Preview, _ = il.Replacing(ctx, preview.FileOf(file.Name, old), file)
	}
	if effect.Preview == nil {
		effect.Preview, err = il.Of(ctx, file)
		return err
	}
	effect.Warnings = slices.DeleteFunc(slices.Clone(effect.Warnings), func(w string) bool { return w == changeset.Opaque.String() })
	return nil
}
