package plugins

import (
	"context"
	"errors"

	"steward/internal/capability"
	"steward/protocol"
)

type downloadArgs struct {
	URL  string `json:"url"`
	Path string `json:"path" jsonschema_description:"The new file, or a folder to keep the name in the address. End a new folder with /"`
}

func init() {
	register(capability.Spec[downloadArgs]{
		Descriptor: capability.Descriptor{
			Name:        "download_file",
			Description: "Save the file at a web address. Nothing is overwritten. Send several in one reply, and use them in the next.",
			Title:       "Download a file",
			About:       "Save a file from the web in a folder, marked as a download.",
			Manual:      "web.md#downloads",
			Group:       capability.Web,
			Effects:     kinds{protocol.EffectSend, protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args downloadArgs) (effects, error) {
			return effects{capability.Send(protocol.Send{URL: args.URL}), capability.Await(args.Path, "", capability.MaxDownloadBytes)}, nil
		},
		Run: func(ctx context.Context, h capability.Handles, args downloadArgs) (capability.Result, error) {
			downloader, ok := h.(capability.Downloader)
			if !ok {
				return capability.Result{}, errors.ErrUnsupported
			}
			return capability.Result{Source: args.URL}, downloader.Download(ctx)
		},
	})
}
