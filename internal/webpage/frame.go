package webpage

import (
	"context"
	"crypto/sha256"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// tagLetters is how many letters of a ref stand for its document.
const tagLetters = 5

// A Frame is one document of a page.
type Frame struct {
	Link
	Title string
	// Owner is the iframe element, or nil for the page itself.
	Owner *Element
	// Root is nil if the frame was not read: its site is not granted, or it did not answer.
	Root *Element

	tag  string // differs for each document that is ever loaded
	base string // of relative addresses
	ids  map[string][]*Element
	// heldPassword is true if one was ever typed into this document, whose scripts may still have it.
	heldPassword bool
	patience     time.Duration
}

// tags returns that of each document which the frame's session reaches.
func (f *Frame) tags(ctx context.Context) (map[cdp.FrameID]string, error) {
	reply, err := ask(ctx, f.patience, f.Session, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	found := map[cdp.FrameID]string{}
	for trees := []*page.FrameTree{reply.FrameTree}; len(trees) > 0; trees = append(trees[1:], trees[0].ChildFrames...) {
		found[trees[0].Frame.ID] = tagOf(trees[0].Frame)
	}
	return found, nil
}

// tagOf names a document by the browser's random id for its loading. So nothing has to be remembered
// for a ref to stay the same, and none comes again in another tab or after a restart.
func tagOf(f *cdp.Frame) string {
	sum := sha256.Sum256([]byte(string(f.ID) + string(f.LoaderID)))
	for i := range tagLetters {
		sum[i] = 'a' + sum[i]%26
	}
	return string(sum[:tagLetters])
}

// byID returns the element that an id means where from is. Each shadow root has ids of its own,
// and the browser's list does not say which root an element is in, so of several it takes the nearest.
func (f *Frame) byID(id string, from *Element) *Element {
	candidates := f.ids[id]
	if len(candidates) == 1 {
		return candidates[0]
	}
	for around := from; around != nil && len(candidates) > 0; around = around.Parent {
		if inside := around.among(candidates); len(inside) > 0 {
			return inside[0]
		}
	}
	return nil
}
