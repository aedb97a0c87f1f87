package a2ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/protocol"
)

// Outline returns a surface as Markdown, for where there is no window. It has no layout, and formats no values.
func Outline(s protocol.Surface) string {
	var r report
	var blocks []string
	nodes := r.surface(s)
	titles := map[string]string{} // of sections, by the ids of their children
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		for _, section := range slices.Concat(as[[]any](n.props["tabs"]), as[[]any](n.props["items"])) {
			titles[as[string](as[object](section)["child"])] = n.words(as[object](section)["title"])
		}
		if title := titles[n.id]; title != "" {
			blocks = append(blocks, title+":")
		}
		if n.name == "Button" {
			blocks = append(blocks, "[ "+cmp.Or(caption(nodes[i:]), as[string](n.event()["name"]))+" ]")
			i += len(below(nodes[i:]))
		} else if block := n.block(); block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, "\n\n")
}

func (n node) block() string {
	switch n.name {
	case "Text":
		return n.prop("text")
	case "Alert":
		return "> " + strings.TrimPrefix(n.prop("title")+": "+n.prop("text"), ": ")
	case "CodeBlock":
		return "```" + n.prop("language") + "\n" + n.prop("code") + "\n```"
	case "Image", "Video", "AudioPlayer":
		return fmt.Sprintf("%s: %s", cmp.Or(n.prop("description"), n.name), n.prop("url"))
	case "Table":
		return n.table(as[[]any](n.props["columns"]))
	case "Chart":
		return n.table(append([]any{object{"key": n.props["category"]}}, as[[]any](n.props["series"])...))
	case "ChoicePicker":
		return fmt.Sprintf("%s: %s (%s)", n.label(), cmp.Or(n.entry(), "____"), strings.Join(n.options(false), " / "))
	}
	if n.holds == nil {
		return ""
	}
	return n.label() + ": " + cmp.Or(n.entry(), "____")
}

var inCell = strings.NewReplacer("|", `\|`, "\n", " ")

func (n node) table(columns []any) string {
	line := func(cell func(column object) string) string {
		var cells []string
		for _, column := range columns {
			cells = append(cells, inCell.Replace(cell(as[object](column))))
		}
		return "| " + strings.Join(cells, " | ") + " |"
	}
	lines := []string{
		n.prop("title"), "",
		line(func(column object) string { return spell(cmp.Or(column["label"], column["key"])) }),
		line(func(object) string { return "---" }),
	}
	for _, row := range as[[]any](n.value("rows")) {
		lines = append(lines, line(func(column object) string { return spell(as[object](row)[as[string](column["key"])]) }))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// below returns the nodes that the first one holds.
func below(nodes []node) []node {
	rest := nodes[1:]
	if end := slices.IndexFunc(rest, func(n node) bool { return n.depth <= nodes[0].depth }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// caption returns the words on the first node, which is a button.
func caption(nodes []node) string {
	var words []string
	for _, n := range below(nodes) {
		words = append(words, strings.Fields(n.prop("text"))...)
	}
	return strings.Join(words, " ")
}

func (n node) label() string {
	return cmp.Or(n.prop("label"), n.words(as[object](n.props["accessibility"])["label"]), n.id)
}

// entry returns what a field holds, as the user sees it.
func (n node) entry() string {
	entry := n.prop("value")
	switch {
	case n.name == "ChoicePicker":
		return strings.Join(n.options(true), ", ")
	case entry == "":
		return ""
	case n.props["variant"] == "obscured":
		return "••••••"
	}
	return strings.TrimSpace(entry + " " + n.prop("unit"))
}

func (n node) options(onlyChosen bool) (labels []string) {
	for _, option := range as[[]any](n.props["options"]) {
		if !onlyChosen || slices.Contains(as[[]any](n.value("value")), as[object](option)["value"]) {
			labels = append(labels, n.words(as[object](option)["label"]))
		}
	}
	return labels
}

func (n node) prop(key string) string { return n.words(n.props[key]) }

// words returns the text of a literal, a binding or a call. Of most functions, that is their bare value.
func (n node) words(v any) string {
	args := as[object](as[object](v)["args"])
	switch as[object](v)["call"] {
	case nil:
		return spell(n.resolve(v, nil))
	case "pluralize":
		if n.words(args["value"]) == "1" && args["one"] != nil {
			return n.words(args["one"])
		}
		return n.words(args["other"])
	case "formatCurrency":
		return n.words(args["value"]) + " " + n.words(args["currency"])
	case "formatString":
		var joined strings.Builder
		parts, _ := parseTemplate(as[string](args["value"])) // it was checked
		for _, part := range parts {
			joined.WriteString(n.words(part))
		}
		return joined.String()
	}
	return n.words(args["value"])
}

// spell returns a value in a way that needs no language.
func spell(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return map[bool]string{true: "✓", false: "✗"}[v]
	case []any:
		var items []string
		for _, item := range v {
			items = append(items, spell(item))
		}
		return strings.Join(items, ", ")
	}
	return string(encode(v))
}
