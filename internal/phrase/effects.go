package phrase

import (
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Tense says whether effects are proposed or have happened.
type Tense int

// The tenses.
const (
	Proposed Tense = iota
	Done
)

// commandInRow is how many characters of a command a clause holds. A card shows them all.
const commandInRow = 150

// CommandsStay is said of a command that ran without a snapshot.
const CommandsStay = "Steward does not know what a command changed, and undo leaves its work alone."

type action struct {
	kind protocol.EffectKind
	copy bool
}

var verbs = map[action][2]i18n.Message{
	{kind: protocol.EffectRead}:               {"read", "read"},
	{kind: protocol.EffectCreate}:             {"create", "created"},
	{kind: protocol.EffectCreate, copy: true}: {"copy", "copied"},
	{kind: protocol.EffectReplace}:            {"change", "changed"},
	{kind: protocol.EffectMove}:               {"move", "moved"},
	{kind: protocol.EffectTrash}:              {"delete", "deleted"},
	{kind: protocol.EffectPersist}:            {"set", "set"},
	{kind: protocol.EffectNotify}:             {"show", "showed"},
	{kind: protocol.EffectRun}:                {"run", "ran"},
}

func verb(e protocol.Effect, tense Tense) i18n.Message {
	if e.Entry != nil {
		return entryVerbs(*e.Entry)[tense]
	}
	if e.Send != nil {
		verbs, _ := sendWords(*e.Send)
		return verbs[tense]
	}
	if e.Restored {
		return [2]i18n.Message{"restore", "restored"}[tense]
	}
	return verbs[action{e.Kind, e.From != ""}][tense]
}

func noun(e protocol.Effect) i18n.Message {
	switch {
	case e.Reminder != nil:
		return "reminder"
	case e.Entry != nil:
		return entryNoun(*e.Entry)
	case e.Notification != nil:
		return "notification"
	case e.Send != nil:
		_, noun := sendWords(*e.Send)
		return noun
	case isPython(e):
		return "Python script"
	case e.Command != nil:
		return "command"
	case e.Folder:
		return "folder"
	case e.Address != "":
		return "wiki page"
	}
	return "file"
}

func isPython(e protocol.Effect) bool {
	return e.Command != nil && e.Command.Language == protocol.CommandPython
}

// Summary counts effects in one clause: "create 1 folder, move 2 files and set 1 reminder".
func Summary(effects []protocol.Effect, tense Tense) string { return forUser().Summary(effects, tense) }

// Summary is like the function [Summary].
func (v Voice) Summary(effects []protocol.Effect, tense Tense) string {
	type group struct{ verb, noun i18n.Message }
	var groups []group
	counts := map[group]int{}
	changed := map[string]bool{}
	for _, e := range effects {
		if e.Kind == protocol.EffectReplace {
			if changed[e.Path] {
				continue // two edits of one file
			}
			changed[e.Path] = true
		}
		g := group{verb(e, tense), noun(e)}
		if !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
		counts[g]++
	}
	var clauses []string
	for _, g := range groups {
		clauses = append(clauses, v.Text(g.verb)+" "+v.Count(counts[g], g.noun))
	}
	return v.in(tense, v.clauses(clauses))
}

func (v Voice) in(tense Tense, clause string) string {
	if tense == Done && clause != "" {
		return v.past + clause
	}
	return clause
}

// Row describes one effect in a clause, with its paths as show spells them.
func Row(e protocol.Effect, tense Tense, show func(path string) string) string {
	return forUser().Row(e, tense, show)
}

// Row is like the function [Row].
func (v Voice) Row(e protocol.Effect, tense Tense, show func(path string) string) string {
	if e.Send != nil && e.Entry == nil {
		return v.in(tense, v.send(*e.Send, tense))
	}
	if e.Address != "" {
		show = func(string) string { return e.Address }
	}
	return v.in(tense, v.row(e, v.Text(verb(e, tense)), show))
}

func (v Voice) row(e protocol.Effect, did string, show func(path string) string) string {
	switch {
	case e.Reminder != nil:
		return v.Sprintf("%s a reminder %s", did, v.Reminder(*e.Reminder))
	case e.Entry != nil:
		return v.entry(*e.Entry, did)
	case e.Notification != nil:
		return v.Sprintf("%s the notification “%s: %s”", did, e.Notification.Title, e.Notification.Message)
	case isPython(e) && e.Ending != "":
		return v.Sprintf("%s the Python script “%s” (%s)", did, Clip(e.Command.Text, commandInRow), e.Ending)
	case isPython(e):
		return v.Sprintf("%s the Python script “%s”", did, Clip(e.Command.Text, commandInRow))
	case e.Command != nil && e.Ending != "":
		return v.Sprintf("%s the command “%s” (%s)", did, Clip(e.Command.Text, commandInRow), e.Ending)
	case e.Command != nil:
		return v.Sprintf("%s the command “%s”", did, Clip(e.Command.Text, commandInRow))
	case e.Match != nil && e.Match.Fuzzy:
		return v.Sprintf("%s %s (a fuzzy match at line %d, %d%% alike)", did, show(e.Path), e.Match.Line, e.Match.Similarity)
	case e.Match != nil:
		return v.Sprintf("%s %s (matched at line %d with whitespace ignored)", did, show(e.Path), e.Match.Line)
	case e.From != "":
		return v.Sprintf("%s %s to %s", did, show(e.From), show(e.Path))
	case e.To != "":
		return v.Sprintf("%s %s to %s", did, show(e.Path), show(e.To))
	case e.Retouched:
		return v.Sprintf("%s the permissions or the time of %s", did, show(e.Path))
	case e.Files > 0:
		return v.Sprintf("%s the folder %s with its %s", did, show(e.Path), v.Count(e.Files, "file"))
	case e.Folder:
		return v.Sprintf("%s the folder %s", did, show(e.Path))
	}
	return did + " " + show(e.Path)
}
