// Package routine keeps the user's routines, and says what their standing grants cover.
//
// A grant is derived from the host's record of one task, and can afterwards only be narrowed.
// Its folders are real paths, and so are those of effects: no link or alias leads into a permit.
package routine

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"steward/internal/pathguard"
	"steward/protocol"
)

// Covers reports whether one of a grant's permits allows an effect.
// Whether the effect needs a person, whatever the grant, is for the caller to know.
func Covers(grant []protocol.Permit, e protocol.Effect) bool {
	need, ok := needOf(e)
	return ok && slices.ContainsFunc(grant, func(p protocol.Permit) bool {
		if need.Kind == protocol.PermitFolder && puts(p) {
			return reaches(p, need)
		}
		return within(need, p)
	})
}

// CoversLink reports whether a grant lets a run open a page, given that the web links to it.
func CoversLink(grant []protocol.Permit, send protocol.Send) bool {
	need, ok := needOfSend(send)
	need.Requests, need.Links = nil, true
	return ok && slices.ContainsFunc(grant, func(p protocol.Permit) bool { return within(need, p) })
}

// Stretches reports whether an effect moves a folder to where a permit would then reach into it.
func Stretches(grant []protocol.Permit, e protocol.Effect) bool {
	return e.Kind == protocol.EffectMove && e.Folder && slices.ContainsFunc(grant, func(p protocol.Permit) bool {
		holds := func(folder string) bool { return folder != "" && pathguard.Within(e.To, folder) }
		return holds(p.From) || holds(p.In)
	})
}

// Beyond returns the first permit of asked that allows something which no one permit of grant does, or nil.
func Beyond(asked, grant []protocol.Permit) *protocol.Permit {
	for _, p := range asked {
		if !slices.ContainsFunc(grant, func(given protocol.Permit) bool { return within(p, given) }) {
			return &p
		}
	}
	return nil
}

// needOf returns the narrowest permit that allows an effect, and false if none can.
func needOf(e protocol.Effect) (protocol.Permit, bool) {
	switch {
	case e.Entry != nil || e.Address != "" || e.Restored:
		return protocol.Permit{}, false
	case e.Send != nil:
		return needOfSend(*e.Send)
	case e.Reminder != nil:
		return protocol.Permit{Kind: protocol.PermitRemind}, e.Reminder.Repeat == ""
	case e.Command != nil:
		c := e.Command
		held := c.Tier == protocol.TierOrdinary && c.Confinement.Full() && !c.Network
		// One that follows another starts in a folder that is not known yet.
		return protocol.Permit{Kind: protocol.PermitRun, In: c.Folder, Command: c.Text, Language: c.Language}, held && !c.Follows
	}
	return needOfChange(e)
}

func needOfSend(s protocol.Send) (protocol.Permit, bool) {
	address, err := url.Parse(s.URL)
	if err != nil || s.Apart {
		return protocol.Permit{}, false
	}
	host := address.Scheme + "://" + strings.ToLower(s.Recipient())
	if s.Channel == protocol.ChannelSearch {
		return protocol.Permit{Kind: protocol.PermitSearch, Host: host, Requests: []string{s.Payload}}, true
	}
	return protocol.Permit{Kind: protocol.PermitFetch, Host: host, Requests: []string{s.URL}}, s.Channel == "" && s.Opens()
}

func needOfChange(e protocol.Effect) (need protocol.Permit, ok bool) {
	from, to := "", e.Path
	switch {
	case e.Kind == protocol.EffectCreate && e.Folder:
		return protocol.Permit{Kind: protocol.PermitFolder, In: e.Path}, true
	case e.Kind == protocol.EffectCreate && e.From != "":
		need.Kind, from = protocol.PermitCopy, e.From
	case e.Kind == protocol.EffectCreate:
		need.Kind = protocol.PermitCreate
	case e.Kind == protocol.EffectMove:
		need.Kind, from, to = protocol.PermitMove, e.Path, e.To
	case e.Kind == protocol.EffectReplace:
		need.Kind, need.Names = protocol.PermitReplace, []string{filepath.Base(to)}
	case e.Kind == protocol.EffectTrash:
		need.Kind = protocol.PermitTrash
	default:
		return need, false
	}
	if need.In, need.Folders = filepath.Dir(to), e.Folder; from != "" {
		need.From = filepath.Dir(from)
	}
	if e.Folder {
		return need, true
	}
	need.Types = []string{typeOf(to)}
	// A file that could be given another type would come under the permits for that.
	return need, from == "" || typeOf(from) == typeOf(to)
}

func typeOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// puts reports whether a permit brings something new to its folders, and so may make them.
func puts(p protocol.Permit) bool {
	return slices.Contains([]protocol.PermitKind{protocol.PermitCreate, protocol.PermitFolder, protocol.PermitCopy, protocol.PermitMove}, p.Kind)
}

// within reports whether wide allows all that p does. It is the one rule, for an effect as for a narrowed permit.
func within(p, wide protocol.Permit) bool {
	alike := p.Kind == wide.Kind && p.Folders == wide.Folders && samePath(p.From, wide.From) &&
		p.Command == wide.Command && p.Language == wide.Language && p.Host == wide.Host
	keepsTo := func(some, all []string) bool { return len(all) == 0 || len(some) > 0 && among(some, all) }
	return alike && reaches(wide, p) && keepsTo(p.Types, wide.Types) && keepsTo(keys(p.Names), keys(wide.Names)) &&
		among(p.Requests, wide.Requests) && (wide.Links || !p.Links)
}

// reaches reports whether all the folders of p are among those of wide.
func reaches(wide, p protocol.Permit) bool {
	if wide.In == "" || p.Depth < 0 {
		return p.In == "" && p.Depth == 0
	}
	if p.In != filepath.Clean(p.In) || !pathguard.Within(wide.In, p.In) {
		return false
	}
	below := names(p.In)[len(names(wide.In)):]
	switch {
	case p.Depth > wide.Depth-len(below):
		return false
	case !wide.Numbered:
		return true
	case len(below) > 0:
		return isNumbered(below[0])
	}
	return p.Depth == 0 || p.Numbered
}

func names(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == filepath.Separator })
}

func isNumbered(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) }

func samePath(a, b string) bool { return pathguard.Key(a) == pathguard.Key(b) }

func keys(names []string) (folded []string) {
	for _, name := range names {
		folded = append(folded, pathguard.Key(name))
	}
	return folded
}

func among(some, all []string) bool {
	return !slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
}
