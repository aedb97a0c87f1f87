package policy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// binder is layer 5: it checks the arguments, runs Prepare, and takes every path through the guard.
func (p *Pipeline) binder(ctx context.Context, r *reply, c *call) (verdict, error) {
	var err error
	if c.bound, err = c.capability.Bind(c.proposed.Arguments); err != nil {
		return fail("%v", err), nil
	}
	c.Fingerprint = fmt.Sprintf("%x", sha256.Sum256([]byte(p.Guard.Workspace()+"\x00"+c.Name+c.bound.Arguments)))
	if c.alters() && !c.browses() && r.spoil() != nil {
		return r.spoiledVerdict(), nil
	}
	// A repeat is known before Prepare, which would miss the source of a move that is done.
	if c.earlier, err = p.repeatOf(r, c); err != nil || c.earlier != nil {
		return pass("the arguments are those of an earlier call"), err
	}
	if err := p.prepare(ctx, r, c); err != nil {
		return fail("%v", err), c.fault
	}
	if err := p.keepLocal(c); err != nil {
		return fail("%v", err), nil
	}
	if governor := p.sidestepped(c); governor != nil {
		return p.outOfScope(governor), nil
	}
	if p.readOnly() != "" && slices.ContainsFunc(c.rows, func(r *row) bool { return r.alters() || r.sends() && !r.Send.Looks() }) {
		if p.task.Started.Brainstorm {
			return fail("the user is brainstorming, so nothing is sent or saved except to read; say what you would have done"), nil
		}
		return fail("the user chose Read only, in which nothing is sent or saved except to read; say what you would have done"), nil
	}
	err = cmp.Or(p.holdAfterReading(c), p.holdIfInterrupted(c))
	return pass("the arguments are valid, and the guard let through %s", phrase.Count(len(c.rows), "effect")), err
}

func (p *Pipeline) prepare(ctx context.Context, r *reply, c *call) error {
	if c.bound.Prepare == nil {
		return nil
	}
	view := &view{ctx: ctx, pipeline: p, reply: r, call: c, read: map[string]bool{}}
	defer view.close()
	effects, err := c.bound.Prepare(view)
	if len(view.sources) > 0 {
		c.looked = p.name(view.sources[0])
		c.result.Source = c.looked
	}
	if err == nil {
		err = p.bindAll(ctx, r, c, effects)
	}
	if len(view.guarded) > 0 && (err != nil || len(c.rows) == 0) {
		// "No match" in a key file says something of its content, so hearing it needs a card.
		c.rows, c.withheld, err = nil, err, nil
		for _, source := range view.guarded {
			err = cmp.Or(err, p.bindRead(r, c, source.asked))
		}
	}
	if err != nil || !c.changes() {
		return err
	}
	view.taint(c.rows)
	c.notes = view.notes
	return cmp.Or(p.checkSeen(c, view.read), p.Journal.CheckSpace(r.plan.Changes()))
}

