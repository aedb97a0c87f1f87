package placement

import (
	"context"
	"time"
)

// settling is how long a window is left to move on before its place is noted.
const settling = 500 * time.Millisecond

// moves has a token once the system has said that a window of this process moved or changed its size.
var moves = make(chan struct{}, 1)

// Follow notes the window's place after each move until ctx ends, since a shutdown gives no warning.
func (m *Memory) Follow(ctx context.Context) {
	if native, ok := m.window.(interface{ reportMoves() }); ok {
		native.reportMoves()
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-moves:
			time.Sleep(settling)
			m.Note()
		}
	}
}
