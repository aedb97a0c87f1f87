package pathguard

import (
	"os"
	"path/filepath"
	"slices"
)

// SkillsVariable lists folders that take the place of the home folder's skills, or is "off".
const SkillsVariable = "STEWARD_SKILLS"

// SkillFolders returns the folders in which top keeps its skills. They need not exist.
func SkillFolders(top string) []string {
	return []string{filepath.Join(top, ".agents", "skills"), filepath.Join(top, ".claude", "skills")}
}

// UserSkillFolders returns the folders that hold the user's own skills. They need not exist.
func UserSkillFolders() []string {
	home, err := os.UserHomeDir()
	switch listed := os.Getenv(SkillsVariable); {
	case listed != "" && listed != "off":
		return filepath.SplitList(listed)
	case listed == "off", err != nil:
		return []string{}
	}
	return SkillFolders(home)
}

// obeySkills has folders of skills count as instructions, with the skills that are linked into them.
// A link or a variable may put either where no name gives it away.
func (g *Guard) obeySkills(folders []string) {
	for _, folder := range folders {
		if !g.obey(folder) {
			continue
		}
		entries, _ := os.ReadDir(folder) // most of these folders do not exist
		for _, entry := range entries {
			if !entry.IsDir() && !entry.Type().IsRegular() {
				g.obey(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

// obey has all that a path leads to count as instructions, and reports whether it does.
func (g *Guard) obey(path string) bool {
	path, _ = filepath.Abs(path) // without a current folder, a relative one leads nowhere
	_, end := Route(path)
	if isShare(end) && !isShare(path) { // to look there would be to call another computer
		return false
	}
	real, err := Real(end)
	if err != nil || g.TooWide(real) {
		return false
	}
	g.obeyed = append(slices.Clip(g.obeyed), Key(real))
	return true
}

func (g *Guard) obeys(real string) bool {
	key := Key(real)
	return slices.ContainsFunc(g.obeyed, func(folder string) bool { return within(folder, key) })
}
