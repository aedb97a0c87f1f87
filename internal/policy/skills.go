package policy

import (
	"path/filepath"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/skill"
	"steward/protocol"
)

// Redact returns text without the keys of the model servers.
func (p *Pipeline) Redact(text string) string { return p.redact(text) }

// listsSkills reports whether the prompt describes skills that are not built in.
func (p *Pipeline) listsSkills() bool { return !p.Profile.Small() && p.Skills.HasOwn() }

func (h handles) Skills(query string) []protocol.Skill {
	if strings.TrimSpace(query) == "" {
		return h.pipeline.Skills.Described()
	}
	return h.pipeline.Skills.Search(query).Described()
}

func (h handles) Lesson(name, file string, offset int) (capability.Lesson, error) {
	s, found := h.pipeline.Skills.Find(name)
	if !found {
		return capability.Lesson{}, i18n.Errorf("there is no skill %.100q%s", name, i18n.ForModel("; find one with skill_search"))
	}
	lines, err := s.Read(file, offset, h.PageBytes())
	return capability.Lesson{Skill: s.Skill, Lines: lines, Files: s.Files()}, err
}

// skillsRunBy returns the skills outside the granted folders that a command names a path in.
func (p *Pipeline) skillsRunBy(command protocol.Command) (named skill.Set) {
	if command.Language == protocol.CommandPython { // its bounds last as long as its variables
		return nil
	}
	text := strings.ReplaceAll(command.Text, `\`, "/")
	for _, s := range p.Skills {
		place, err := p.Guard.Classify(s.Folder)
		tail := filepath.Base(filepath.Dir(s.Folder)) + "/" + filepath.Base(s.Folder)
		if s.Folder != "" && err == nil && place.Grant == "" && strings.Contains(text, tail) {
			named = append(named, s)
		}
	}
	return named
}

// readerOf returns the guard whose folders a command may read: the task's, and those of the skills that it runs.
func (p *Pipeline) readerOf(command protocol.Command) *pathguard.Guard {
	guard := p.commandGuard(command)
	for _, s := range p.skillsRunBy(command) {
		if wider, err := guard.Grant(s.Folder); err == nil { // if it is gone, the command says so
			guard = wider
		}
	}
	return guard
}

// noteSkills says on a command's card what it may read beyond the granted folders.
func (p *Pipeline) noteSkills(row *row) {
	var names []string
	for _, s := range p.skillsRunBy(*row.Command) {
		names = append(names, s.Name)
	}
	if names != nil {
		row.Warnings = append(row.Warnings, i18n.Sprintf("It may also read and run the files of the skill %s.", phrase.List(names)))
	}
}
