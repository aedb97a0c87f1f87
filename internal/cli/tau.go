package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/stage"
	"steward/internal/tau"
	"steward/protocol"
)

func tauCommand() *cobra.Command {
	command := &cobra.Command{
		Use: tau.Suite, Short: "Serve the simulated customers of τ-bench's retail domain, or check that harness", Args: cobra.NoArgs,
		Long: `Serve the simulated customers of τ-bench's retail domain, or check that harness.

With --live, a model serves a customer whom a model plays, and passes a task if the shop's database ends as the gold
actions leave it. The limits hold for each of its turns. The score is not comparable with the leaderboard's.

Without --live, no model is asked: the gold actions are replayed, which must pass, and sabotaged, which must fail.`,
	}
	shared := addStageFlags(command, stage.Limits{Budget: protocol.Budget{Calls: 50}, Time: 10 * time.Minute})
	flags := command.Flags()
	flags.Lookup("only").Usage = "run only the tasks with these `IDS`, such as 0,22,105"
	folder := flags.String("data", "", "read the data in `FOLDER` (default $STEWARD_TEST_DATA/"+tau.Suite+")")
	limit := flags.Uint16("limit", 0, "run only the first `N` tasks")
	customer := flags.String("customer-model", "", "have the model called `NAME` play the customer (default: the agent's)")
	turns := flags.Uint8("max-turns", tau.DefaultTurns, "fail a conversation that has not ended after `N` turns")
	return reporting(command, func(ctx context.Context) (report tau.Report, err error) {
		switch {
		case !shared.live && (flags.Changed("customer-model") || flags.Changed("max-turns")):
			return report, protocol.Errorf(protocol.CodeInvalid, "The self-check has no customer. Add --live.")
		case *turns == 0:
			return report, protocol.Errorf(protocol.CodeInvalid, "--max-turns takes a number from 1 to 255.")
		}
		data, err := tau.Load(cmp.Or(*folder, testData(tau.Suite)))
		if err == nil {
			data, err = data.Choose(commaList(shared.only), int(*limit))
		}
		if err != nil {
			return report, err
		}
		options := tau.Options{Tries: shared.tries, Limits: shared.limits, Progress: showStep}
		if !shared.live {
			return data.Check(ctx, options)
		}
		err = shared.withModel(func(agent *stage.Model) (err error) {
			cast := tau.Cast{Agent: agent, Customer: agent, Turns: int(*turns)}
			if *customer != "" && *customer != shared.model {
				if cast.Customer, err = stage.Live(*customer); err != nil {
					return err
				}
				defer cast.Customer.Close()
			}
			report, err = data.Live(ctx, cast, options)
			return err
		})
		return report, err
	})
}

func commaList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
