package webpage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/runtime"
)

// A reading is a snapshot while it is made.
type reading struct {
	*Snapshot
	patience time.Duration
	links    []Link
	count    int // of elements
}

// A listing is the browser's account of the documents in one process.
type listing struct {
	domsnapshot.CaptureSnapshotResult
	// tags has those that stayed while it was made.
	tags map[cdp.FrameID]string
}

func (l listing) frameOf(doc *domsnapshot.DocumentSnapshot) cdp.FrameID {
	return cdp.FrameID(stringAt(l.Strings, doc.FrameID))
}

func (r *reading) add(link Link, owner *Element) *Frame {
	f := &Frame{Link: link, Owner: owner, patience: r.patience}
	if r.Frames = append(r.Frames, f); owner != nil {
		owner.inner = f
	}
	return f
}

// process reads a frame from a new listing.
func (r *reading) process(ctx context.Context, f *Frame) error {
	before, err := f.tags(ctx)
	if err != nil {
		return err
	}
	if err := r.measure(ctx, f); err != nil {
		return err
	}
	var l listing
	params := domsnapshot.CaptureSnapshotParams{ComputedStyles: styleNames()}
	if l.CaptureSnapshotResult, err = ask(ctx, 3*f.patience, f.Session, domsnapshot.CaptureSnapshot, params); err != nil {
		return err
	}
	if l.tags, err = f.tags(ctx); err != nil {
		return err
	}
	maps.DeleteFunc(l.tags, func(id cdp.FrameID, tag string) bool { return before[id] != tag })
	return r.document(ctx, l, f)
}

// measure refuses a frame that is too large before the browser spends time on listing it.
func (r *reading) measure(ctx context.Context, f *Frame) error {
	value, err := f.run(ctx, sizeScript, runtime.CallFunctionOnParams{ReturnByValue: new(true)})
	if err != nil {
		return err
	}
	var size [2]int
	if err := json.Unmarshal(value.Value, &size); err != nil {
		return err
	}
	if r.count+size[0] > maxElements || size[1] > maxCharacters {
		return ErrTooLarge
	}
	return nil
}

// document makes the elements of one frame of a listing, and of the frames within it.
func (r *reading) document(ctx context.Context, l listing, f *Frame) error {
	index := slices.IndexFunc(l.Documents, func(doc *domsnapshot.DocumentSnapshot) bool { return l.frameOf(doc) == f.ID })
	if f.tag = l.tags[f.ID]; f.tag == "" || index < 0 {
		return errMoving
	}
	d := decode(l.Strings, l.Documents[index], f)
	if r.count += d.elements; r.count > maxElements {
		return ErrTooLarge
	}
	// The listing came through the session of another frame. This frame's own refuses if it has left its site.
	if err := r.passwords.recall(ctx, f); err != nil {
		return err
	}
	f.Root = d.root
	for _, owner := range d.owners {
		var id cdp.FrameID
		if index, local := d.documents[owner]; local {
			id = l.frameOf(l.Documents[index])
		}
		// A frame that fails is left unread, and does not take the page with it.
		if err := r.inner(ctx, l, owner, id); ctx.Err() != nil || errors.Is(err, ErrTooLarge) {
			return cmp.Or(ctx.Err(), err)
		}
		if inner := owner.inner; inner != nil {
			if owner.nodes, owner.Children = nil, nil; inner.Root != nil {
				owner.append(inner.Root)
			}
		}
	}
	return nil
}

// inner reads the frame of an owner. Its id is "" unless it is in the same listing.
func (r *reading) inner(ctx context.Context, l listing, owner *Element, id cdp.FrameID) error {
	local := id != ""
	if len(r.Frames) > maxFrames {
		return nil
	}
	if !local {
		described, err := ask(ctx, owner.Frame.patience, owner.Frame.Session, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: owner.Node})
		if err != nil {
			return err
		}
		id = described.Node.FrameID
	}
	at := slices.IndexFunc(r.links, func(link Link) bool { return link.ID == id })
	if at < 0 {
		return nil
	}
	switch f := r.add(r.links[at], owner); {
	case !f.Granted:
		return nil
	case local:
		return r.document(ctx, l, f)
	default:
		return r.process(ctx, f)
	}
}
