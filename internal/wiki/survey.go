package wiki

import (
	"path"
	"slices"
	"strings"
)

// A Gist is an entry at the least depth.
type Gist struct {
	Entry
	Title, Abstract string
	// Pages counts those in a folder, however deep.
	Pages int
	// Fault is why a page could not be read.
	Fault error
}

// Parent returns the name of the folder that the entry is in.
func (e Entry) Parent() string { return path.Dir(e.Name) }

// Survey returns the gist of a page, or of a folder and then, in the order of [Wiki.Walk], of all that it holds.
// A folder's abstract is that of its index.md or README.md, or else the titles in it.
func (w Wiki) Survey(top Entry) ([]Gist, error) {
	if !top.Folder {
		return []Gist{w.pageGist(top)}, nil
	}
	entries, err := w.Walk(top)
	if err != nil {
		return nil, err
	}
	gists := make([]Gist, 1+len(entries))
	held := map[string][]Gist{}
	for i, entry := range slices.Backward(append([]Entry{top}, entries...)) { // contents before their folder
		if entry.Folder {
			slices.Reverse(held[entry.Name])
			gists[i] = folderGist(entry, held[entry.Name])
		} else {
			gists[i] = w.pageGist(entry)
		}
		held[entry.Parent()] = append(held[entry.Parent()], gists[i])
	}
	return gists, nil
}

func (w Wiki) pageGist(entry Entry) Gist {
	page, err := w.Read(entry)
	if err != nil {
		page = Parse(entry.Name, "")
	}
	return Gist{Entry: entry, Title: page.Title, Abstract: page.Abstract, Fault: err}
}

func folderGist(folder Entry, held []Gist) Gist {
	gist := Gist{Entry: folder, Title: path.Base(folder.Name)}
	var titles []string
	for _, g := range held {
		titles, gist.Pages = append(titles, g.Title), gist.Pages+g.Pages
		if g.Folder {
			continue
		}
		gist.Pages++
		if name := strings.ToLower(path.Base(g.Name)); gist.Abstract == "" && (name == "index.md" || name == "readme.md") {
			gist.Abstract = g.Abstract
		}
	}
	if gist.Abstract == "" {
		gist.Abstract = shorten(strings.Join(titles, ", "), MaxAbstract)
	}
	return gist
}
