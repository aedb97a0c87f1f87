package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

func skillsCommand() *cobra.Command {
	command := listSkillsCommand("skills")
	command.AddCommand(listSkillsCommand("list"),
		switchSkillCommand("on", "Switch a skill on", true), switchSkillCommand("off", "Switch a skill off", false),
		trustCommand("trust", "Let tasks in a folder use its AGENTS.md and its skills (default: the current folder)", true),
		trustCommand("distrust", "Take that trust back", false))
	return command
}

// inCurrentFolder opens the engine with the workspace that steward run would have.
func inCurrentFolder(f func(*engine.Engine) error) error {
	here, err := os.Getwd()
	if err != nil {
		return protocol.Errorf(protocol.CodeSetup, "The current folder is gone. Change to another.")
	}
	return withEngine(engine.Options{Here: here}, f)
}

func listSkillsCommand(name string) *cobra.Command {
	command := &cobra.Command{Use: name, Short: "List the skills and instructions for the current folder", Args: cobra.NoArgs}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(*cobra.Command, []string) error {
		return inCurrentFolder(func(e *engine.Engine) error {
			skills, err := e.Skills()
			return printResult(skills, err, *json, printSkills)
		})
	}
	return command
}

func printSkills(skills protocol.Skills) {
	origins := map[protocol.SkillOrigin]string{protocol.SkillOfWorkspace: "workspace", protocol.SkillOfUser: "yours", protocol.SkillBuiltIn: "built in"}
	for _, s := range skills.Skills {
		state := "on"
		if s.Off || s.Problem != "" || s.Origin == protocol.SkillOfWorkspace && !skills.Trusted {
			state = "off"
		}
		line(os.Stdout, "%-3s  %-9s  %-20s  %s", state, origins[s.Origin], s.Name, cmp.Or(s.Problem, phrase.Clip(s.Description, 80)))
	}
	if skills.Trusted && skills.Instructions != "" {
		line(os.Stdout, "Tasks here follow %s.", skills.Instructions)
	}
	warnOfSkills(skills)
}

// warnOfSkills says what in the workspace a task will not follow.
func warnOfSkills(skills protocol.Skills) { tell(os.Stderr, "", narrate.Skills(skills)...) }

func switchSkillCommand(name, short string, on bool) *cobra.Command {
	return &cobra.Command{
		Use: name + " NAME", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return inCurrentFolder(func(e *engine.Engine) error { return e.SwitchSkill(args[0], on) })
		},
	}
}

func trustCommand(name, short string, trusted bool) *cobra.Command {
	return &cobra.Command{
		Use: name + " [DIR]", Short: short, Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error { return e.TrustFolder(append(args, ".")[0], trusted) })
		},
	}
}
