package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/pathguard"
	"steward/internal/recurrence"
	"steward/internal/wallclock"
	"steward/protocol"
)

// routineFlags are what the user can choose of a routine.
type routineFlags struct {
	name, request, assistant string
	at, repeat, zone, watch  string
	patterns                 []string
	cap                      float64
}

func (f *routineFlags) declare(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.name, "name", "", "call the routine `NAME`")
	flags.StringVar(&f.request, "request", "", "give its runs `TEXT` in place of the task's request")
	flags.StringVar(&f.assistant, "assistant", "", "have the assistant called `NAME` do its runs")
	flags.StringVar(&f.repeat, "repeat", "", "run by the clock, by an `RRULE` such as FREQ=WEEKLY;BYDAY=FR")
	flags.StringVar(&f.at, "at", "", "with --repeat, the first `TIME`, such as 2030-01-31T17:00 (default: this time of day)")
	flags.StringVar(&f.zone, "zone", "", "with --repeat, keep to the clocks of `ZONE`, such as Europe/Paris (default: this computer's)")
	flags.StringVar(&f.watch, "watch", "", "run whenever a file arrives in `DIR`")
	flags.StringArrayVar(&f.patterns, "pattern", nil, "with --watch, count only files like `GLOB`, such as *.pdf; repeatable")
	flags.Float64Var(&f.cap, "cap", 0, "the spending cap for each run, in US `DOLLARS` (default: 0.50)")
	for _, byClock := range []string{"repeat", "at", "zone"} {
		command.MarkFlagsMutuallyExclusive(byClock, "watch")
		command.MarkFlagsMutuallyExclusive(byClock, "pattern")
	}
}

// apply changes of a routine what the flags name.
func (f *routineFlags) apply(command *cobra.Command, r *protocol.Routine) (err error) {
	r.Name, r.Request, r.Assistant = cmp.Or(f.name, r.Name), cmp.Or(f.request, r.Request), cmp.Or(f.assistant, r.Assistant)
	if command.Flags().Changed("cap") {
		r.Cap = f.cap
	}
	switch t := &r.Trigger; {
	case f.watch != "":
		*t = protocol.Trigger{Patterns: t.Patterns}
		t.Folder, err = filepath.Abs(pathguard.ExpandHome(f.watch))
	case f.at+f.repeat+f.zone != "":
		*t, err = f.schedule(*t)
	}
	if f.patterns != nil && r.Trigger.Folder == "" {
		return protocol.Errorf(protocol.CodeInvalid, "--pattern needs a folder to watch: give --watch.")
	} else if f.patterns != nil {
		r.Trigger.Patterns = f.patterns
	}
	return err
}

// schedule keeps of the trigger that was there what the flags leave unsaid, its time of day included.
func (f *routineFlags) schedule(was protocol.Trigger) (protocol.Trigger, error) {
	now := time.Now().In(wallclock.Zone())
	at := now.Add(time.Minute)
	if series, err := recurrence.NewSeries(was.At, was.Repeat, was.Zone); err == nil && was.Repeat != "" {
		at = cmp.Or(series.After(now), at)
	} else if zone, err := recurrence.LoadZone(f.zone, now.Location()); err == nil {
		at = at.In(zone)
	}
	first, err := recurrence.Begin(cmp.Or(f.at, at.Format("2006-01-02T15:04")), cmp.Or(f.repeat, was.Repeat), cmp.Or(f.zone, was.Zone), now)
	if err != nil {
		err = protocol.Errorf(protocol.CodeInvalid, "That schedule cannot be used: %v.", err)
	}
	return protocol.Trigger{At: first.At, Repeat: first.Repeat, Zone: first.Zone}, err
}

func addRoutineCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "add [TASK]", Short: "Make a routine of a completed task (default: the last one)", Args: cobra.MaximumNArgs(1),
		Example: `  steward routines add --watch ~/Downloads --pattern '*.pdf' --name 'File invoices'
  steward routines add --repeat 'FREQ=WEEKLY;BYDAY=FR' --at 2030-01-04T17:00`,
	}
	var f routineFlags
	f.declare(command)
	json := command.Flags().Bool("json", false, "print the routine as JSON")
	dry := command.Flags().Bool("dry-run", false, "only show the grant that it would have")
	command.MarkFlagsOneRequired("repeat", "watch", "dry-run")
	command.RunE = func(command *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			r, err := proposeRoutine(e, args)
			if err == nil && !*dry {
				if err = f.apply(command, &r); err == nil {
					r, err = e.SaveRoutine(r)
				}
			}
			if err != nil {
				return err
			}
			return showRoutine(e, r, *json)
		})
	}
	return command
}

