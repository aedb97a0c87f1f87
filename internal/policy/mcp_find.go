package policy

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

var _ capability.Finder = handles{}

// FindTools implements [capability.Finder].
func (h handles) FindTools(words string) (capability.Result, error) {
	const most = 8
	p := h.pipeline
	s, ok := p.ownerOf(h.call.Name)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	tools := p.inScope.Where(func(c *capability.Capability) bool { return c.Group == s.Group() && !c.Essential })
	found := matching(tools, words)
	if len(found) == 0 {
		return capability.Result{Text: "None matches. Its tools are " + strings.Join(tools.Names(), ", ") + ".", Summary: i18n.Text("loaded more tools")}, nil
	}
	found = found[:min(len(found), most)]
	var err error
	for _, c := range slices.Backward(found) {
		err = errors.Join(err, p.want(c.Name))
	}
	return capability.Result{Text: "You can now call " + phrase.English.List(found.Names()) + ".", Summary: i18n.Text("loaded more tools")}, err
}

// matching returns the tools that have any of the words, the best first. A word in a name counts for more.
func matching(tools capability.Set, text string) capability.Set {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	scores := map[*capability.Capability]int{}
	for _, c := range tools {
		name, description := strings.ToLower(c.Name), strings.ToLower(c.Description)
		for _, word := range words {
			switch {
			case name == word || name == string(c.Group)+"_"+word:
				scores[c] += 10
			case strings.Contains(strings.TrimPrefix(name, string(c.Group)), word):
				scores[c] += 3
			case strings.Contains(description, word):
				scores[c]++
			}
		}
	}
	found := tools.Where(func(c *capability.Capability) bool { return scores[c] > 0 })
	slices.SortStableFunc(found, func(a, b *capability.Capability) int { return scores[b] - scores[a] })
	return found
}

// want has a server's tool offered before the others. It is loaded as a group of its own, and so stays with the conversation.
func (p *Pipeline) want(name string) error {
	group := capability.Group(name)
	p.loadedMu.Lock()
	p.loaded = slices.DeleteFunc(p.loaded, func(loaded capability.Group) bool { return loaded == group })
	p.loadedMu.Unlock()
	return p.load(group)
}

func (c *call) loadsTools() bool {
	return c.Name == capability.Loader || c.capability != nil && c.Name == c.capability.Group.Finder()
}