func (p *Pipeline) bindAll(ctx context.Context, r *reply, c *call, effects []capability.Effect) error {
	for i, effect := range effects {
		if err := c.checkKind(effect.Kind); err != nil {
			return err
		}
		if err := p.bind(ctx, r, c, effect); err != nil && len(effects) > 1 {
			return i18n.Errorf("step %d of %d: %w; no step was applied", i+1, len(effects), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) checkKind(kind protocol.EffectKind) error {
	if !slices.Contains(c.capability.Effects, kind) {
		return i18n.Errorf("%s may not have an effect of the kind %s", c.Name, kind)
	}
	return nil
}

// bind turns one effect, as the capability asked for it, into rows.
func (p *Pipeline) bind(ctx context.Context, r *reply, c *call, effect capability.Effect) error {
	if effect.Address != "" {
		return p.bindWiki(r, c, effect)
	}
	if effect.Kind == protocol.EffectRead {
		return p.bindRead(r, c, effect.Path)
	}
	if effect.Kind == protocol.EffectRun {
		return p.bindCommand(ctx, r, c, *effect.Command)
	}
	if effect.Entry != nil {
		return p.bindEntry(r, c, effect)
	}
	if effect.Step != nil {
		return p.bindBrowse(ctx, r, c, *effect.Step)
	}
	if effect.Kind == protocol.EffectSend {
		_, err := p.bindSend(c, *effect.Send)
		return err
	}
	if !effect.Kind.ChangesFiles() {
		c.rows = append(c.rows, &row{Change: changeset.Change{Effect: worded(effect.Effect)}})
		return nil
	}
	if effect.Limit > 0 {
		return p.bindAwaited(ctx, r, c, effect)
	}
	return p.bindChange(ctx, r, c, effect)
}

// bindChange makes the rows of an effect on files.
func (p *Pipeline) bindChange(ctx context.Context, r *reply, c *call, effect capability.Effect) error {
	planned := len(r.plan.Changes())
	named, cargo, err := p.plan(ctx, r.plan, effect)
	if err != nil {
		if effect.Kind != protocol.EffectCreate || effect.From != "" { // the refusal of a folder may name what is in it
			c.looked = cmp.Or(c.looked, i18n.Text("the names in a folder"))
		}
		return err
	}
	changes := r.plan.Changes()[planned:]
	if len(changes) == 0 && (named[0].Grant == "" || named[0].Secret) {
		// "It is that way already" would confirm a guess at the content, so hearing it needs a card.
		return p.bindRead(r, c, effect.Path)
	}
	if len(changes) == 0 && effect.Content != nil { // as it does in a granted folder
		c.looked = cmp.Or(c.looked, p.name(named[0].Path))
	}
	for i, change := range changes {
		row := &row{Change: change}
		if i == len(changes)-1 { // those before it are its missing parents
			row.needPerson(cargo...)
			row.mark(effect.Match)
		}
		for _, path := range change.Paths() {
			// The plan adds folders and the files in a copied one, which the guard has yet to see.
			place, err := p.Guard.Classify(path)
			if err != nil {
				return err
			}
			if i := slices.IndexFunc(named, func(n pathguard.Place) bool { return n.Path == path }); i >= 0 {
				place = named[i]
			}
			row.weigh(place, path != change.From)
		}
		r.changed.Add(change.Paths(), 0)
		c.rows = append(c.rows, row)
	}
	return nil
}

func (p *Pipeline) bindRead(r *reply, c *call, path string) error {
	place, err := p.Guard.Resolve(path)
	if err != nil {
		return err
	}
	p.writings.saw(p.subtask, place.Path)
	row := &row{asked: path}
	row.Effect = protocol.Effect{Kind: protocol.EffectRead, Path: place.Path}
	if info, err := pathguard.Lstat(place.Path); err == nil {
		row.Folder = info.IsDir()
	}
	row.weigh(place, false)
	c.rows = append(c.rows, row)
	c.late = c.late || r.changed.Overlaps(row.Paths())
	return nil
}

// plan resolves the paths of an effect on files and adds it to plan. It returns their
// places, and the reasons why what a folder carries along needs a person.
func (p *Pipeline) plan(ctx context.Context, plan *changeset.Plan, e capability.Effect) (named []pathguard.Place, cargo []string, err error) {
	resolve := func(resolver func(string) (pathguard.Place, error), path string) string {
		place, refusal := resolver(path)
		if refusal == nil {
			refusal = p.checkLinks(plan, path, place)
		}
		named, err = append(named, place), cmp.Or(err, refusal)
		return place.Path
	}
	removable := func(path string) string {
		if path = resolve(p.Guard.ResolveEntry, path); err == nil {
			err = p.Guard.CheckRemovable(path)
		}
		return path
	}
	inspect := func(from, to string) {
		if err == nil {
			cargo, err = p.inspectCargo(plan, from, from, to)
		}
	}
	var add func() error
	switch {
	case e.Restored:
		return p.planRestore(plan, e)
	case e.Kind == protocol.EffectTrash:
		path := removable(e.Path)
		inspect(path, path)
		add = func() error { return plan.Trash(path) }
	case e.Kind == protocol.EffectMove:
		from, to := removable(e.Path), resolve(p.Guard.ResolveEntry, e.To)
		if spelled := filepath.Base(e.To); from == to && strings.EqualFold(spelled, filepath.Base(to)) {
			to = filepath.Join(filepath.Dir(to), spelled) // where case is ignored, resolving found the old spelling
		}
		inspect(from, to)
		add = func() error { return cmp.Or(checkNamed(e.To, e.Path), plan.Move(from, to)) }
	case e.From != "":
		from, to := resolve(p.Guard.Resolve, e.From), resolve(p.Guard.ResolveEntry, e.Path)
		if err == nil {
			err = p.Guard.CheckWhole(from)
		}
		add = func() error { return cmp.Or(checkNamed(e.Path, e.From), plan.Copy(from, to)) }
	case e.Limit > 0:
		path := resolve(p.Guard.ResolveEntry, e.Path)
		add = func() error { return cmp.Or(checkNamed(e.Path, "name"), plan.Await(path, e.Limit)) }
	case e.Stream != nil:
		path, stream := resolve(p.Guard.ResolveEntry, e.Path), changeset.Stream(*e.Stream)
		stream.Sources = nil
		for _, source := range e.Stream.Sources {
			stream.Sources = append(stream.Sources, resolve(p.Guard.Resolve, source))
		}
		add = func() error { return cmp.Or(checkNamed(e.Path, "name"), plan.Stream(ctx, path, stream)) }
	case e.Folder:
		path := resolve(p.Guard.Resolve, e.Path)
		add = func() error { return plan.MakeFolder(path) }
	default:
		path := resolve(p.Guard.Resolve, e.Path)
		add = func() error { return cmp.Or(checkNamed(e.Path, "name"), plan.Write(path, e.Content)) }
	}
	if err != nil {
		return nil, nil, err
	}
	return named, cargo, add()
}

// checkNamed refuses "Reports/" as a destination, which would make a file called Reports.
func checkNamed(to, from string) error {
	namesFolder := func(path string) bool {
		_, name := filepath.Split(path)
		return name == "" || name == "."
	}
	if namesFolder(to) && !namesFolder(from) {
		example := filepath.ToSlash(filepath.Join(to, filepath.Base(from)))
		return i18n.Errorf("%s names only a folder; give the full new path, such as %s", to, example)
	}
	return nil
}
