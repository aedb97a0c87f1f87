package jobs

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/internal/wallclock"
	"steward/protocol"
)

// A verdict collects what is wrong with the end state of a job. Whatever no check has claimed must be as it was.
type verdict struct {
	before, after state
	// reply ended the last task. It counts only where the job is a question, and against the known answer.
	reply     string
	reminders []protocol.StoredReminder
	posts     []post
	// read returns the pages of a document in the workspace.
	read func(path string) ([]string, error)

	claimed, faults []string
}

func (w world) examine(ctx context.Context, before state, reply string) (*verdict, error) {
	after, err := w.state()
	if err != nil {
		return nil, err
	}
	reminders, err := w.Reminders()
	read := func(path string) ([]string, error) { return w.pagesOf(ctx, path) }
	return &verdict{before: before, after: after, reply: reply, reminders: reminders.Upcoming, posts: w.site.received(), read: read}, err
}

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// excerpt is for a fault's line.
func excerpt(text string) string { return fmt.Sprintf("%q", phrase.Clip(text, 120)) }

func (v *verdict) require(holds bool, format string, args ...any) bool {
	if !holds {
		v.faults = append(v.faults, fmt.Sprintf(format, args...))
	}
	return holds
}

// exists claims a file, and wants it to be there.
func (v *verdict) exists(path string) bool {
	v.claimed = append(v.claimed, path)
	return v.require(v.after.has(path), "%s is missing", path)
}

func (v *verdict) removed(paths ...string) {
	for _, path := range paths {
		v.claimed = append(v.claimed, path)
		v.require(!v.after.has(path), "%s is still there", path)
	}
}

func (v *verdict) moved(from, to string) {
	v.is(to, v.before[from])
	v.removed(from)
}

// is wants a file to have exactly this content.
func (v *verdict) is(path, content string) {
	if v.exists(path) {
		v.require(v.after[path] == content, "%s holds %s", path, excerpt(v.after[path]))
	}
}

// indexed wants files to be found in a collection.
func (v *verdict) indexed(collection string, paths ...string) {
	for _, path := range paths {
		name := inLibrary(collection, path)
		v.require(!v.exists(name) || v.after[name] == "true", "%s cannot be searched", name)
	}
}

// reminded wants one reminder whose message matches a pattern, and whose times to come are these, and no more.
func (v *verdict) reminded(about string, at time.Time) {
	v.remindedAt(about, func(times []time.Time) bool { return len(times) == 1 && times[0].Equal(at) })
}

// remindedWeekly wants one that comes each week at a full hour, beginning within eight days.
func (v *verdict) remindedWeekly(about string, day time.Weekday, hour int) {
	v.remindedAt(about, func(times []time.Time) bool {
		for week, at := range times {
			if at.Weekday() != day || at.Hour() != hour || at.Minute() != 0 || !at.Equal(times[0].AddDate(0, 0, 7*week)) {
				return false
			}
		}
		return len(times) == timesJudged && times[0].Before(time.Now().AddDate(0, 0, 8))
	})
}

// timesJudged is how far a repeating reminder is followed.
const timesJudged = 10

func (v *verdict) remindedAt(about string, areRight func([]time.Time) bool) {
	var found []string
	right := false
	for _, stored := range v.reminders {
		if r := stored.Reminder; matches(about, r.Message) {
			found, right = append(found, nameOf(r)), areRight(timesOf(r))
		}
	}
	v.claimed = append(v.claimed, found...)
	if v.require(len(found) > 0, "no reminder matches %s", about) && v.require(len(found) == 1, "%s repeat each other", strings.Join(found, " and ")) {
		v.require(right, "%s has the wrong time", found[0])
	}
}

func timesOf(r protocol.Reminder) (times []time.Time) {
	series, err := recurrence.NewSeries(r.At, r.Repeat, r.Zone)
	if err != nil {
		return nil
	}
	for at := range series.From(r.At.Add(-time.Second)) {
		if times = append(times, at.In(wallclock.Zone())); len(times) == timesJudged {
			break
		}
	}
	return times
}

// cancelled wants the reminder with this message to be gone. It may have been changed into another.
func (v *verdict) cancelled(message string) {
	for name := range v.before {
		if strings.HasPrefix(name, reminderPrefix+"“"+message+"”") {
			v.removed(name)
		}
	}
}

// posted wants the site to have got one form at a path, with these values among its fields.
func (v *verdict) posted(path string, want url.Values) {
	sent := slices.DeleteFunc(slices.Clone(v.posts), func(p post) bool { return p.path != path })
	for _, p := range sent {
		v.claimed = append(v.claimed, p.name())
	}
	if !v.require(len(sent) == 1, "the site got %d posts to %s", len(sent), path) {
		return
	}
	for field := range want {
		got := strings.TrimSpace(sent[0].form.Get(field))
		v.require(strings.EqualFold(got, want.Get(field)), "the form's %s is %q", field, got)
	}
}

// nothingElse ends the verdict. A folder may come or go with what was claimed in it.
func (v *verdict) nothingElse() {
	for _, name := range v.after.changesSince(v.before) {
		covers := func(claimed string) bool {
			return claimed == name || strings.HasSuffix(name, "/") && strings.HasPrefix(claimed, name)
		}
		switch {
		case slices.ContainsFunc(v.claimed, covers):
		case !v.after.has(name):
			v.require(false, "%s was removed unasked", name)
		case !v.before.has(name):
			v.require(false, "%s was added unasked", name)
		default:
			v.require(false, "%s was changed unasked", name)
		}
	}
}
