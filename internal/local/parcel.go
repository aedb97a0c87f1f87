package local

import (
	"cmp"
	"context"
	"time"

	"steward/protocol"
)

// A parcel is a download with its files, of which several are delivered under one measure of progress.
type parcel struct {
	download
	blobs []blob
	// unpack, if set, turns the files into the one at unpacked.
	unpack   func() error
	unpacked string
}

// deliver goes on after a parcel has failed, and returns the first failure.
func deliver(ctx context.Context, parcels []*parcel, report func(protocol.Progress)) error {
	var all protocol.Progress
	for _, p := range parcels {
		here := p.measure(p.blobs)
		all.Done, all.Total = all.Done+here.Done, all.Total+here.Total
	}
	var faults []error
	for _, p := range parcels {
		others := all.Done - p.measure(p.blobs).Done
		p.report = func(own protocol.Progress) {
			all.Done = others + own.Done
			report(all)
		}
		faults = append(faults, p.bring(ctx))
	}
	return cmp.Or(faults...)
}

// bring shows the progress of whoever else has claimed the parcel, until it is free.
func (p *parcel) bring(ctx context.Context) error {
	if err := p.makeFolders(p.blobs); err != nil {
		return err
	}
	lock, err := claim(p.folder)
	for ; err != nil; lock, err = claim(p.folder) {
		if protocol.AsError(err).Code != protocol.CodeConflict {
			return err
		}
		p.report(p.measure(p.blobs))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(progressInterval):
		}
	}
	defer lock.Close()
	if sizeOf(p.unpacked) == 0 {
		if err = p.complete(ctx, p.blobs); err == nil && p.unpack != nil {
			err = p.unpack()
		}
	}
	if err == nil {
		p.report(protocol.Progress{Done: p.measure(p.blobs).Total})
	}
	return err
}

// firstOf prefers the end of ctx to the failures that it caused.
func firstOf(ctx context.Context, faults ...error) error {
	if fault := cmp.Or(faults...); fault != nil {
		return cmp.Or(context.Cause(ctx), fault)
	}
	return nil
}
