package policy

import (
	"steward/internal/lazy"
	"steward/protocol"
)

var (
	deniedFile = lazy.Regexp(`(?i)read-only file system|permission denied|\bEROFS\b|\bEACCES\b|resource busy|` +
		`only add regular files|unsupported file type|access (to .* )?is denied|UnauthorizedAccess|拒绝访问`)
	deniedNetwork = lazy.Regexp(`(?i)network is unreachable|not resolve|name resolution|connection refused|failed to connect|` +
		`\bE(AI_AGAIN|NOTFOUND|NETUNREACH|CONNREFUSED)\b`)
)

// confinementHints tell the model when a failure may be the confinement's doing, which no retry will mend.
func confinementHints(output string, command protocol.Command) (hints []string) {
	if command.Confinement.By != "" && deniedFile().MatchString(output) {
		hints = append(hints, "Commands are confined: they write only in the workspace and their temporary folder, "+
			"and not to key files, hard-linked packages or what other programs run or obey. For anything else, use the file tools.")
	}
	if command.Confinement.Network && !command.Network && deniedNetwork().MatchString(output) {
		hints = append(hints, `This command had no network. If it needs one, call again with "network": true.`)
	}
	return hints
}
