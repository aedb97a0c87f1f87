package pathguard

import (
	"path/filepath"
	"slices"
	"strings"
)

// secretStores are refused wherever they appear, in any letter case, and so is
// whatever they lead to when they are links in the home folder.
var secretStores = []string{
	".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker/config.json", ".config/gcloud", ".config/gh",
	".git-credentials", ".password-store", ".local/share/keyrings", ".local/share/kwalletd", ".pki",
	".mozilla", ".thunderbird", ".config/mozilla", ".config/google-chrome", ".config/chromium",
	".config/microsoft-edge", ".config/BraveSoftware", "snap/firefox", "snap/chromium",
	"AppData/Local/Google/Chrome", "AppData/Local/Microsoft/Edge", "AppData/Local/Chromium",
	"AppData/Local/BraveSoftware", "AppData/Local/Microsoft/Credentials", "AppData/Local/Microsoft/Vault",
	"AppData/Roaming/Mozilla", "AppData/Roaming/Thunderbird", "AppData/Roaming/Opera Software",
	"AppData/Roaming/gcloud", "AppData/Roaming/gnupg", "AppData/Roaming/Microsoft/Credentials",
	"AppData/Roaming/Microsoft/Protect", "AppData/Roaming/Microsoft/Crypto",
}

var (
	keyFiles = []string{
		"*.env", ".env.*", "*.pem", "*.key", "*.p12", "*.pfx", "*.ppk", "*.kdbx", "*.jks", "*.keystore",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass",
		"credentials.json",
	}
	keyFileTemplates = []string{".env.example", ".env.sample", ".env.template"}

	// instructingFolders hold hooks, start-up entries, skills or settings.
	instructingFolders = []string{
		".git", ".githooks", ".husky", ".github", ".vscode", ".steward", ".agents", ".claude", ".cursor",
		"autostart", "systemd", "start menu",
	}
	instructingFiles = []string{
		"agents.md", "claude.md", "skill.md", ".bashrc", ".bash_*", ".profile", ".zshrc", ".zshenv",
		".zprofile", ".envrc", ".gitconfig", "*profile.ps1", "autorun.inf", "desktop.ini",
		"*.desktop", "*.lnk", "*.url", "*.scf",
	}
)

var storePatterns = func() (patterns []string) {
	for _, store := range secretStores {
		patterns = append(patterns, "/"+strings.ToLower(store)+"/")
	}
	return patterns
}()

// fold goes through upper case, since disks that ignore case take ſ for s.
func fold(path string) string { return strings.ToLower(strings.ToUpper(path)) }

// checkPrivate ignores case on every system, since any of them may mount a disk that does.
func (g *Guard) checkPrivate(path string) error {
	lower := fold(path)
	slashed := filepath.ToSlash(lower) + "/"
	holds := func(private string) bool { return within(fold(private), lower) }
	names := func(pattern string) bool { return strings.Contains(slashed, pattern) }
	if slices.ContainsFunc(g.private, holds) || slices.ContainsFunc(storePatterns, names) {
		return refuse(RulePrivate, path, "Steward's own data, keys and browser profiles are never opened")
	}
	return g.checkLocalOnly(path)
}

func isKeyFile(path string) bool {
	return matchesName(keyFiles, path) && !matchesName(keyFileTemplates, path)
}

func (g *Guard) instructs(path, grant string) bool {
	if matchesName(instructingFiles, path) || g.startsPrograms(path, grant) || g.obeys(path) {
		return true
	}
	// The folders above a grant were the user's choice, and do not count.
	if grant != "" && Within(grant, path) {
		path = path[len(filepath.Dir(grant)):]
	}
	return slices.ContainsFunc(split(fold(path)), func(name string) bool {
		return slices.Contains(instructingFolders, name)
	})
}

// matchesName knows one * in a pattern. It is asked of every file in a workspace, for which [filepath.Match] is too slow.
func matchesName(patterns []string, path string) bool {
	name := fold(filepath.Base(path))
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && (rest == "" || wild) && strings.HasSuffix(rest, suffix)
	})
}
