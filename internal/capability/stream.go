package capability

import (
	"context"
	"io"
	"time"

	"steward/protocol"
)

// A Stream is content that may be too large to hold. The host has it written once
// for the card and once for the disk, and changes nothing unless both are the same.
type Stream struct {
	// Sources are the paths whose [Workbench.Tree] Write reads. Those trees outlive Prepare.
	Sources []string
	Write   func(ctx context.Context, w io.Writer) error
	// Modified is the file's time, or zero for the present.
	Modified time.Time
	// IndexBytes at its end, at most, say what it holds, as a ZIP archive's directory does. The card shows that.
	IndexBytes int
}

// WriteStream asks for a file with this content, at a path that is free.
func WriteStream(path string, content Stream) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path}, Stream: &content}
}
