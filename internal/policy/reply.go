package policy

import (
	"slices"
	"sync"
	"time"

	"steward/internal/act"
	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/snapshot"
	"steward/internal/store"
	"steward/internal/task"
	"steward/protocol"
)

// A reply is the calls that the model made at once.
type reply struct {
	conductor capability.Conductor
	quote     string
	calls     []*call
	plan      *changeset.Plan
	// changed are the paths that the calls bound so far would change.
	changed changeset.Order
	// tainted is true once what the plan writes may hold some of a file that the model cannot read without a card.
	tainted bool
	// spoiled is the call whose refusal keeps the other changes from being made.
	spoiled *call
	// ending is the breaker's, once what the user did approve is done.
	ending   error
	hasFloor bool
	// lapse is why the routine that the task is a run of no longer runs.
	lapse error
	// room is the tokens that the reads' results may take, and taken what they have so far.
	room  func() int
	taken int
	// placed counts the calls that have been given their room.
	placed int
	// waited is true once the user or a subtask has had a say.
	waited bool
	// planner knows the moves that the calls bound so far would make on the page.
	planner act.Planner
}

// A call is one call on its way through the layers.
type call struct {
	task.Call
	proposed   protocol.Call
	capability *capability.Capability
	bound      capability.Call
	rows       []*row
	// earlier is the attempt that this call repeats.
	earlier *task.Call
	// withheld is an error that tells of a file which the user has yet to let the model read.
	withheld error
	// late is true of a read that must see the changes of the same reply.
	late bool
	// attended is true when a person approved the call.
	attended bool
	// byRoutine is true when a routine's grant approved it.
	byRoutine bool
	// concerns are the sidecar's reasons for a card of its own.
	concerns []string
	// afterReading is the one among them that holds without the sidecar.
	afterReading string
	// looked names what Prepare learnt of this computer's files, if anything.
	looked string
	// reminded is true once it has been shown one of the user's reminders.
	reminded bool
	// blocked is why the rules let no one approve the call's command.
	blocked []i18n.Deferred
	notes   notes
	// script is the run of the call's JavaScript, and fault what ended the task during that, as a rejected card does.
	script *rehearsal
	fault  error
	// browsing is its part in the browser, if it has one.
	browsing *browsing
	// request is what the call would fetch, and kept the answer to it, if the task has that already.
	request *netguard.Request
	kept    *netguard.Page
	// redirects are the addresses on other hosts that its request was sent on to.
	redirects []string
	// arrival is what Run has received for the call's awaited file.
	arrival *changeset.Arrival

	// servers are the MCP servers whose words the call brings, as sources.
	servers []string

	verdicts []protocol.Verdict
	result   capability.Result
	spent    time.Duration
	// defused is true once the result has its warning of a planted instruction.
	defused bool
	settled bool
}

// A row is one effect, resolved and judged.
type row struct {
	changeset.Change
	// asked is the path of a read as the model wrote it.
	asked  string
	places []pathguard.Place
	// needsPerson is true when no mode or grant covers the effect.
	needsPerson bool
	// instructs is true of a change to what is later run or obeyed.
	instructs bool
	// lasting is true of a command that may do what undo cannot take back.
	lasting bool
	// cover is what a command's card said that undo could do.
	cover snapshot.Cover
	// fixed are places that a command can only read, so that its card holds.
	fixed []string
	// step is the move on a page that the row stands for.
	step *act.Step
	// use is the tool of a send to an MCP server.
	use *toolUse
	// twin is a row that makes no sense without this one, nor this without it. More than two form a ring.
	twin *row
	// cleared says why a send needs no card, free that it needs no grant either, and gated that the gate has agreed.
	cleared     i18n.Deferred
	free, gated bool
	// link is true of a send that a routine's grant covers only since the web links to its address.
	link bool
	// why are the gate's warnings for a send's card, and offer the grant that approving it gives.
	why   []string
	offer *grant
	// skipped is true when the user unticked the row, or one that it depends on.
	skipped bool
}

func newReply(message model.Message, subtask string, conductor capability.Conductor) *reply {
	r := &reply{conductor: conductor, room: sync.OnceValue(conductor.Room), quote: message.Text}
	for _, made := range message.Calls {
		// The id is the host's own, since some servers use theirs again.
		proposed := protocol.Call{ID: store.NewID(), Name: made.Name, Arguments: made.Arguments, Subtask: subtask}
		r.calls = append(r.calls, &call{Call: task.Call{ID: proposed.ID, Name: made.Name}, proposed: proposed})
	}
	return r
}

