package policy

import (
	"path/filepath"
	"testing"

	"steward/internal/changeset"
	"steward/protocol"
)

func TestUntickingAFolderLeavesOutAllTheStepsOfADownloadIntoIt(t *testing.T) {
	of := func(kind protocol.EffectKind, path string) *row {
		return &row{Change: changeset.Change{Effect: protocol.Effect{Kind: kind, Path: path}}}
	}
	in := filepath.Join(t.TempDir(), "Invoices")
	folder, file := of(protocol.EffectCreate, in), of(protocol.EffectCreate, filepath.Join(in, "a.pdf"))
	click, submit, other := of(protocol.EffectSend, ""), of(protocol.EffectSend, ""), of(protocol.EffectSend, "")
	click.twin, submit.twin, file.twin = submit, file, click
	(&card{rows: []*row{folder, click, submit, file, other}}).untick([]int{0})
	if !click.skipped || !submit.skipped || !file.skipped || other.skipped {
		t.Errorf("left out: the click %v, the form %v, the file %v, another send %v", click.skipped, submit.skipped, file.skipped, other.skipped)
	}
}
