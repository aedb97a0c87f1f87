package plugins

import (
	"context"

	"steward/internal/browser"
	"steward/internal/capability"
)

type iframeArgs struct {
	Frame  string `json:"frame" jsonschema:"minLength=1"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func (a iframeArgs) frame() string { return a.Frame }

func init() {
	register(capability.Spec[iframeArgs]{
		Descriptor: pageReader("iframe_content",
			"Read a frame of another site, by the address that the page's text gives. Other tools take that as frame too.",
			"Read a frame", "Read a part of the page that comes from another site, once you allow that site."),
		Prepare: preparePageRead[iframeArgs],
		Run:     onPage(iframeContent),
	})
}

func iframeContent(ctx context.Context, tab *browser.Page, handles capability.Handles, args iframeArgs) (capability.Result, error) {
	s, err := tab.Reader(args.Frame).Snapshot(ctx)
	if err != nil {
		return capability.Result{}, err
	}
	return showContent(ctx, s.Top().Root, "iframe_content", args.Offset, handles.PageBytes())
}
