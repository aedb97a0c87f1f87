package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

const (
	// maxPipedBytes is past the limit of a text in any encoding, so that the library refuses what is cut short.
	maxPipedBytes = 32 << 20
	// faultsShown is how many of the files that could not be read are named.
	faultsShown = 20
)

func kbAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add [FOLDER | FILE | URL | -]...",
		Short: "Add to a collection, and index it",
		Long: "Add folders, files, web pages or a text (- for standard input) to a collection, and index it. This grants each folder.\n" +
			"It downloads the search models if need be, and returns when the vectors are in. Words can be searched before that.\n" +
			"If it is stopped, the same command or the window goes on from there.",
	}
	name := command.Flags().String("collection", "", "add to the collection `NAME` (default: named after the folder)")
	text := command.Flags().String("text", "", "add this `TEXT`")
	title := command.Flags().String("title", "", "the `TITLE` of a text or a web page")
	return kbAction(func(ctx context.Context, e *engine.Engine, args []string, json bool) error {
		sources, err := sourcesOf(args, *text, *title)
		if err == nil {
			sources, err = e.CheckSources(sources)
		}
		if err == nil && *name == "" {
			*name, err = collectionFor(e, sources[0])
		}
		if err != nil {
			return err
		}
		return addAndIndex(ctx, e, *name, sources, json)
	}).in(command)
}

func sourcesOf(args []string, text, title string) (sources []protocol.CollectionSource, err error) {
	for _, arg := range args {
		source := protocol.CollectionSource{Kind: protocol.SourceURL, Address: arg, Title: title}
		switch {
		case arg == "-":
			source = protocol.CollectionSource{Kind: protocol.SourceText, Title: title}
			source.Text, err = pipedText()
		case arg == "":
			err = errors.New("an argument is empty") // and must not stand for the current folder
		case !strings.Contains(arg, "://"):
			source = protocol.CollectionSource{Kind: protocol.SourceFile} // or a folder, as the disk will tell
			source.Address, err = filepath.Abs(pathguard.ExpandHome(arg))
		}
		if err != nil {
			return nil, &exitError{exitWrongCall, fmt.Errorf("Nothing was added: %w.", err)}
		}
		sources = append(sources, source)
	}
	if text != "" {
		sources = append(sources, protocol.CollectionSource{Kind: protocol.SourceText, Title: title, Text: text})
	}
	return sources, nil
}

func pipedText() (string, error) {
	data, err := io.ReadAll(io.LimitReader(os.Stdin, maxPipedBytes))
	if err != nil {
		return "", err
	}
	return textedit.Decode(data)
}

// collectionFor returns the collection that has a source already, or else a name for one.
func collectionFor(e *engine.Engine, source protocol.CollectionSource) (string, error) {
	all, err := e.Collections()
	for _, c := range all {
		if slices.ContainsFunc(c.Sources, func(s protocol.CollectionSource) bool { return s.Address == source.Address }) {
			return c.Name, err
		}
	}
	if source.Kind != protocol.SourceFolder {
		return map[protocol.SourceKind]string{protocol.SourceFile: "Files", protocol.SourceText: "Notes", protocol.SourceURL: "Web pages"}[source.Kind], err
	}
	name := phrase.Clip(strings.Trim(phrase.Visible(filepath.Base(source.Address)), `/\ `), 60)
	if strings.EqualFold(name, "wiki") || strings.EqualFold(name, "memory") { // which are other parts of the library
		name += " folder"
	}
	return cmp.Or(name, "Files"), err
}

// addAndIndex fails if a source gave nothing at all, but not for a few files of a folder.
func addAndIndex(ctx context.Context, e *engine.Engine, name string, sources []protocol.CollectionSource, json bool) error {
	granted, err := e.AddAndGrant(name, sources)
	if err != nil {
		return err
	}
	for _, folder := range granted {
		line(os.Stderr, "Granted %s, so that tasks can read it. Taking that back in Settings takes it out of the library.", folder)
	}
	outcome, err := indexNow(ctx, e, name)
	if err := printResult(outcome, err, json, printIndexed); err != nil {
		return err
	}
	if slices.ContainsFunc(sources, outcome.lacks) {
		return &exitError{status: exitFailed}
	}
	return nil
}

