package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/child"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/lazy"
	"steward/internal/phrase"
	"steward/internal/shell"
)

// alsoInherited are the variables that a server gets beyond a command's: the way to the network and to the desktop.
const alsoInherited = `HTTP_PROXY HTTPS_PROXY NO_PROXY ALL_PROXY SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS
	NPM_CONFIG_REGISTRY PIP_INDEX_URL UV_INDEX_URL UV_DEFAULT_INDEX DOCKER_HOST SHELL DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR`

func environment(l config.MCPLaunch) []string {
	variables := shell.Environment(os.TempDir(), nil)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); slices.Contains(strings.Fields(alsoInherited), strings.ToUpper(name)) {
			variables = append(variables, variable)
		}
	}
	for name, value := range l.Env {
		variables = append(variables, name+"="+value)
	}
	return variables
}

// folderOf is never the workspace by default: what a task wrote there could decide what npx runs.
func folderOf(l config.MCPLaunch) string {
	home, _ := os.UserHomeDir()
	return within(cmp.Or(home, os.TempDir()), l.Folder)
}

// within returns a path in full, which may begin with ~.
func within(folder, path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		return filepath.Join(home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// findProgram looks in the PATH that the configuration gives, and then in Steward's.
func findProgram(l config.MCPLaunch) (string, error) {
	places := []string{within(folderOf(l), l.Command)}
	if filepath.Base(l.Command) == l.Command {
		places = nil
		for _, folder := range filepath.SplitList(cmp.Or(l.Env["PATH"], l.Env["Path"])) {
			places = append(places, filepath.Join(within(folderOf(l), folder), l.Command))
		}
		places = append(places, l.Command)
	}
	for _, place := range places {
		if program, err := exec.LookPath(place); err == nil {
			return program, nil
		}
	}
	switch name := strings.TrimSuffix(l.Command, ".cmd"); name {
	case "npx", "node", "npm":
		return "", i18n.Errorf("%s was not found; install %s, and start Steward again", name, "Node.js")
	case "uvx", "uv":
		return "", i18n.Errorf("%s was not found; install %s, and start Steward again", name, "uv")
	}
	if strings.Contains(l.Command, " ") && len(l.Args) == 0 {
		return "", i18n.Errorf("the program %.200q was not found; if that holds its arguments too, move them to args", l.Command)
	}
	return "", i18n.Errorf("the program %.200q was not found; install it, or give its full path", l.Command)
}

// run starts a server's program. The session ends with it, and its whole tree of processes with the session.
func (s *session) run(l config.MCPLaunch) (sdk.Transport, error) {
	program, err := findProgram(l)
	if err != nil {
		return nil, err
	}
	cmd, err := command(program, l.Args)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(folderOf(l)); err != nil || !info.IsDir() {
		return nil, i18n.Errorf("its folder %s does not exist", folderOf(l))
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	var lastWords string
	stderr := &lineWriter{each: func(line string, size int) {
		if strings.TrimSpace(line) != "" && (!errorWord().MatchString(lastWords) || errorWord().MatchString(line)) {
			lastWords = line
		}
		s.hear("stderr", line, size)
	}}
	printed, stdout := io.Pipe()
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folderOf(l), environment(l), stdout, stderr
	tree, err := child.Start(cmd, nil)
	if err != nil {
		return nil, err
	}
	messages, sifted := io.Pipe()
	drained := make(chan struct{})
	s.parts.Go(func() {
		defer close(drained)
		s.sift(printed, sifted)
	})
	s.parts.Go(func() {
		status := cmp.Or(tree.Wait(), errors.New("exit status 0"))
		_ = stdout.Close()
		stderr.flush()
		s.exit = i18n.Errorf("it ended (%v)", status)
		if said := phrase.Visible(phrase.Clip(s.link.secrets.redact(lastWords), 300)); said != "" {
			s.exit = i18n.Errorf("it ended (%v), and said: %s", status, said)
		}
		close(s.exited)
		<-drained
		_ = sifted.Close() // which ends the session, after its last messages
	})
	s.parts.Go(func() {
		<-s.ctx.Done()
		_, _ = messages.Close(), input.Close()
		select {
		case <-s.exited:
		case <-time.After(farewell):
			tree.Kill()
		}
	})
	return &sdk.IOTransport{Reader: messages, Writer: input, MaxLineLength: -1}, nil
}

var errorWord = lazy.Regexp(`(?i)error|cannot|not found|required|missing`)

// sift passes on the lines that are messages, and logs the others, which would end the SDK's connection.
func (s *session) sift(printed *io.PipeReader, messages io.Writer) {
	defer printed.Close()
	lines := bufio.NewScanner(printed)
	lines.Buffer(nil, maxMessageBytes)
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if _, err := jsonrpc.DecodeMessage(line); err != nil {
			s.hear("stdout", string(line), len(line))
		} else {
			_, _ = messages.Write(append(slices.Clip(line), '\n')) // it fails once the session has ended
		}
	}
	if lines.Err() != nil {
		s.end(errTooLarge())
	}
}

func errTooLarge() error {
	return i18n.Errorf("it sent a message of more than %d MiB", maxMessageBytes>>20)
}
