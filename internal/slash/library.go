package slash

import (
	"cmp"
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// after has completion go on with what follows the first word, and reports whether that word is one of verbs.
func (c *call) after(choices []choice, verbs ...string) (verb string, ok bool) {
	first, rest := cut(c.text)
	if chosen, ok := named(choices, first); ok && slices.Contains(verbs, chosen.word) {
		c.lead, c.text = chosen.word+" ", rest
		return chosen.word, true
	}
	return "", false
}

func memoryVerbs(on bool) []choice {
	return append([]choice{
		{word: "list", aliases: []string{"列出"}, detail: i18n.Text("List what Steward remembers")},
		{word: "search", aliases: []string{"find", "搜索"}, detail: i18n.Text("Find the facts that bear on some words"), partial: true},
		{word: "add", aliases: []string{"remember", "添加"}, detail: i18n.Text("Keep a fact, in your own words"), partial: true},
		{word: "forget", aliases: []string{"delete", "remove", "忘记"}, detail: i18n.Text("Erase a fact for good"), partial: true},
	}, onOff(on, i18n.Text("Steward notes lasting facts from what you type, and uses them."), i18n.Text("Nothing is noted, and no fact reaches a model. The facts stay."))...)
}

// facts returns those that hold, the latest first or, given a query, those that bear on it.
func (c *call) facts(query string) (choices []choice, on bool, err error) {
	memory, err := c.Engine.Memory(c.ctx, query)
	for _, fact := range memory.Facts {
		if !fact.Forgotten {
			choices = append(choices, choice{word: fact.Text, id: fact.ID, detail: phrase.Day(fact.At.Local()), final: true})
		}
	}
	return choices, memory.On, err
}

func memoryChoices(c *call) ([]choice, error) {
	facts, on, err := c.facts("")
	if _, ok := c.after(memoryVerbs(on), "forget"); ok {
		return facts, err
	}
	return memoryVerbs(on), err
}

func memory(c *call) error {
	facts, on, err := c.facts("")
	if err != nil {
		return err
	}
	count := phrase.Count(len(facts), "fact")
	if c.say("Memory is off, and holds %s.", count); on {
		c.say("Memory is on, and holds %s.", count)
	}
	if c.text == "" {
		c.offer(memoryVerbs(on))
		return nil
	}
	first, rest := cut(c.text)
	verb, err := c.pick(memoryVerbs(on), first)
	switch {
	case err != nil:
		return err
	case verb.partial && rest == "":
		return protocol.Errorf(protocol.CodeInvalid, "Some words must follow /memory %s.", verb.word)
	case !verb.partial && rest != "":
		return protocol.Errorf(protocol.CodeInvalid, "Nothing may follow /memory %s.", verb.word)
	}
	switch verb.word {
	case "list":
		c.listFacts(facts)
	case "search":
		facts, _, err = c.facts(unquote(rest))
		c.say("Found %s.", phrase.Count(len(facts), "fact"))
		c.listFacts(facts)
	case "add":
		c.say("Steward remembers: %s", unquote(rest))
		if c.Changed = true; !on {
			c.Note = i18n.Text("Memory is off, so no model is told until /memory on.")
		}
		_, err = c.Engine.WriteFact("", unquote(rest))
	case "forget":
		err = c.forget(facts, rest)
	default:
		c.Text = verb.detail
		c.stored()
		err = c.Engine.SwitchMemory(verb.word == "on")
	}
	return err
}

func (c *call) listFacts(facts []choice) {
	for _, fact := range facts[:min(len(facts), mostRows)] {
		c.row(fact.word, fact.detail)
	}
	c.more(len(facts))
}

// forget erases the one fact that holds some words. Since that is for good, a fact that begins with them has no precedence.
func (c *call) forget(facts []choice, text string) error {
	found := fitting(facts, text)
	if fact, whole := named(facts, text); whole {
		found = []choice{fact}
	}
	switch len(found) {
	case 0:
		return protocol.Errorf(protocol.CodeNotFound, "No fact holds “%s”. /memory list shows them all.", shown(text))
	case 1:
		c.say("Steward has forgotten: %s", found[0].word)
		c.Changed = true
		return c.Engine.DeleteFacts([]string{found[0].id})
	}
	c.say("Several facts hold “%s”, so none was erased. Type more of the one that you mean.", shown(text))
	c.Warning, c.lead = true, "forget "
	c.offer(found)
	return nil
}

func skillVerbs() []choice {
	verbs := onOff(false, i18n.Text("Switch a skill on"), i18n.Text("Switch a skill off"))
	for i := range verbs {
		verbs[i].current, verbs[i].partial = false, true
	}
	return append([]choice{{word: "list", aliases: []string{"列出"}, detail: i18n.Text("List the skills")}}, verbs...)
}

// skillsOf returns a choice for each name. It is current if the skill is switched on.
func skillsOf(all protocol.Skills) (choices []choice) {
	for _, skill := range all.Skills {
		o := choice{word: skill.Name, id: skill.Name, detail: phrase.Clip(cmp.Or(skill.Problem, skill.Description), 120), current: !skill.Off}
		if skill.Origin == protocol.SkillOfWorkspace && !all.Trusted {
			o.detail = i18n.Text("It is not used until you trust this workspace.")
		}
		if _, listed := named(choices, skill.Name); !listed {
			choices = append(choices, o)
		}
	}
	return choices
}

func skillChoices(c *call) ([]choice, error) {
	verb, ok := c.after(skillVerbs(), "on", "off")
	if !ok {
		return skillVerbs(), nil
	}
	all, err := c.Engine.Skills()
	return slices.DeleteFunc(skillsOf(all), func(o choice) bool { return o.current == (verb == "on") }), err
}

func skills(c *call) error {
	all, err := c.Engine.Skills()
	if err != nil {
		return err
	}
	choices := skillsOf(all)
	defer c.noteWorkspaceSkills()
	first, name := cut(c.text)
	if _, last := named(skillVerbs()[1:], name); last { // as in "/skills receipts off"
		first, name = name, first
	}
	verb, err := c.pick(skillVerbs(), cmp.Or(first, "list"))
	if err != nil {
		return err
	}
	if verb.word == "list" || name == "" {
		c.listSkills(choices)
		return nil
	}
	chosen, err := c.pick(choices, name)
	if err != nil {
		return err
	}
	if c.say("The skill %s is off.", chosen.word); verb.word == "on" {
		c.say("The skill %s is on.", chosen.word)
	}
	c.stored()
	return c.Engine.SwitchSkill(chosen.word, verb.word == "on")
}

// noteWorkspaceSkills names those that the workspace switches off, whatever the settings say.
func (c *call) noteWorkspaceSkills() {
	file, _ := c.Engine.WorkspaceSettings() // a task reports a fault in them
	if off := file.Settings.SkillsOff; len(off) > 0 {
		c.Note = paragraph(c.Note, i18n.Sprintf("Tasks in this workspace do without %s, as %s says.", shown(phrase.List(off)), file.Path))
	}
}

func (c *call) listSkills(choices []choice) {
	on := 0
	for _, o := range choices {
		row := protocol.SlashRow{Label: o.word, Detail: o.detail, Current: o.current, Line: "/skills on " + o.word}
		if o.current {
			on, row.Line = on+1, "/skills off "+o.word
		}
		c.Rows = append(c.Rows, row)
	}
	c.say("Skills that are on: %d of %d.", on, len(choices))
	c.Note = i18n.Text("/skills on NAME and /skills off NAME switch one.")
}