// indexed is a collection after a pass, with the files that were not read, or not wholly.
type indexed struct {
	protocol.Collection
	Faults []protocol.IndexedFile `json:"faults"`
}

func (in indexed) lacks(source protocol.CollectionSource) bool {
	return slices.ContainsFunc(in.Sources, func(s protocol.CollectionSource) bool { return s.Address == source.Address && s.Problem != "" }) ||
		slices.ContainsFunc(in.Faults, func(f protocol.IndexedFile) bool { return f.Path == source.Address && f.Passages == 0 })
}

func indexNow(ctx context.Context, e *engine.Engine, name string) (indexed, error) {
	err := e.IndexCollection(ctx, name, indexingProgress())
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%64s\r", "")
	}
	if ctx.Err() != nil {
		line(os.Stderr, "Stopped. What was indexed is kept, and steward kb update or the window goes on from there.")
		return indexed{}, ctx.Err()
	} else if err != nil {
		return indexed{}, err
	}
	files, filesErr := e.CollectionFiles(name)
	all, err := e.Collections()
	outcome := indexed{Faults: slices.DeleteFunc(files, func(f protocol.IndexedFile) bool { return f.Problem == "" || f.Remote })}
	for _, c := range all {
		if strings.EqualFold(c.Name, phrase.OneLine(name)) {
			outcome.Collection = c
			break
		}
	}
	return outcome, cmp.Or(filesErr, err)
}

func printIndexed(in indexed) {
	w := os.Stdout
	line(w, "%s: %s.", in.Name, tallyOf(in.Collection))
	if in.LeftOut != "" {
		line(w, "%s", in.LeftOut)
	}
	if in.PassedOver > 0 {
		line(w, "Passed over %s (pictures, programs, links, key files and empty texts are not read).", phrase.Count(in.PassedOver, "file"))
	}
	for _, source := range in.Sources {
		if source.Problem != "" {
			line(w, "  ! %s: %s", source.Address, source.Problem)
		}
	}
	for _, file := range in.Faults[:min(len(in.Faults), faultsShown)] {
		line(w, "  ! %s: %s", file.Path, file.Problem)
	}
	if more := len(in.Faults) - faultsShown; more > 0 {
		line(w, "  And %d more, which steward kb files lists.", more)
	}
	if in.Problem != "" {
		line(os.Stderr, "%s", in.Problem)
	}
}

// indexingProgress keeps one line up to date on a terminal. Elsewhere it writes one for each activity, and one now and then.
func indexingProgress() func(protocol.Activity, protocol.Progress) {
	const onTerminal, inLog, patience = 100 * time.Millisecond, 10 * time.Second, time.Second
	var shown protocol.Activity
	shownAt, terminal := time.Now(), isTerminal(os.Stderr)
	return func(activity protocol.Activity, p protocol.Progress) {
		since := time.Since(shownAt)
		switch {
		case activity == protocol.ActivityIdle && since < patience, activity != protocol.ActivityIdle && p.Total == 0:
			return
		case terminal && (activity != shown || since >= onTerminal):
			fmt.Fprintf(os.Stderr, "\r%-64s", indexingLine(activity, p))
		case activity != shown || since >= inLog:
			line(os.Stderr, "%s", indexingLine(activity, p))
		default:
			return
		}
		shown, shownAt = activity, time.Now()
	}
}

func indexingLine(activity protocol.Activity, p protocol.Progress) string {
	switch activity {
	case protocol.ActivityIdle:
		return "Waiting for another Steward, which is indexing"
	case protocol.ActivityDownloading:
		return fmt.Sprintf("Downloading the search models: %s of %s", phrase.Bytes(p.Done), phrase.Bytes(p.Total))
	default:
		return fmt.Sprintf("%s: %d of %d", phrase.Heading(string(activity)), p.Done, p.Total)
	}
}
