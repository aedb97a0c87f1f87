package skill

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// maxSkills is how many are taken from one folder.
const maxSkills = 500

//go:embed builtin
var builtIn embed.FS

// Discover returns the skills of the guard's workspace, the user's and the built-in ones, with those that are faulty.
func Discover(guard *pathguard.Guard, off []string) (set Set) {
	own := pathguard.UserSkillFolders()
	for _, folder := range pathguard.SkillFolders(guard.Workspace()) {
		if !slices.Contains(own, folder) { // as when the workspace is the home folder
			set = set.withFolder(guard, folder, protocol.SkillOfWorkspace)
		}
	}
	for _, folder := range own {
		set = set.withFolder(guard, folder, protocol.SkillOfUser)
	}
	entries, _ := builtIn.ReadDir("builtin") // it is part of the program
	for _, entry := range entries {
		files, _ := fs.Sub(builtIn, "builtin/"+entry.Name())
		set = set.with(protocol.Skill{Name: entry.Name(), Origin: protocol.SkillBuiltIn}, files)
	}
	for i, s := range set {
		set[i].Off = slices.ContainsFunc(off, func(name string) bool { return Same(name, s.Name) })
	}
	return set
}

func (set Set) withFolder(guard *pathguard.Guard, folder string, origin protocol.SkillOrigin) Set {
	entries, _ := os.ReadDir(folder) // most of these folders do not exist
	for _, entry := range entries[:min(len(entries), maxSkills)] {
		// Installers link one skill into several folders, so a link is followed, though not out of a workspace.
		real, err := pathguard.Real(filepath.Join(folder, entry.Name()))
		escapes := origin == protocol.SkillOfWorkspace && !pathguard.Within(guard.Workspace(), real)
		if err != nil || escapes || guard.TooWide(real) || slices.ContainsFunc(set, func(s Skill) bool { return s.Folder == real }) {
			continue
		}
		if wider, err := guard.Grant(real); err == nil {
			files, _ := wider.Tree(pathguard.Place{Path: real, Grant: real})
			set = set.with(protocol.Skill{Name: entry.Name(), Origin: origin, Folder: real}, files)
		}
	}
	return set
}

// with adds the skill in files, unless they have no SKILL.md.
func (set Set) with(about protocol.Skill, files fs.FS) Set {
	s := Skill{Skill: about, files: files, main: spelling(files, "SKILL.md")}
	if s.main == "" {
		return set
	}
	var h header
	lines, err := s.Read("", 0, maxHeaderBytes)
	if err == nil {
		h, err = parseHeader(lines.Text)
	}
	if s.Name, s.Description = cmp.Or(h.Name, s.Name), h.Description; err != nil {
		s.Problem = i18n.Sprintf("Its %s cannot be used: %v.", s.main, i18n.Explain(err))
	}
	return append(set, s)
}

// spelling returns a file's name at the top of files in whatever letter case it has, or "".
func spelling(files fs.FS, name string) string {
	entries, _ := fs.ReadDir(files, ".") // a folder that cannot be listed has none
	if at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }); at >= 0 {
		return entries[at].Name()
	}
	return ""
}
