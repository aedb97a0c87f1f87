package verify

import (
	"path/filepath"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

func checkDeliverables(e *evidence) (finding, error) {
	f := finding{checked: len(e.claim.Deliverables), skipped: "The answer claims no file."}
	made := map[string]changeset.Trace{}
	for _, trace := range changeset.Traces(effectsOf(e.job)) {
		made[pathguard.Key(trace.Path)] = trace
	}
	edited, older, unknown := 0, 0, 0
	blind := slices.ContainsFunc(e.job, unwatched) || slices.ContainsFunc(e.job, partlyKnown)
	served := serversOf(e.job...) != nil
	strayed := slices.ContainsFunc(e.job, unconfined)
	for _, claimed := range e.claim.Deliverables {
		place, err := e.placeOf(claimed)
		if err != nil {
			f.fault("%v", err)
			continue
		}
		trace, ours := made[pathguard.Key(place.Path)]
		_, err = pathguard.Lstat(place.Path)
		switch {
		case !ours && place.Grant == "":
			f.fault("the path %s is outside the granted folders, and this task did not make it", claimed)
		case err != nil:
			f.fault("the path %s does not exist", claimed)
		case !ours && cameWithFolder(made, place.Path):
		case !ours && (blind || served || strayed && !pathguard.Within(e.guard.Workspace(), place.Path)):
			unknown++
		case !ours || trace.Gone:
			older++
			e.note("%s is named in the answer, but this task did not write it.", claimed)
		case !trace.Present():
			f.fault("the path %s is not what this task put there", claimed)
		case !trace.Holds():
			edited++
			e.note("%s was edited by someone else after Steward wrote it.", claimed)
		}
	}
	f.passed = i18n.Sprintf("Found %s on the disk", phrase.Count(f.checked, "claimed item"))
	switch {
	case edited > 0:
		f.passed += i18n.Sprintf("; someone else has since edited %d.", edited)
	case unknown > 0 && served:
		f.passed += i18n.Sprintf("; Steward cannot tell whether an MCP server wrote %d.", unknown)
	case unknown > 0:
		f.passed += i18n.Sprintf("; Steward cannot tell whether a command wrote %d.", unknown)
	case older > 0:
		f.passed += i18n.Sprintf("; this task did not write %d.", older)
	default:
		f.passed += i18n.Text(", as applied.")
	}
	return f, nil
}

// cameWithFolder reports whether path is in a folder that a command made with all that it holds.
func cameWithFolder(made map[string]changeset.Trace, path string) bool {
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		if made[pathguard.Key(filepath.Dir(path))].Filled {
			return true
		}
	}
	return false
}

func checkMoves(e *evidence) (finding, error) {
	f := finding{skipped: "Nothing was moved.", passed: i18n.Text("Each destination is there, and each source is gone.")}
	for _, trace := range changeset.Traces(e.done) {
		if !trace.Moved {
			continue
		}
		f.checked++
		switch {
		case trace.Present():
		case trace.Gone:
			f.passed = i18n.Text("Each destination is there, though someone else has since used an old name.")
			e.note("Someone else put something at %s after Steward moved it away.", e.guard.Show(trace.Path))
		default:
			f.fault("the path %s no longer has what was moved there", e.guard.Show(trace.Path))
		}
	}
	return f, nil
}

func (e *evidence) note(format string, args ...any) {
	if len(e.receipt.Notes) < maxNotes {
		e.receipt.Notes = append(e.receipt.Notes, i18n.Sprintf(format, args...))
	}
}
