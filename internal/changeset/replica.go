package changeset

import (
	"context"
	"io"
	"io/fs"
)

// Replicate copies a file or folder of Steward's own as a move across volumes would: read back,
// synced, and with its times and guards. Both paths are real. All that it writes also goes to tally.
func Replicate(ctx context.Context, from, to string, tally io.Writer) error {
	d := *system
	d.Create = func(path string, perm fs.FileMode) (draft, error) {
		file, err := system.Create(path, perm)
		return talliedDraft{file, tally}, err
	}
	return d.copyTree(ctx, from, to)
}

type talliedDraft struct {
	draft
	tally io.Writer
}

func (t talliedDraft) Write(p []byte) (int, error) { return io.MultiWriter(t.draft, t.tally).Write(p) }
