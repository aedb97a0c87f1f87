package cli

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/gaia"
	"steward/internal/stage"
	"steward/protocol"
)

func gaiaCommand() *cobra.Command {
	command := &cobra.Command{
		Use: gaia.Suite + " --data FOLDER", Short: "Put the questions of your own copy of GAIA to your model", Args: cobra.NoArgs,
		Long: `Put the questions of your own copy of GAIA to your model.

Each runs in a folder that is thrown away. With no one asked, it may search with your service, read public pages
and run confined commands. The report holds no question and no answer, unless you add --reveal.`,
	}
	shared := addStageFlags(command, stage.Limits{Budget: protocol.Budget{Calls: 60}, Time: 20 * time.Minute})
	flags := command.Flags()
	flags.Lookup("only").Usage = "put only the questions whose ids begin with one of these `TEXTS`"
	flags.Lookup("live").Hidden = true // there is no other way to run it
	folder := flags.String("data", "", "the `FOLDER` of the data set, or of one split, such as 2023/test")
	levels := flags.IntSlice("level", []int{1, 2}, "put the questions of these `LEVELS`")
	limit := flags.Uint16("limit", 0, "put only the first `N` questions")
	reveal := flags.Bool("reveal", false, "put the questions and answers in the report, which may then not be passed on")
	submission := flags.String("submission", "", "write the answers to the new `FILE`, as the leaderboard takes them")
	return reporting(command, func(ctx context.Context) (report gaia.Report, err error) {
		switch {
		case *folder == "":
			return report, protocol.Errorf(protocol.CodeInvalid, "GAIA does not come with Steward. Name the folder of your own copy with --data.")
		case slices.ContainsFunc(*levels, func(level int) bool { return level < 1 || level > 3 }):
			return report, protocol.Errorf(protocol.CodeInvalid, "The levels are 1, 2 and 3.")
		}
		split, err := gaia.Load(*folder)
		if err == nil {
			split, err = split.Choose(gaia.Choice{Levels: *levels, Only: commaList(shared.only), Limit: int(*limit)})
		}
		if err != nil {
			return report, err
		}
		if split.Hidden() && (*submission == "" || shared.tries > 1) {
			return report, protocol.Errorf(protocol.CodeInvalid,
				"The answers in %s are hidden, so it gives no score. Name a file for the leaderboard with --submission, and try each question once.", split.Folder)
		}
		shared.live = true
		err = shared.withModel(func(m *stage.Model) error {
			return withSubmission(*submission, func(submit func(gaia.Entry) error) (err error) {
				report, err = split.Run(ctx, gaia.Options{
					Model: m, Limits: shared.limits, Tries: shared.tries, Reveal: *reveal, Submit: submit, Progress: showStep,
				})
				return err
			})
		})
		return report, err
	})
}

// withSubmission gives run a function that adds an entry to a new file, or nil if there is no path. It leaves no empty file.
func withSubmission(path string, run func(submit func(gaia.Entry) error) error) error {
	if path == "" {
		return run(nil)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrExist) {
		return protocol.Errorf(protocol.CodeInvalid, "%s exists already, and may hold the answers of an earlier run. Name another file.", path)
	} else if err != nil {
		return protocol.Errorf(protocol.CodeInvalid, "The submission cannot be saved: %v.", err)
	}
	empty := true
	err = errors.Join(run(func(entry gaia.Entry) error {
		empty = false
		return json.NewEncoder(file).Encode(entry)
	}), file.Close())
	if empty {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
