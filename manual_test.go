package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"steward/internal/markdown"
)

const (
	readme        = "README.md"
	chineseReadme = "README.zh-CN.md"
)

var (
	htmlAnchor = regexp.MustCompile(`<a id="([^"]+)">`)
	figure     = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
)

// A page is a Markdown file of the manual.
type page struct {
	name    string   // from the project's root
	anchors []string // of its headings, and of rows in a long table
	links   []string // pictures too, with paths from the project's root
	spans   []string // code within a line
	blocks  []string
	prose   string // all that is neither code nor an address
}

// code returns each span, and each line of each block.
func (p page) code() []string {
	return slices.Concat(p.spans, strings.Split(strings.Join(p.blocks, ""), "\n"))
}

func readManual(t *testing.T) (pages []page) {
	readmes, _ := filepath.Glob("README*.md")
	topics, _ := filepath.Glob("docs/*.md")
	for _, name := range slices.Concat(readmes, topics) {
		pages = append(pages, readPage(t, filepath.ToSlash(name)))
	}
	return pages
}

func readPage(t *testing.T, name string) page {
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	root, err := markdown.Parse(source)
	if err != nil {
		t.Fatal(name, err)
	}
	p := page{name: name, prose: wordsOf(root, source, false)}
	for _, found := range htmlAnchor.FindAllSubmatch(source, -1) {
		p.addAnchor(string(found[1]))
	}
	visit(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			p.addAnchor(wordsOf(node, source, true))
		case *ast.Link:
			p.addLink(node.Destination.Value(source))
		case *ast.Image:
			p.addLink(node.Destination.Value(source))
		case *ast.CodeSpan:
			p.spans = append(p.spans, strings.ReplaceAll(node.Value.Value(source), "\n", " "))
		case *ast.CodeBlock:
			p.blocks = append(p.blocks, node.Value.Str(source))
		}
	})
	return p
}

func visit(root ast.Node, each func(ast.Node)) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			each(node)
		}
		return ast.WalkContinue, nil
	})
}

func wordsOf(root ast.Node, source []byte, withCode bool) string {
	var words strings.Builder
	visit(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Text:
			if words.WriteString(node.Value.Value(source)); node.SoftLineBreak() || node.NextSibling() == nil {
				words.WriteByte(' ')
			}
		case *ast.CodeSpan:
			if withCode {
				words.WriteString(node.Value.Value(source))
			}
		}
	})
	return strings.TrimSpace(words.String())
}

// addAnchor names a heading as GitHub does.
func (p *page) addAnchor(heading string) {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	anchor := plain
	for n := 1; slices.Contains(p.anchors, anchor); n++ {
		anchor = fmt.Sprintf("%s-%d", plain, n)
	}
	p.anchors = append(p.anchors, anchor)
}

func (p *page) addLink(address string) {
	switch {
	case strings.HasPrefix(address, "#"):
		address = p.name + address
	case !strings.Contains(address, "://"):
		address = path.Join(path.Dir(p.name), address)
	}
	p.links = append(p.links, address)
}

func TestManualLinksResolve(t *testing.T) {
	pages := readManual(t)
	for _, p := range pages {
		for _, link := range p.links {
			file, anchor, _ := strings.Cut(link, "#")
			hasAnchor := func(target page) bool { return target.name == file && slices.Contains(target.anchors, anchor) }
			if strings.Contains(link, "://") {
				continue
			}
			if _, err := os.Stat(file); err != nil || anchor != "" && !slices.ContainsFunc(pages, hasAnchor) {
				t.Errorf("%s links to %s, which is not there", p.name, link)
			}
		}
	}
}

func TestManualIsReachableFromTheReadme(t *testing.T) {
	reached := map[string]bool{readme: true}
	for queue := []string{readme}; len(queue) > 0; queue = queue[1:] {
		for _, link := range readPage(t, queue[0]).links {
			file, _, _ := strings.Cut(link, "#")
			if _, err := os.Stat(file); err == nil && !reached[file] && path.Ext(file) == ".md" {
				queue = append(queue, file)
			}
			reached[file] = true
		}
	}
	pages, _ := filepath.Glob("docs/*.md")
	pictures, _ := filepath.Glob("docs/images/*")
	for _, name := range slices.Concat(pages, pictures) {
		if !reached[filepath.ToSlash(name)] {
			t.Errorf("no link leads from %s to %s", readme, name)
		}
	}
}

func TestManualReadmesAgree(t *testing.T) {
	english, chinese := readPage(t, readme), readPage(t, chineseReadme)
	comment := regexp.MustCompile(` +#.*`)
	untranslate := strings.NewReplacer(chineseReadme, readme, "-zh.png", ".png")
	for what, of := range map[string]func(page) []string{
		"links": func(p page) []string {
			return strings.Fields(untranslate.Replace(strings.Join(p.links, " ")))
		},
		"code": func(p page) []string {
			return strings.Split(comment.ReplaceAllString(strings.Join(p.code(), "\n"), ""), "\n")
		},
		"figures": func(p page) []string { return figure.FindAllString(p.prose, -1) },
	} {
		if a, b := of(english), of(chinese); len(without(a, b))+len(without(b, a)) > 0 {
			t.Errorf("of the %s, only %s has %q, and only %s has %q", what, readme, without(a, b), chineseReadme, without(b, a))
		}
	}
	if !slices.Contains(readPage(t, readme).links, chineseReadme) || !slices.Contains(readPage(t, chineseReadme).links, readme) {
		t.Error("the READMEs do not link to each other")
	}
}

// without takes each of others out of all, once.
func without(all, others []string) []string {
	all = slices.Clone(all)
	for _, other := range others {
		if i := slices.Index(all, other); i >= 0 {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}

// A headline figure is copied from the page that it links to, which has its method.
func TestManualHasTheReadmesFigures(t *testing.T) {
	source, err := os.ReadFile(readme)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(source), "\n## Figures")
	section, _, _ = strings.Cut(section, "\n## ")
	items := strings.Split(section, "\n- ")[1:]
	if len(items) == 0 {
		t.Fatal("the README has no figures")
	}
	link := regexp.MustCompile(`\]\((docs/[^#)]+)[^)]*\)`)
	for _, item := range items {
		var measured []string
		for _, found := range link.FindAllStringSubmatch(item, -1) {
			measured = append(measured, figure.FindAllString(readPage(t, found[1]).prose, -1)...)
		}
		for _, copied := range figure.FindAllString(link.ReplaceAllString(item, ""), -1) {
			if !slices.Contains(measured, copied) {
				t.Errorf("%s is on no page that this links to: %s", copied, item)
			}
		}
	}
}
