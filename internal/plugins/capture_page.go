package plugins

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/picture"
	"steward/protocol"
)

const maxScreenshotBytes = 50_000_000

type captureArgs struct {
	Path     string `json:"path,omitempty"`
	Question string `json:"question,omitempty" jsonschema:"maxLength=1000"`
}

func init() {
	register(capability.Spec[captureArgs]{
		Descriptor: capability.Descriptor{
			Name:        "capture_page",
			Description: "Screenshot what is in view. Save it as a PNG at path, or have a model that sees answer a question about it.",
			Title:       "Take a screenshot",
			About:       "Save a picture of the browser's page, or show it to a model that sees.",
			Manual:      "browser.md#screenshots",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend, protocol.EffectCreate},
			Looks:       true, // unless it saves, which the binder then refuses
		},
		Prepare: func(_ capability.View, args captureArgs) (effects, error) { return args.prepare("capture") },
		Run: onPage(func(ctx context.Context, tab *browser.Page, h capability.Handles, args captureArgs) (capability.Result, error) {
			return args.capture(ctx, tab, h, false)
		}),
	})
}

func (a captureArgs) prepare(action string) (effects, error) {
	step := capability.Browse(capability.BrowserStep{Action: action})
	switch extension := strings.ToLower(path.Ext(a.Path)); {
	case a.Path == "":
		return effects{step}, nil
	case extension == ".pdf" || extension != ".png" && picture.Named(a.Path):
		return nil, i18n.New("a screenshot is a PNG, so its name ends in .png")
	}
	return effects{step, capability.Await(a.Path, "screenshot.png", maxScreenshotBytes)}, nil
}

// capture shows the picture to a model unless it is only to be saved.
func (a captureArgs) capture(ctx context.Context, tab *browser.Page, handles capability.Handles, whole bool) (capability.Result, error) {
	host, ok := handles.(interface {
		capability.Receiver
		capability.Onlooker
	})
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	shot, err := tab.Reader("").Capture(ctx, whole)
	if err != nil {
		return capability.Result{}, err
	}
	var result capability.Result
	if thumbnail, _, err := picture.Thumbnail(bytes.NewReader(shot.PNG)); err == nil { // it may be too large for one
		result.Preview = &protocol.Preview{Kind: protocol.PreviewPicture, Thumbnails: []protocol.Thumbnail{thumbnail}}
	}
	if shot.Blanked > 0 {
		result.Text += fmt.Sprintf("[Left blank, for a password or a frame of another site: %s.]\n", phrase.English.Count(shot.Blanked, "place"))
	}
	if shot.Cut {
		result.Text += "[The page is larger than a picture may be, so this is its top left part.]\n"
	}
	if a.Path != "" {
		if err := host.Receive(ctx, "", bytes.NewReader(shot.PNG)); err != nil || a.Question == "" {
			return result, err
		}
	}
	sight, err := host.Look(ctx, shot.PNG, cmp.Or(a.Question, "What does it show?"))
	if err != nil {
		return capability.Result{}, err
	}
	result.Text += fmt.Sprintf("%s looked at the screenshot, and said: %q", sight.By, sight.Answer)
	result.Summary = i18n.Sprintf("showed a screenshot of %s to %s", browser.Site(tab.URL()), sight.By)
	result.Read = &capability.Reading{Path: browser.Site(tab.URL()), Doubts: []string{phrase.Sentence(result.Summary)}}
	return result, nil
}
