package jobs

import (
	"context"
	"os"

	"steward/internal/browser"
	"steward/internal/python"
	"steward/internal/sandbox"
	"steward/protocol"
)

// files map slash-separated paths to their contents.
type files = map[string]string

// A job is a situation, what the user asks in it, and all that must be true afterwards.
//
// Its judge may want only what its words ask for, and must accept any right way of doing that.
type job struct {
	name, kind string
	// needs, unless it is nil, returns what this computer lacks for the job, or "".
	needs func(context.Context) string

	// files are in the workspace, and wiki in the wiki.
	files, wiki files
	// library has texts by their titles, which are in one collection and nowhere else.
	library   files
	reminders []protocol.ReminderDraft
	// site is all of the web: see [site].
	site files

	// turns are the user's, in one conversation. In them, {site} is the site's address.
	turns []string
	// answer is what the user says when asked.
	answer string

	judge  func(*verdict)
	script func(play) steps
	twin   twin
}

// A twin is a job's script with one slip.
type twin struct {
	slip string
	// fault is a pattern for each that the judge must then find.
	fault string
}

func needsShell(ctx context.Context) string {
	if confinement := sandbox.SelfTest(ctx, sandbox.Shell); !confinement.Full() {
		return "commands that are confined"
	}
	return ""
}

func needsPython(ctx context.Context) string {
	if _, err := python.Find(ctx, nil); err != nil {
		return "Python"
	}
	if confinement := sandbox.SelfTest(ctx, sandbox.Interpreter); !confinement.Full() {
		return "Python scripts that are confined"
	}
	return ""
}

func needsBrowser(context.Context) string {
	if _, err := browser.Find(os.Getenv("STEWARD_BROWSER")); err != nil {
		return "Edge, Chrome or Chromium"
	}
	return ""
}
