package plugins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/prototype"
	"steward/protocol"
)

const namesInResult = 20

type previewArgs struct {
	Name   string `json:"name" jsonschema:"minLength=1,maxLength=80" jsonschema_description:"Shown to the user. Use it again for a new version"`
	HTML   string `json:"html,omitempty" jsonschema_description:"The whole page. Leave it out to get back what you showed under this name"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Characters to skip in what you get back"`
}

func init() {
	register(capability.Spec[previewArgs]{
		Descriptor: capability.Descriptor{
			Name: "preview_ui",
			Description: "Show the user a static HTML prototype, or get an earlier one back. It runs no scripts and loads nothing: " +
				"use inline CSS, inline SVG and #links. Nothing that the user enters in it comes back to you.",
			Title:  "Show a prototype",
			About:  "Show a mock-up of a page or an app. Nothing in it runs or loads.",
			Manual: "panel.md#prototypes",
			Group:  capability.Interface,
		},
		Run: func(_ context.Context, handles capability.Handles, args previewArgs) (capability.Result, error) {
			gallery, ok := handles.(capability.Gallery)
			if !ok {
				return capability.Result{}, i18n.New("prototypes cannot be shown here; answer in words")
			}
			if args.Name = strings.TrimSpace(args.Name); args.Name == "" {
				return capability.Result{}, i18n.New("give the prototype a name")
			}
			if strings.TrimSpace(args.HTML) == "" {
				return retrievePrototype(gallery, args, handles.PageBytes())
			}
			return showPrototype(gallery, args)
		},
	})
}

func showPrototype(gallery capability.Gallery, args previewArgs) (capability.Result, error) {
	page, err := prototype.Clean(args.HTML)
	if err != nil {
		return capability.Result{}, i18n.Errorf("cannot show %q: %w", args.Name, err)
	}
	text := fmt.Sprintf("The user sees %q. Do not repeat its HTML in your answer.", args.Name)
	if len(page.Removed) > 0 {
		text += " These were left out, since it may run and load nothing: " +
			phrase.Clip(strings.Join(phrase.English.Some(page.Removed, namesInResult), ", "), 400) + "."
	}
	result := capability.Result{Text: text, Summary: i18n.Sprintf("showed the prototype “%s”", args.Name)}
	return result, gallery.ShowPrototype(protocol.PrototypeShown{Name: args.Name, HTML: args.HTML})
}

func retrievePrototype(gallery capability.Gallery, args previewArgs, room int) (capability.Result, error) {
	shown, err := gallery.Prototypes()
	if err != nil {
		return capability.Result{}, err
	}
	var names []string
	for _, p := range slices.Backward(shown) {
		if strings.EqualFold(p.Name, args.Name) {
			return capability.Result{
				Text:    excerpt(p.HTML, args.Offset, room),
				Summary: i18n.Sprintf("looked at the prototype “%s”", p.Name), Source: i18n.Text("an earlier prototype"),
			}, nil
		}
		if name := fmt.Sprintf("%q", p.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return capability.Result{}, i18n.New("this conversation has no prototype yet; give html to show one")
	}
	return capability.Result{}, i18n.Errorf("there is no prototype %q; this conversation has %s",
		args.Name, strings.Join(phrase.English.Some(names, namesInResult), ", "))
}

// excerpt returns about room bytes of source, after offset characters.
func excerpt(source string, offset, room int) string {
	chars := []rune(source)
	if offset >= len(chars) {
		return fmt.Sprintf("There is nothing past offset %d.", offset)
	}
	rest := string(chars[offset:])
	for at := range rest {
		if at >= room {
			return fmt.Sprintf("%s\n[There is more. For the rest, call preview_ui again with offset %d.]", rest[:at], offset)
		}
		offset++
	}
	return rest
}
