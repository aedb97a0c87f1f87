package webpage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"steward/internal/phrase"
)

// nameChars is how much of an element's name is given.
const nameChars = 100

// String describes the element by what it is, and not by its state: button "Save".
func (e *Element) String() string {
	kind := cmp.Or(e.Role(), "text")
	if name := e.Name(); name != "" {
		return kind + " " + strconv.Quote(name)
	}
	if id := e.Attr("id"); id != "" {
		return cmp.Or(e.Role(), e.Tag) + " " + strconv.Quote("#"+phrase.Clip(id, nameChars))
	}
	return cmp.Or(e.Role(), e.Tag)
}

// Role returns the element's ARIA role, "clickable" for one that only a script makes a control, or "".
func (e *Element) Role() string {
	role := e.declaredRole()
	if role == "" && e.control {
		return "clickable"
	}
	return role
}

func (e *Element) declaredRole() string {
	role, _, _ := strings.Cut(strings.TrimSpace(e.Attr("role")), " ")
	isWord := role != "" && len(role) <= 20 && strings.Trim(role, "abcdefghijklmnopqrstuvwxyz") == ""
	if isWord && role != "none" && role != "presentation" && role != "generic" {
		return role
	}
	switch e.Tag {
	case "a", "area":
		if e.has("href") {
			return "link"
		}
	case "input":
		return inputRole(e.inputType())
	case "select":
		return "select"
	case "textarea":
		return "textbox"
	case "summary":
		return "button"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "heading"
	case "nav":
		return "navigation"
	case "tr":
		return "row"
	case "li":
		return "listitem"
	case "fieldset":
		return "group"
	case "iframe", "frame":
		return "frame"
	case "button", "dialog", "form", "main", "option", "table", "img", "article":
		return e.Tag
	}
	if e.Editable() {
		return "textbox"
	}
	return ""
}

func inputRole(kind string) string {
	switch kind {
	case "button", "submit", "reset", "image":
		return "button"
	case "checkbox", "radio", "file", "color", "hidden":
		return kind
	case "range":
		return "slider"
	case "number":
		return "spinbutton"
	case "search":
		return "searchbox"
	}
	return "textbox"
}

// isField reports whether the element holds a value that the user sets.
func (e *Element) isField() bool {
	switch e.declaredRole() {
	case "textbox", "searchbox", "spinbutton", "checkbox", "radio", "switch", "slider", "select", "combobox", "listbox", "file", "color":
		return true
	}
	return false
}

// markControls finds what can be acted on, and reports whether e is or holds any.
func markControls(e *Element) (found bool) {
	for _, child := range e.Children {
		found = markControls(child) || found
	}
	switch e.declaredRole() {
	case "link", "button", "option", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem":
		e.control = true
	default:
		pointed := e.style.cursor == "pointer" && e.Parent != nil && e.Parent.style.cursor != "pointer" && e.Parent.Tag != "slot"
		// What listens around other controls does so on their behalf, as the root of a React page does.
		scripted := pointed || e.listens && !found && e.Tag != "html" && e.Tag != "body"
		e.control = e.isField() || scripted && (e.field == nil || e.standsIn()) && e.inner == nil && (e.Parent == nil || !e.Parent.Editable())
	}
	return found || e.control
}

// Name returns what a person would call the element: its label, or else its text.
func (e *Element) Name() string { return phrase.Clip(e.fullName(), nameChars) }

func (e *Element) fullName() string {
	if name := e.label(); name != "" {
		return name
	}
	switch role := e.declaredRole(); {
	case e.Tag == "input" && role == "button":
		return cmp.Or(e.value, e.Attr("alt"), e.Attr("title"), e.inputType())
	case e.nativeField() || e.Editable():
		return cmp.Or(e.Attr("placeholder"), e.Attr("aria-placeholder"), e.Attr("title"), e.Attr("name"))
	case e.Tag == "option":
		return cmp.Or(e.Attr("label"), e.written())
	case role == "frame":
		return cmp.Or(e.Attr("title"), e.Attr("name"))
	case slices.Contains([]string{"dialog", "alertdialog", "form", "group", "table", "article"}, role):
		if title := e.first((*Element).isTitle); title != nil {
			return title.Text()
		}
		if e.Modal() {
			return e.shownText()
		}
		return ""
	case slices.Contains([]string{"main", "navigation", "listbox", "menu", "tablist", "grid", "region"}, role):
		return ""
	}
	if name := cmp.Or(e.shownText(), e.Attr("alt"), e.Attr("title")); name != "" {
		return name
	}
	if icon := e.first(func(icon *Element) bool { return icon.iconName() != "" }); icon != nil {
		return icon.iconName()
	}
	return ""
}

// label returns the name that the page gives the element in so many words.
func (e *Element) label() string {
	var parts []string
	for id := range strings.FieldsSeq(e.Attr("aria-labelledby")) {
		if source := e.Frame.byID(id, e); source != nil && len(parts) < 8 {
			parts = append(parts, cmp.Or(source.shownText(), source.written()))
		}
	}
	if name := cmp.Or(strings.TrimSpace(strings.Join(parts, " ")), strings.TrimSpace(e.Attr("aria-label"))); name != "" {
		return name
	}
	for _, label := range e.labels {
		if name := label.shownText(); name != "" {
			return name
		}
	}
	return ""
}

func (e *Element) isTitle() bool {
	return e.shown && (e.Tag == "legend" || e.Tag == "caption" || e.declaredRole() == "heading")
}

func (e *Element) iconName() string {
	if e.Tag == "title" && e.Parent.Tag == "svg" {
		return e.written()
	}
	if !e.shown {
		return ""
	}
	return cmp.Or(e.Attr("alt"), e.Attr("aria-label"), e.Attr("title"))
}

// Dialog returns the last dialog that is open within e, or nil.
func (e *Element) Dialog() *Element {
	if open := e.all((*Element).Modal); len(open) > 0 && open[len(open)-1] != e {
		return open[len(open)-1]
	}
	return nil
}

// Modal reports whether the element is an open dialog.
func (e *Element) Modal() bool {
	role := e.declaredRole()
	modal := e.Attr("aria-modal")
	return e.shown && (modal == "true" || modal == "" && (role == "dialog" || role == "alertdialog"))
}