// open returns the calls that have no outcome yet.
func (r *reply) open() []*call {
	return slices.DeleteFunc(slices.Clone(r.calls), func(c *call) bool { return !c.open() })
}

// spoil returns the first call whose changes were refused. A change set with one bad step is refused whole.
func (r *reply) spoil() *call {
	for _, c := range r.calls {
		if c.alters() && (c.Outcome == protocol.OutcomeRefused || c.withheld != nil) && r.spoiled == nil {
			r.spoiled = c
		}
	}
	return r.spoiled
}

func (r *reply) spoiledVerdict() verdict {
	return fail("not applied, because call %d of this reply (%s) was refused and they go together; send them again",
		slices.Index(r.calls, r.spoiled)+1, r.spoiled.Name)
}

func (c *call) open() bool { return c.Outcome == "" }

// changes reports whether the call is to a capability that can change something.
func (c *call) changes() bool { return c.capability != nil && !c.capability.ReadOnly() }

// alters reports whether the call belongs to the reply's change set. One that only sends does not.
func (c *call) alters() bool {
	return c.capability != nil && c.capability.Alters() && !(len(c.rows) > 0 && c.onlySends())
}

func (r *row) alters() bool { return r.Kind != protocol.EffectRead && !r.sends() }

// started reports whether the call's command has run, however that ended.
func (c *call) started() bool { return len(c.Effects) == 1 && c.Effects[0].Ending != "" }

// ticked returns the rows that were not skipped.
func (c *call) ticked() []*row {
	return slices.DeleteFunc(slices.Clone(c.rows), func(r *row) bool { return r.skipped })
}

func effectsOf(rows []*row) []protocol.Effect {
	var effects []protocol.Effect
	for _, r := range rows {
		effects = append(effects, task.Bare(r.Effect))
	}
	return effects
}

// fileChanges returns the change set of calls.
func fileChanges(calls []*call) []changeset.Change {
	var changes []changeset.Change
	for _, c := range calls {
		for _, r := range c.ticked() {
			if r.Kind.ChangesFiles() {
				changes = append(changes, r.Change)
			}
		}
	}
	return changes
}

// A verdict's reason is a clause. For a failure, it tells the model how to mend the call.
type verdict struct {
	result protocol.Result
	reason i18n.Deferred
}

func pass(format string, args ...any) verdict {
	return verdict{protocol.Passed, i18n.Defer(format, args...)}
}

func fail(format string, args ...any) verdict {
	return verdict{protocol.Failed, i18n.Defer(format, args...)}
}

func skip(reason i18n.Message) verdict { return verdict{protocol.Skipped, reason.In} }

// judge records a layer's verdict, and refuses the call if that is a failure.
func (c *call) judge(layer protocol.Layer, v verdict) {
	given := protocol.Verdict{Layer: layer, Result: v.result, Reason: phrase.Sentence(v.reason.String())}
	if at := slices.IndexFunc(c.verdicts, func(v protocol.Verdict) bool { return v.Layer == layer }); at >= 0 {
		c.verdicts[at] = given
	} else {
		c.verdicts = append(c.verdicts, given)
	}
	if v.result == protocol.Failed && c.open() {
		c.endShort(protocol.OutcomeRefused, v.reason)
	}
}

func (c *call) end(outcome protocol.Outcome, text string) { c.Outcome, c.result.Text = outcome, text }

// endShort ends a call that did not succeed. The model reads why in English, and the user in their language.
func (c *call) endShort(outcome protocol.Outcome, why i18n.Deferred) {
	c.end(outcome, toldOf(outcome, why))
	c.result.Reason = why.String()
}

func toldOf(outcome protocol.Outcome, why i18n.Deferred) string {
	if outcome == protocol.OutcomeRefused || outcome == protocol.OutcomeFailed {
		return "Error: " + why.English()
	}
	return why.English()
}

func (c *call) endFailed(format string, args ...any) {
	c.endShort(protocol.OutcomeFailed, i18n.Defer(format, args...))
}

func (c *call) endUnfinished() {
	c.endShort(protocol.OutcomeDeclined, i18n.Defer("Not finished, because the task ended first."))
}
