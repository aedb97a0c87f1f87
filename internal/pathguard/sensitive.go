package pathguard

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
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

// storesByName has the secret stores, folded and after a slash, by their last name.
var storesByName = sync.OnceValue(func() map[string][]string {
	stores := map[string][]string{}
	for _, store := range secretStores {
		name := fold(filepath.Base(store))
		stores[name] = append(stores[name], "/"+fold(store))
	}
	return stores
})

// fold goes through upper case, since disks that ignore case take ſ for s.
func fold(path string) string {
	for i := range len(path) {
		if path[i] >= utf8.RuneSelf {
			return strings.ToLower(strings.ToUpper(path))
		}
	}
	return strings.ToLower(path)
}

// checkPrivate ignores case on every system, since any of them may mount a disk that does.
func (g *Guard) checkPrivate(path string) error {
	lower := fold(path)
	holds := func(private string) bool { return within(private, lower) }
	if slices.ContainsFunc(g.privateFolded, holds) || inStore(filepath.ToSlash(lower)) {
		return refuse(RulePrivate, path, "Steward's own data, keys and browser profiles are never opened")
	}
	return g.checkLocalOnly(path)
}

// inStore takes a folded path with slashes.
func inStore(path string) bool {
	stores, end := storesByName(), -1
	for name := range strings.SplitSeq(path, "/") {
		end += len("/") + len(name)
		if slices.ContainsFunc(stores[name], func(store string) bool { return strings.HasSuffix(path[:end], store) }) {
			return true
		}
	}
	return false
}

// refusedIn returns what tells whether [Guard.checkPrivate] refuses an entry of a folder that it lets through.
// Unless a private or marked place is near, only the entry's own name can make the difference.
func (g *Guard) refusedIn(folder string) func(name string) bool {
	lower, stores := fold(folder), storesByName()
	isNear := func(private string) bool { return within(lower, private) }
	wary := slices.ContainsFunc(g.privateFolded, isNear) || g.localOnly.Touching(folder) != ""
	return func(name string) bool {
		return (wary || stores[fold(name)] != nil) && g.checkPrivate(filepath.Join(folder, name)) != nil
	}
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
		if last := pattern[len(pattern)-1]; last != '*' && last != name[len(name)-1] {
			return false
		}
		prefix, suffix, wild := strings.Cut(pattern, "*")
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && (rest == "" || wild) && strings.HasSuffix(rest, suffix)
	})
}