func proposeRoutine(e *engine.Engine, args []string) (protocol.Routine, error) {
	if len(args) > 0 {
		return e.ProposeRoutine(args[0])
	}
	last, err := e.LastTask()
	if err != nil {
		return protocol.Routine{}, err
	}
	return e.ProposeRoutine(last)
}

func editRoutineCommand() *cobra.Command {
	var f routineFlags
	var command *cobra.Command
	command = routineCommand("edit", "Change a routine's name, request, assistant, trigger or cap", func(e *engine.Engine, r protocol.Routine) error {
		err := f.apply(command, &r)
		if err == nil {
			_, err = e.SaveRoutine(r)
		}
		return err
	})
	f.declare(command)
	return command
}

// narrowing is what the user takes from a grant.
type narrowing struct {
	drop            []int
	permit, depth   int
	types, requests []string
	in              string
	noLinks         bool
}

func narrowRoutineCommand() *cobra.Command {
	var n narrowing
	command := routineCommand("narrow", "Take something from a routine's grant, for good", func(e *engine.Engine, r protocol.Routine) (err error) {
		if r.Grant, err = n.apply(r.Grant); err == nil {
			_, err = e.SaveRoutine(r)
		}
		return err
	})
	command.Example = `  steward routines narrow 'File invoices' --drop 2
  steward routines narrow 'File invoices' --permit 1 --depth 0 --type pdf`
	flags := command.Flags()
	flags.IntSliceVar(&n.drop, "drop", nil, "remove the permit with the number `N`, as show lists them; repeatable")
	flags.IntVar(&n.permit, "permit", 0, "narrow the permit with the number `N` by the flags below")
	flags.IntVar(&n.depth, "depth", -1, "reach only `LEVELS` of subfolders")
	flags.StringVar(&n.in, "in", "", "reach only `DIR`, which is among its folders")
	flags.StringSliceVar(&n.types, "type", nil, "keep to files with the extension `EXT`; repeatable")
	flags.StringArrayVar(&n.requests, "without", nil, "forbid one of its addresses or searches, which is `TEXT`; repeatable")
	flags.BoolVar(&n.noLinks, "no-links", false, "open no page but those that it names")
	flags.Lookup("depth").DefValue = "0" // so that the help shows no default
	command.MarkFlagsOneRequired("drop", "permit")
	return command
}

func (n narrowing) apply(grant []protocol.Permit) (kept []protocol.Permit, err error) {
	narrows := n.depth >= 0 || n.in != "" || n.types != nil || n.requests != nil || n.noLinks
	if narrows != (n.permit != 0) {
		return nil, protocol.Errorf(protocol.CodeInvalid, "--permit goes with --depth, --in, --type, --without or --no-links, and they with it.")
	}
	named := slices.Clone(n.drop)
	if narrows {
		named = append(named, n.permit)
	}
	for _, number := range named {
		if number < 1 || number > len(grant) {
			return nil, protocol.Errorf(protocol.CodeInvalid, "The grant has no permit %d. See steward routines show.", number)
		}
	}
	for i, permit := range grant {
		if i+1 == n.permit {
			err = n.narrow(&permit)
		}
		if !slices.Contains(n.drop, i+1) {
			kept = append(kept, permit)
		}
	}
	return kept, err
}

func (n narrowing) narrow(p *protocol.Permit) (err error) {
	if n.in != "" {
		p.Depth, p.Numbered = 0, false
		p.In, err = pathguard.Real(pathguard.ExpandHome(n.in))
	}
	if n.depth >= 0 {
		p.Depth = n.depth
	}
	if n.types != nil && (p.In == "" || p.Folders || p.Command != "" || p.Kind == protocol.PermitFolder) {
		return protocol.Errorf(protocol.CodeInvalid, "That permit is not about files, so --type cannot narrow it.")
	} else if n.types != nil {
		p.Types = nil
	}
	for _, extension := range n.types {
		p.Types = append(p.Types, "."+strings.ToLower(strings.TrimLeft(strings.TrimSpace(extension), "*.")))
	}
	for _, request := range n.requests {
		at := slices.Index(p.Requests, request)
		if at < 0 {
			return protocol.Errorf(protocol.CodeInvalid, "That permit does not name %.100q.", request)
		}
		p.Requests = slices.Delete(p.Requests, at, at+1)
	}
	p.Links = p.Links && !n.noLinks
	return err
}

// existing returns the real paths of files that are there.
func existing(files []string) (paths []string, err error) {
	for _, file := range files {
		path, err := pathguard.Real(pathguard.ExpandHome(file))
		if err == nil {
			_, err = pathguard.Lstat(path)
		}
		if err != nil {
			return nil, protocol.Errorf(protocol.CodeInvalid, "There is no file %s.", file)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
