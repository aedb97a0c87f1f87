package plugins

import (
	"context"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/webpage"
	"steward/protocol"
)

type debugArgs struct {
	Action     string `json:"action" jsonschema:"enum=record,enum=requests,enum=evaluate,enum=screenshot,enum=emulate"`
	Request    int    `json:"request,omitempty" jsonschema:"minimum=1"`
	Expression string `json:"expression,omitempty" jsonschema:"maxLength=4000"`
	Device     string `json:"device,omitempty" jsonschema_description:"phone, tablet, WIDTHxHEIGHT or off"`
	captureArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[debugArgs]{
		Descriptor: capability.Descriptor{
			Name: "debug_page",
			Description: "record network traffic, then list its requests or show one; evaluate a JavaScript expression that only reads; " +
				"screenshot the whole page, as capture_page does; emulate a device.",
			Title:   "Debug the page",
			About:   "Record a page's requests, evaluate an expression, capture the whole page or emulate a device. It always asks.",
			Manual:  "browser.md#styles-and-debugging",
			Group:   capability.Browser,
			Effects: kinds{protocol.EffectSend, protocol.EffectCreate},
		},
		Prepare: prepareDebug,
		Run:     onPage(debugPage),
	})
}

func prepareDebug(_ capability.View, args debugArgs) (effects, error) {
	step := capability.BrowserStep{Action: args.Action}
	switch args.Action {
	case "screenshot":
		return args.prepare("capture all")
	case "record":
		step.Action = "record requests"
	case "requests":
		step.Action = "read requests"
	case "evaluate":
		if step.Payload = args.Expression; strings.TrimSpace(args.Expression) == "" {
			return nil, i18n.New(`evaluate needs an "expression"`)
		}
	case "emulate":
		step.Payload = args.Device
		if _, err := webpage.ParseDevice(args.Device); err != nil {
			return nil, err
		}
	}
	return effects{capability.Browse(step)}, nil
}

func debugPage(ctx context.Context, tab *browser.Page, handles capability.Handles, args debugArgs) (result capability.Result, err error) {
	reader, page := tab.Reader(""), newPage(handles, "debug_page", args.Offset)
	var lines []string
	switch {
	case args.Action == "screenshot":
		return args.capture(ctx, tab, handles, true)
	case args.Action == "evaluate":
		result.Text, err = reader.Evaluate(ctx, args.Expression, handles.PageBytes())
	case args.Action == "emulate":
		device, _ := webpage.ParseDevice(args.Device) // Prepare has checked it
		result.Text, err = "Done, for this tab. A page that chooses its layout as it loads needs a reload.", reader.Emulate(ctx, device)
	case args.Action == "record":
		result.Text, err = "Recording. Reload the page or act on it, and then use the action requests.", reader.Record(ctx)
	case args.Request > 0:
		lines, err = reader.Request(ctx, args.Request)
		result.Text = page.fill(lines).text("")
	default:
		lines, err = reader.Requests(ctx)
		result.Text = page.fill(lines).text("The page has made no request since the recording began.")
	}
	if err != nil {
		return capability.Result{}, err
	}
	return result, nil
}
