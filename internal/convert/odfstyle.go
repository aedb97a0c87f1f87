package convert

import (
	"cmp"
	"strings"
)

type odfStyles struct {
	byName  map[string]odfStyle
	lists   map[string]*odfLevels
	outline *odfList // numbers the headings
	// These are the lists so far, for those that continue one.
	listByID, listByStyle map[string]*odfList
}

// An odfStyle is what matters of the style of a paragraph, span, sheet or slide.
type odfStyle struct {
	hidden, struck, raised bool
	title, unnumbered      bool
}

func readODFStyles(named, automatic *node) *odfStyles {
	s := &odfStyles{
		byName: map[string]odfStyle{}, lists: map[string]*odfLevels{},
		listByID: map[string]*odfList{}, listByStyle: map[string]*odfList{},
		outline: &odfList{levels: readODFLevels(named.child("outline-style"))},
	}
	for _, group := range []*node{named, automatic} {
		for n := range group.each("style") {
			name, text := n.attr("name"), n.child("text-properties")
			parent, position := s.byName[n.attr("parent-style-name")], text.attr("text-position")
			list, listed := n.lookup("list-style-name")
			s.byName[name] = odfStyle{
				hidden: parent.hidden || text.attr("display") == "none" || n.child("table-properties").attr("display") == "false" ||
					n.child("drawing-page-properties").attr("visibility") == "hidden",
				struck:     cmp.Or(text.attr("text-line-through-style"), "none") != "none",
				raised:     position != "" && !strings.HasPrefix(position, "sub") && position[0] != '-' && position[0] != '0',
				title:      name == "Title" || n.attr("parent-style-name") == "Title",
				unnumbered: listed && list == "" || !listed && parent.unnumbered,
			}
		}
		for n := range group.each("list-style") {
			s.lists[n.attr("name")] = readODFLevels(n)
		}
	}
	return s
}

func (s *odfStyles) of(n *node) odfStyle {
	if name := n.attr("style-name"); name != "" {
		return s.byName[name]
	}
	return odfStyle{}
}

func (s odfStyle) apply(l look) look {
	l.hidden, l.struck, l.raised = l.hidden || s.hidden, l.struck || s.struck, l.raised || s.raised
	return l
}

// odfLevels say how each level of a list is marked.
type odfLevels [maxListLevel + 1]*node

func readODFLevels(style *node) *odfLevels {
	var levels odfLevels
	for _, n := range style.children() {
		if level := n.number("level", 0); level >= 1 && level <= len(levels) {
			levels[level-1] = n
		}
	}
	return &levels
}

type odfList struct {
	levels *odfLevels
	counters
}

// next counts an item or a heading, and returns its number or bullet.
func (l *odfList) next(level int, entry *node) string {
	l.count(level, func(at int) int { return l.levels[at].number("start-value", 1) })
	l.set(level, entry.number("start-value", l.value[level]))
	l.restartBelow(level)
	style := l.levels[level]
	if style == nil && entry.name == "h" {
		return ""
	} else if style == nil || style.name == "list-level-style-bullet" || style.name == "list-level-style-image" {
		return "-"
	}
	var numbers []string
	for at := max(level+1-style.number("display-levels", 1), 0); at <= level; at++ {
		// Other scripts are named by their first few numbers, as in "一, 二, 三, ...".
		if first, _, _ := strings.Cut(l.levels[at].attr("num-format"), ","); first != "" {
			numbers = append(numbers, numeral(l.value[at], first))
		}
	}
	return prefix(style.attr("num-prefix"), maxLabelChars) + strings.Join(numbers, ".") +
		prefix(style.attr("num-suffix"), maxLabelChars)
}

// An odfItem is an item of a list. Only its first paragraph has its number.
type odfItem struct {
	list  *odfList
	level int
	entry *node // nil once it has been counted, and for a list's unnumbered header
}

// take returns the marker of the item's next paragraph, and its level. A nil item has neither.
func (i *odfItem) take() (marker string, level int) {
	if i == nil {
		return "", 0
	}
	if i.entry != nil {
		marker, i.entry = i.list.next(i.level, i.entry), nil
	}
	return marker, i.level
}

func (d *openDocument) list(n *node, in *odfItem) (f flow) {
	s, name := d.styles, n.attr("style-name")
	var list *odfList
	level := 0
	switch {
	case in != nil:
		list, level = in.list, min(in.level+1, maxListLevel)
	case n.attr("continue-list") != "":
		list = s.listByID[n.attr("continue-list")]
	case n.is("continue-numbering"):
		list = s.listByStyle[name]
	}
	if list == nil {
		list = &odfList{levels: &odfLevels{}}
	}
	if in == nil {
		list.levels = cmp.Or(s.lists[name], list.levels)
		s.listByID[n.attr("id")], s.listByStyle[name] = list, list
	}
	for entry := range n.each("list-item", "list-header") {
		next := &odfItem{list: list, level: level}
		if entry.name == "list-item" {
			next.entry = entry
		}
		f = append(f, d.blocks(entry.kids, next)...)
	}
	return f
}
