package plugins

import (
	"context"
	"fmt"
	"time"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type cookieArgs struct {
	Action string `json:"action" jsonschema:"enum=list,enum=get,enum=set,enum=delete,enum=clear"`
	Name   string `json:"name,omitempty" jsonschema:"maxLength=1000"`
	Value  string `json:"value,omitempty" jsonschema:"maxLength=4000"`
}

func init() {
	register(capability.Spec[cookieArgs]{
		Descriptor: capability.Descriptor{
			Name:        "manage_cookies",
			Description: "The current site's cookies. list gives no values.",
			Title:       "Manage cookies",
			About:       "List, read, set or delete the cookies of the site that is open.",
			Manual:      "browser.md#what-asks",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareCookies,
		Run:     onPage(manageCookies),
	})
}

func prepareCookies(_ capability.View, args cookieArgs) (effects, error) {
	if named := args.Action != "list" && args.Action != "clear"; named != (args.Name != "") {
		return nil, i18n.New(`"name" goes with get, set and delete, and only with them`)
	}
	step := capability.BrowserStep{Action: args.Action + " cookie", Payload: args.Name}
	if args.Name == "" {
		step.Action += "s"
	} else if args.Action == "set" {
		step.Payload += "=" + args.Value
	}
	return effects{capability.Browse(step)}, nil
}

func manageCookies(ctx context.Context, page *browser.Page, handles capability.Handles, args cookieArgs) (capability.Result, error) {
	switch args.Action {
	case "set":
		return capability.Result{Text: "The cookie is set."}, page.SetCookie(ctx, args.Name, args.Value)
	case "delete", "clear":
		deleted, err := page.DeleteCookies(ctx, args.Name)
		return capability.Result{Text: fmt.Sprintf("Cookies deleted: %d.", deleted)}, err
	}
	cookies, err := page.Cookies(ctx)
	var rows []string
	for _, c := range cookies {
		expires := "with the session"
		if !c.Session {
			expires = time.Unix(int64(c.Expires), 0).UTC().Format(time.DateOnly)
		}
		if row := fmt.Sprintf("%.200q for %s%.200s, ends %s", c.Name, c.Domain, c.Path, expires); args.Action == "list" {
			rows = append(rows, row)
		} else if c.Name == args.Name {
			rows = append(rows, row+": "+c.Value)
		}
	}
	// The source is not the page, since a credential must not go into that under the site's grant.
	source := i18n.Sprintf("the cookies of %s", browser.Site(page.URL()))
	return capability.Result{Text: asManyAsFit(handles, rows, "There is no such cookie."), Source: source}, err
}
