package capability

import (
	"cmp"

	"steward/internal/wiki"
	"steward/protocol"
)

// A WikiReader is [Handles] that reach the wiki, for a call with the effect [ReadWiki].
type WikiReader interface {
	Wiki() (wiki.Wiki, error)
}

// ReadWiki asks to read the wiki. Like [WritePage], it is only for the capabilities of the group [Wiki].
func ReadWiki() Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectRead, Address: wiki.Root}}
}

// WritePage asks for a page of the wiki with this content. It replaces one that is there.
func WritePage(address string, content []byte) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectCreate, Address: cmp.Or(address, wiki.Root)}, Content: content}
}
