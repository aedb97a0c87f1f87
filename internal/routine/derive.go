package routine

import (
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
	"steward/protocol"
)

const (
	// MaxPermits keeps a grant short enough to read.
	MaxPermits = 30
	// maxRequests bounds what a run can spell by its choice among the requests to one host.
	maxRequests = 10
	// several is how many files or types it takes for a task to have dealt with whatever was there.
	several = 3
)

// Deeds are what a task really did.
type Deeds struct {
	// Effects took place, and need no person. Their paths are real.
	Effects []protocol.Effect
	// Tops are the granted folders.
	Tops []string
	// Followed are the addresses that it opened because the web linked to them.
	Followed []string
}

// Derive returns the grant that lets a task's job be done again, with the files of that day.
func Derive(deeds Deeds) []protocol.Permit {
	var needs []protocol.Permit
	for _, effect := range deeds.Effects {
		if need, ok := needOf(effect); ok {
			need.Links = need.Kind == protocol.PermitFetch && slices.Contains(deeds.Followed, effect.Send.URL)
			needs = append(needs, need)
		}
	}
	made, grant := layoutOf(needs, deeds.Tops), []protocol.Permit{}
	for _, need := range needs {
		if need.Kind == protocol.PermitFolder && made.filled[pathguard.Key(need.In)] {
			continue // the permit for what went into it makes it too
		}
		if puts(need) {
			need = made.series(need)
		}
		if grant = merge(grant, need); len(grant) > MaxPermits {
			grant = grant[:MaxPermits]
		}
	}
	for i := range grant {
		loosen(&grant[i])
	}
	return grant
}

// merge adds need to the permit that differs from it only in its files or its depth, or else to the grant.
func merge(grant []protocol.Permit, need protocol.Permit) []protocol.Permit {
	at := slices.IndexFunc(grant, func(p protocol.Permit) bool {
		return p.Kind == need.Kind && p.Folders == need.Folders && samePath(p.From, need.From) && samePath(p.In, need.In) &&
			p.Command == need.Command && p.Language == need.Language && p.Host == need.Host
	})
	if at < 0 {
		return append(grant, need)
	}
	p := &grant[at]
	p.Depth, p.Numbered, p.Links = max(p.Depth, need.Depth), p.Numbered || need.Numbered, p.Links || need.Links
	p.Types = union(p.Types, need.Types)
	if len(p.Names) <= several {
		p.Names = union(p.Names, need.Names)
	}
	if len(p.Requests) < maxRequests {
		p.Requests = union(p.Requests, need.Requests)
	}
	return grant
}

func union(a, b []string) []string {
	for _, one := range b {
		if !slices.Contains(a, one) {
			a = append(a, one)
		}
	}
	return a
}

// loosen lifts the limit that the next day's files would not keep to. What is written or deleted always keeps to its types.
func loosen(p *protocol.Permit) {
	if len(p.Names) > several {
		p.Names = nil
	}
	if len(p.Types) >= several && p.From != "" {
		p.Types = nil
	}
	slices.Sort(p.Types)
}

// A layout is the folders that a task made. It knows paths by their keys.
type layout struct {
	tops []string
	// made are all of them, parents those in which it made another, and filled those to which it brought anything.
	made, parents, filled map[string]bool
	// branches are the made folders that one kind of work was spread over.
	branches map[fork]map[string]bool
}

// A fork is one kind of work, at a folder.
type fork struct {
	kind     protocol.PermitKind
	from, at string
}

func forkAbove(folder string, need protocol.Permit) fork {
	return fork{need.Kind, pathguard.Key(need.From), filepath.Dir(folder)}
}

func layoutOf(needs []protocol.Permit, tops []string) layout {
	l := layout{keys(tops), map[string]bool{}, map[string]bool{}, map[string]bool{}, map[fork]map[string]bool{}}
	for _, need := range needs {
		if folder := pathguard.Key(need.In); need.Kind == protocol.PermitFolder {
			l.made[folder], l.parents[filepath.Dir(folder)], l.filled[filepath.Dir(folder)] = true, true, true
		} else if puts(need) {
			l.filled[folder] = true
		}
	}
	for _, need := range needs {
		folder := pathguard.Key(need.In)
		if !puts(need) || need.Kind == protocol.PermitFolder && l.filled[folder] {
			continue
		}
		for ; l.made[folder]; folder = filepath.Dir(folder) {
			at := forkAbove(folder, need)
			if l.branches[at] == nil {
				l.branches[at] = map[string]bool{}
			}
			l.branches[at][filepath.Base(folder)] = true
		}
	}
	return l
}

// series widens need to the folders of a kind, if the task made its folder as one of a kind: a numbered one
// such as 2026, one of several that it sorted things into, or the last on a path unless that lies at the top.
func (l layout) series(need protocol.Permit) protocol.Permit {
	for at, level := need.In, 1; l.made[pathguard.Key(at)]; at, level = filepath.Dir(at), level+1 {
		folder := pathguard.Key(at)
		siblings, numbered := l.branches[forkAbove(folder, need)], true
		for name := range siblings {
			numbered = numbered && isNumbered(name)
		}
		last := !l.parents[folder] && !slices.Contains(l.tops, filepath.Dir(folder))
		if numbered || len(siblings) > 1 || last {
			need.In, need.Depth, need.Numbered = filepath.Dir(at), level, numbered
		}
	}
	return need
}
