package engine

import (
	"path/filepath"
	"slices"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/skill"
	"steward/protocol"
)

// maxShownSkill is how much of a SKILL.md the user is shown.
const maxShownSkill = 200_000

// Skills returns all that could instruct a new task, whether or not it is trusted, sound and switched on.
func (e *Engine) Skills() (protocol.Skills, error) {
	settings, guard, err := e.presentGuard()
	if err != nil {
		return protocol.Skills{}, err
	}
	skills := protocol.Skills{
		Workspace: guard.Workspace(), Trusted: e.trusts(settings, guard),
		Folders: pathguard.UserSkillFolders(), Skills: skill.Discover(guard, settings.SkillsOff).Described(),
	}
	if skills.Instructions, skills.Text, err = skill.Instructions(guard); err != nil {
		skills.Problem = i18n.Sprintf("%s: %s.", filepath.Base(skills.Instructions), i18n.Explain(err))
	}
	hasOwn := skills.Instructions != "" || skills.Skills[0].Origin == protocol.SkillOfWorkspace
	skills.AwaitsTrust = hasOwn && !skills.Trusted
	return skills, nil
}

// SkillText returns the SKILL.md of one of [Engine.Skills], for the user to read.
func (e *Engine) SkillText(wanted protocol.Skill) (string, error) {
	_, guard, err := e.presentGuard()
	if err != nil {
		return "", err
	}
	set := slices.DeleteFunc(skill.Discover(guard, nil), func(s skill.Skill) bool { return s.Folder != wanted.Folder })
	s, found := set.Find(wanted.Name)
	if !found {
		return "", noSkill(wanted.Name)
	}
	lines, err := s.Read("", 0, maxShownSkill)
	return lines.Text, asSentence(protocol.CodeFailed, err)
}

func noSkill(name string) error {
	return protocol.Errorf(protocol.CodeNotFound, "There is no skill called %.100q.", name)
}

// SwitchSkill switches every skill of that name on or off, for tasks that start from now on.
func (e *Engine) SwitchSkill(name string, on bool) error {
	_, guard, err := e.presentGuard()
	if err != nil {
		return err
	}
	s, found := skill.Discover(guard, nil).Find(name)
	if !found {
		return noSkill(name)
	}
	_, err = e.update(func(settings *config.Settings) {
		settings.SkillsOff = slices.DeleteFunc(settings.SkillsOff, func(other string) bool { return skill.Same(other, name) })
		if !on {
			settings.SkillsOff = append(settings.SkillsOff, s.Name)
		}
	})
	return err
}

// TrustFolder says whether tasks that work in a folder use its skills and its AGENTS.md. Only a person's own act may lead here.
func (e *Engine) TrustFolder(folder string, trusted bool) error {
	real, err := pathguard.Real(pathguard.ExpandHome(folder))
	if err == nil && trusted {
		_, err = e.guardOf([]string{real})
	}
	if err != nil {
		return asSentence(protocol.CodeInvalid, err)
	}
	_, err = e.update(func(s *config.Settings) {
		if s.Trusted = slices.DeleteFunc(s.Trusted, sameAs(real)); trusted {
			s.Trusted = append(s.Trusted, real)
		}
	})
	return err
}

func (e *Engine) presentGuard() (config.Settings, *pathguard.Guard, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return settings, nil, err
	}
	guard, err := e.guard(settings)
	return settings, guard, err
}

func (e *Engine) trusts(settings config.Settings, guard *pathguard.Guard) bool {
	return e.options.Trust || slices.ContainsFunc(settings.Trusted, sameAs(guard.Workspace()))
}

// briefed gives an order the skills and instructions that its task may use.
func (e *Engine) briefed(o order) order {
	trusted := e.trusts(o.settings, o.guard)
	withheld := func(s skill.Skill) bool { return e.isGuest() && s.Origin == protocol.SkillOfUser }
	o.skills = slices.DeleteFunc(skill.Discover(o.guard, o.settings.SkillsOff), withheld).Usable(trusted)
	if trusted {
		_, o.instructions, _ = skill.Instructions(o.guard) // Skills tells the user what is wrong
	}
	return o
}
