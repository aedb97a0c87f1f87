// Notices prints the licences of all that others wrote in one build of Steward: the Go packages
// that it links, and the npm packages in the window's bundle. It fails if one has no licence.
//
// Usage, from the repository's root and with the frontend built:
//
//	go run ./build/notices GOOS TAGS
package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed pdfium.txt
var pdfium string

// notices holds the licence texts of each component.
type notices map[string][]string

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: notices GOOS TAGS")
	}
	n := notices{"PDFium": {pdfium}}
	check(n.addGo(os.Args[1], os.Args[2]))
	check(n.addScripts("frontend/dist/licenses.json"))
	check(n.addStyles("frontend/src/app/theme.css"))

	var out strings.Builder
	out.WriteString("Steward includes the software below, under these licences.\n")
	for _, name := range slices.Sorted(maps.Keys(n)) {
		if len(n[name]) == 0 {
			log.Fatalf("%s has no licence", name)
		}
		fmt.Fprintf(&out, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 80), name, strings.Join(n[name], "\n\n"))
	}
	_, err := os.Stdout.WriteString(out.String())
	check(err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// addGo looks in every folder from a linked package up to its module's root,
// since code that a module took from elsewhere has a licence of its own.
func (n notices) addGo(goos, tags string) error {
	const format = "{{if .Standard}}Go\t{{.Root}}\t{{.Root}}{{else if not .Module.Main}}" +
		"{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-tags", tags, "-f", format, ".")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+goos), os.Stderr
	packages, err := list.Output()
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, root := fields[0], fields[1]
		for folder := fields[2]; len(folder) >= len(root); folder = filepath.Dir(folder) {
			if err := n.addFolder(name, folder); err != nil {
				return err
			}
		}
	}
	return nil
}

// addScripts reads the list of bundled packages that Vite writes.
func (n notices) addScripts(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var packages []struct{ Name, Version, Identifier, Text string }
	if err := json.Unmarshal(data, &packages); err != nil {
		return err
	}
	for _, p := range packages {
		if p.Text == "" && p.Identifier != "" {
			p.Text = fmt.Sprintf("Licence: %s. The package has no licence file. See https://www.npmjs.com/package/%s", p.Identifier, p.Name)
		}
		n.add(p.Name+" "+p.Version, p.Text)
	}
	return nil
}

var importedPackage = regexp.MustCompile(`@import "((?:@[\w-]+/)?[\w-]+)`)

// addStyles adds the packages that a style sheet imports, which Vite's list lacks.
func (n notices) addStyles(path string) error {
	sheet, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, match := range importedPackage.FindAllStringSubmatch(string(sheet), -1) {
		if err := n.addFolder(match[1], filepath.Join("frontend/node_modules", match[1])); err != nil {
			return err
		}
	}
	return nil
}

var licenceFile = regexp.MustCompile(`(?i)^(\w+-)?(licen[cs]e|copying|copyright|notice|patents)([-_][\w-]+)?(\.md|\.txt|\.mit|\.bsd)?$`)

func (n notices) addFolder(name, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	n.add(name, "")
	for _, entry := range entries {
		if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		n.add(name, string(text))
	}
	return nil
}

// add lists a component, with the text unless that is empty or a repeat.
func (n notices) add(name, text string) {
	texts := n[name]
	if text = strings.Trim(text, "\r\n"); text != "" && !slices.Contains(texts, text) {
		texts = append(texts, text)
	}
	n[name] = texts
}
