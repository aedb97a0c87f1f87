package policy

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/protocol"
)

// nameIn returns the file's name in the address of a plain request.
func nameIn(send protocol.Send) string {
	address, err := netguard.Parse(send.URL)
	if err != nil || send.Channel != "" {
		return ""
	}
	// A leading dot would hide the file.
	return cmp.Or(strings.TrimLeft(pathguard.Portable(path.Base(strings.Trim(address.Path, "/"))), ". "), "download")
}

// Download implements [capability.Downloader].
func (h handles) Download(ctx context.Context) error {
	file := h.call.awaited()
	if file == nil || file.twin == nil || file.twin.Send.Channel != "" {
		return errors.New("no download was approved")
	}
	address, err := netguard.Parse(file.twin.Send.URL)
	if err != nil {
		return err
	}
	// Without this, an archive that is served as compressed would be saved unpacked.
	asStored := http.Header{"Accept-Encoding": {"identity"}}
	stream, err := h.pipeline.NetGuard().Open(ctx, netguard.Request{Address: address, Header: asStored, Elsewhere: h.noteRedirect})
	if err != nil {
		return h.unsaved(err)
	}
	defer stream.Close()
	if stream.Size > file.Limit {
		return h.unsaved(changeset.TooLarge(file.Limit))
	}
	var content io.Reader = stream
	if strings.EqualFold(stream.Header.Get("Content-Encoding"), "gzip") && !hasExtension(file.Path, " gz tgz svgz ") {
		if content, err = gzip.NewReader(stream); err != nil {
			return h.unsaved(err)
		}
	}
	return h.Receive(ctx, address.String(), content)
}

func (h handles) unsaved(cause error) error {
	return i18n.Errorf("%s was not saved: %w", h.pipeline.Guard.Show(h.call.awaited().Path), cause)
}
