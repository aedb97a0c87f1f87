package capability

import (
	"context"
	"io"

	"steward/protocol"
)

// MaxDownloadBytes limits a file that comes from the web.
const MaxDownloadBytes = 2_000_000_000

// Await asks for a new file of limit bytes at most, whose content Run hands to a [Receiver]. A call has one at most,
// right after the [Send] that brings it, if any. If path is a folder, the file goes into it under name or a free
// one like it. The default name is the one in the address of a plain request.
func Await(path, name string, limit int64) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Path: path, Limit: limit}, Name: name}
}

// A Receiver is [Handles] that take the content of the call's awaited file. The host makes the file if Run then succeeds.
type Receiver interface {
	// Receive reads content to its end. With the address of its origin, the file is marked as a download.
	Receive(ctx context.Context, origin string, content io.Reader) error
}

// A Downloader is [Handles] that fill the call's awaited file with the answer to its approved request.
type Downloader interface {
	Download(ctx context.Context) error
}
