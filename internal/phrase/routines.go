package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// Permit says in a sentence what a permit allows, with its folders as show spells them.
func Permit(p protocol.Permit, show func(path string) string) string {
	return Sentence(forUser().Permit(p, show))
}

// Permit is like the function [Permit], but gives a clause.
func (v Voice) Permit(p protocol.Permit, show func(path string) string) string {
	return Visible(v.permit(p, show))
}

func (v Voice) permit(p protocol.Permit, show func(path string) string) string {
	switch what, where := v.things(p), v.area(p, show); p.Kind {
	case protocol.PermitCreate:
		return v.Sprintf("create new %s in %s", what, where)
	case protocol.PermitFolder:
		return v.Sprintf("make the folder %s", where)
	case protocol.PermitCopy:
		return v.Sprintf("copy %s from %s to %s", what, show(p.From), where)
	case protocol.PermitMove:
		if p.From == p.In && p.Depth == 0 {
			return v.Sprintf("rename %s in %s", what, where)
		}
		return v.Sprintf("move %s from %s to %s", what, show(p.From), where)
	case protocol.PermitReplace:
		return v.Sprintf("change %s in %s", what, where)
	case protocol.PermitTrash:
		return v.Sprintf("delete %s in %s", what, where)
	case protocol.PermitRun:
		if p.Language == protocol.CommandPython {
			return v.Sprintf("run exactly the Python script “%s”, confined, which can change anything in the workspace", p.Command)
		}
		return v.Sprintf("run exactly the command “%s” in %s, confined, which can change anything in the workspace", p.Command, where)
	case protocol.PermitFetch:
		return v.pages(p)
	case protocol.PermitSearch:
		return v.Sprintf("search at %s for exactly %s", p.Host, v.quoted(p.Requests))
	case protocol.PermitRemind:
		return v.Text("set reminders that do not repeat")
	}
	return string(p.Kind)
}

func (v Voice) things(p protocol.Permit) string {
	switch {
	case p.Folders:
		return v.Text("whole folders")
	case len(p.Names) > 0:
		return v.quoted(p.Names)
	case len(p.Types) == 0:
		return v.Text("files of any type")
	}
	var kinds []string
	if named := slices.DeleteFunc(slices.Clone(p.Types), func(t string) bool { return t == "" }); len(named) > 0 {
		kinds = append(kinds, v.Sprintf("%s files", v.List(named)))
	}
	if slices.Contains(p.Types, "") {
		kinds = append(kinds, v.Text("files without an extension"))
	}
	return v.List(kinds)
}

func (v Voice) area(p protocol.Permit, show func(path string) string) string {
	switch {
	case p.In == "":
		return ""
	case p.Depth == 0:
		return show(p.In)
	case p.Depth == 1 && p.Numbered:
		return v.Sprintf("%s or a numbered folder in it", show(p.In))
	case p.Depth == 1:
		return v.Sprintf("%s or a folder in it", show(p.In))
	case p.Numbered:
		return v.Sprintf("%s or a numbered folder in it, %d levels deep at most", show(p.In), p.Depth)
	}
	return v.Sprintf("%s or a folder in it, %d levels deep at most", show(p.In), p.Depth)
}

func (v Voice) pages(p protocol.Permit) string {
	switch {
	case !p.Links:
		return v.Sprintf("read exactly %s", v.List(p.Requests))
	case len(p.Requests) == 0:
		return v.Sprintf("read the pages of %s that the web links to", p.Host)
	}
	return v.Sprintf("read %s, and the pages of %s that the web links to", v.List(p.Requests), p.Host)
}

func (v Voice) quoted(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, v.Sprintf("“%s”", text))
	}
	return v.List(quoted)
}

// Trigger says in a clause when a routine runs.
func Trigger(t protocol.Trigger, show func(path string) string) string {
	return forUser().trigger(t, show)
}

func (v Voice) trigger(t protocol.Trigger, show func(path string) string) string {
	switch {
	case t.Repeat != "":
		return v.Repeat(t.At, t.Repeat, t.Zone)
	case t.Folder == "":
		return ""
	case len(t.Patterns) == 0:
		return Visible(v.Sprintf("whenever a file arrives in %s", show(t.Folder)))
	}
	return Visible(v.Sprintf("whenever a file like %s arrives in %s", strings.Join(t.Patterns, v.comma), show(t.Folder)))
}

// Terms returns the lines that a card must show under the row that makes a routine, and nil for any other.
func Terms(e protocol.Effect) []string {
	if e.Entry == nil || e.Entry.Routine == nil || e.Entry.Action != protocol.EntryAdd {
		return nil
	}
	return RoutineTerms(*e.Entry.Routine)
}

// RoutineTerms returns a line for each thing that the user agrees to with a routine, which the host has put in words.
func RoutineTerms(r protocol.Routine) []string {
	lines := []string{
		i18n.Sprintf("Request: %s", Visible(r.Request)), i18n.Sprintf("When: %s", cmp.Or(r.When, "–")),
		i18n.Sprintf("Workspace: %s", Visible(r.Workspace)), i18n.Sprintf("Spending cap for each run: %s", Dollars(r.Cap)),
	}
	if len(r.Grant) > 0 {
		lines = append(lines, i18n.Text("Without asking, a run may:"))
	}
	for i, p := range r.Grant {
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, p.Words))
	}
	return append(lines, r.Notes...)
}

func routineVerbs(e protocol.ShelfEntry) [2]i18n.Message {
	switch {
	case e.Action == protocol.EntryAdd:
		return [2]i18n.Message{"create", "created"}
	case e.Action == protocol.EntryRemove:
		return [2]i18n.Message{"delete", "deleted"}
	case e.Text == protocol.RoutinePaused:
		return [2]i18n.Message{"pause", "paused"}
	}
	return [2]i18n.Message{"resume", "resumed"}
}

func (v Voice) routineEntry(e protocol.ShelfEntry, did string) string {
	return v.Sprintf("%s the routine “%s”", did, e.Title)
}
