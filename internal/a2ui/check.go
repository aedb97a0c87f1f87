package a2ui

import (
	"fmt"
	"maps"
	"regexp/syntax"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// A report collects what is wrong with messages, so that the model can mend it all at once.
type report struct {
	faults, remarks []string
	// needs are those of the component that was checked last.
	needs needs
	// depth is that of the value being checked.
	depth int
}

// needs are what it takes to draw a component once.
type needs struct {
	children []reference
	// paths are those of its bindings.
	paths []string
	// items counts the entries of its lists and its function calls, and patterns the instructions of its patterns.
	items, patterns int
}

// A reference names a child. With a list, it is drawn once for each item at that path.
type reference struct{ id, list string }

const mostFindings = 12

func note(findings []string, at, format string, args []any) []string {
	if len(findings) == mostFindings {
		return findings
	}
	if finding := at + ": " + fmt.Sprintf(format, args...); !slices.Contains(findings, finding) {
		return append(findings, finding)
	}
	return findings
}

func (r *report) fault(at, format string, args ...any) { r.faults = note(r.faults, at, format, args) }

func (r *report) remark(at, format string, args ...any) {
	r.remarks = note(r.remarks, at, format, args)
}

func (r *report) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return i18n.Errorf("nothing was changed; mend this and send all the messages again:\n- %s", strings.Join(r.faults, "\n- "))
}

// show returns the start of a value, for a finding.
func show(v any) string { return phrase.Clip(string(encode(v)), 60) }

func (r *report) message(at string, message object) {
	kinds := slices.DeleteFunc(slices.Collect(maps.Keys(message)), func(key string) bool { return key == "version" })
	if v, ok := message["version"]; ok && v != version && v != version+".1" {
		r.fault(at, "the version must be %q, not %s", version, show(v))
	}
	if len(kinds) == 1 {
		if kind, ok := find(messageKinds, kinds[0]); ok {
			r.object(at+"."+kind.name, kind.members, message[kind.name])
			return
		}
	}
	r.fault(at, `beside "version", a message has exactly one of %s`, namesOf(messageKinds))
}

// check is the one place that knows what each kind of shape allows.
func (r *report) check(at string, s shape, v any) {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > MaxDepth {
		r.fault(at, "values may nest %d deep; flatten this", MaxDepth)
		return
	}
	if s.dynamic != "" && isDynamic(v) {
		r.dynamic(at, s.dynamic, as[object](v))
		return
	}
	switch s.kind {
	case aString:
		r.expect(at, s, v, is[string](v), "a string")
	case aNumber:
		r.expect(at, s, v, is[float64](v), "a number")
	case aBoolean:
		r.expect(at, s, v, is[bool](v), "true or false")
	case aChoice:
		r.expect(at, s, v, slices.Contains(s.options, as[string](v)), "one of "+s.name)
	case aList:
		r.list(at, s, v)
	case anObject:
		r.object(at, s.members, v)
	case anID:
		r.expect(at, s, v, as[string](v) != "" && len(as[string](v)) <= 100, "a string of 1 to 100 bytes")
	case aChild:
		r.expect(at, s, v, is[string](v), "the id of a component that is listed on its own")
		r.needs.children = append(r.needs.children, reference{id: as[string](v)})
	case aChildList:
		r.children(at, v)
	case aComponent:
		r.component(at, v)
	case anAction:
		r.action(at, v)
	case anIcon:
		r.icon(at, v)
	case aPattern:
		r.pattern(at, v)
	case aTemplate:
		r.template(at, v)
	case aRowList:
		if !is[[]any](v) && r.expect(at, s, v, isDynamic(v), `a list of objects, or {"path"}`) {
			r.binding(at, v)
		}
	case anyValue:
		r.expect(at, s, v, !is[object](v), "a string, a number, true, false, a list")
		for i, item := range as[[]any](v) {
			if !is[object](item) || isDynamic(item) {
				r.check(fmt.Sprintf("%s[%d]", at, i), s, item)
			}
		}
	case anyData:
	}
}

func (r *report) expect(at string, s shape, v any, ok bool, want string) bool {
	if !ok && s.dynamic != "" {
		want += `, {"path"} or {"call"}`
	}
	if !ok {
		r.fault(at, "must be %s, not %s", want, show(v))
	}
	return ok
}

func (r *report) list(at string, s shape, v any) {
	items, ok := v.([]any)
	if !r.expect(at, s, v, ok, "a list") {
		return
	}
	if len(items) < s.least || len(items) > s.most {
		r.fault(at, "must have %d to %d items, not %d", s.least, s.most, len(items))
		return
	}
	for i, item := range items {
		r.check(fmt.Sprintf("%s[%d]", at, i), *s.item, item)
	}
	if s.item.kind == anObject {
		r.needs.items += len(items)
	}
}

func (r *report) object(at string, m members, v any) {
	got, ok := v.(object)
	if !ok {
		r.fault(at, "must be an object with %s, not %s", strings.Join(m.names(), ", "), show(v))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if !m.has(key) {
			r.fault(at, "%s is unknown here; there are %s", show(key), strings.Join(m.names(), ", "))
		}
	}
	for _, one := range m {
		if value, ok := got[one.key()]; ok {
			r.check(at+"."+one.key(), one.shape, value)
		} else if one.name == one.key() {
			r.fault(at, "%q is missing", one.name)
		}
	}
}

func (r *report) component(at string, v any) {
	got := as[object](v)
	if id := as[string](got["id"]); id != "" {
		at = fmt.Sprintf("component %.100q", id)
	}
	d, ok := find(components, got["component"])
	if !ok {
		r.fault(at, `"component" must be one of %s, not %s`, namesOf(components), show(got["component"]))
		return
	}
	r.needs = needs{}
	r.object(at, slices.Concat(d.members, common), v)
}

func (r *report) children(at string, v any) {
	repeat, ok := v.(object)
	if !ok {
		r.check(at, listOf(child, 0, MaxComponents), v)
		return
	}
	r.object(at, members{{"componentId", identifier}, {"path", identifier}}, v)
	r.path(at, as[string](repeat["path"]))
	r.needs.children = append(r.needs.children, reference{as[string](repeat["componentId"]), as[string](repeat["path"])})
}

func (r *report) icon(at string, v any) {
	switch {
	case isDynamic(v):
		r.binding(at, v)
	case is[object](v):
		r.object(at, members{{"svgPath", literal}}, v)
	default:
		r.check(at, icons, v)
	}
}

func (r *report) action(at string, v any) {
	got := as[object](v)
	event, call := as[object](got["event"]), as[object](got["functionCall"])
	switch {
	case len(got) == 1 && call != nil:
		r.call(at+".functionCall", "void", call)
	case len(got) == 1 && event != nil:
		r.object(at+".event", members{{"name", identifier}, {"context?", data}}, event)
		context, ok := event["context"].(object)
		r.expect(at+".event.context", data, event["context"], ok || event["context"] == nil, "an object")
		for _, key := range slices.Sorted(maps.Keys(context)) {
			r.check(fmt.Sprintf("%s.event.context.%.100s", at, key), anything, context[key])
		}
	default:
		r.fault(at, `must be {"event":{"name":…,"context":{…}}} or {"functionCall":…}, not %s`, show(v))
	}
}

// isDynamic reports whether the window would take v for a binding or a call.
func isDynamic(v any) bool {
	_, bound := as[object](v)["path"]
	_, called := as[object](v)["call"]
	return bound || called
}

func (r *report) dynamic(at, returns string, v object) {
	if _, called := v["call"]; called {
		r.call(at, returns, v)
	} else {
		r.binding(at, v)
	}
}

func (r *report) binding(at string, v any) {
	r.object(at, members{{"path", literal}}, v)
	path := as[string](as[object](v)["path"])
	r.path(at, path)
	r.needs.paths = append(r.needs.paths, path)
}

func (r *report) path(at, path string) {
	if _, err := segments(path); err != nil {
		r.fault(at, "%v", err)
	}
}

func (r *report) call(at, returns string, v object) {
	d, ok := find(functions, v["call"])
	if !ok {
		r.fault(at, "there is no function %s; there are %s", show(v["call"]), namesOf(functions))
		return
	}
	if fits := d.returns == returns || returns == "any" && d.returns != "void"; !fits {
		r.fault(at, "%s returns %s, and this place takes %s", d.name, d.returns, returns)
	}
	r.object(at, members{{"call", literal}, {"args", objectOf(d.members)}, {"returnType?", oneOf(d.returns)}}, v)
	if args := as[object](v["args"]); d.members.has("min") && args["min"] == nil && args["max"] == nil {
		r.fault(at, `%s needs "min" or "max"`, d.name)
	}
	r.needs.items++
}

// pattern allows what the window can match in linear time, with the same engine.
func (r *report) pattern(at string, v any) {
	source, ok := v.(string)
	if !r.expect(at, pattern, v, ok && len(source) <= MaxPattern, fmt.Sprintf("a literal string of at most %d bytes", MaxPattern)) {
		return
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		r.fault(at, `%v; patterns are RE2, without lookaround or backreferences, so join several with "and"`, err)
		return
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil || len(program.Inst) > MaxPattern {
		r.fault(at, `the pattern is too large; check lengths with "length" instead of {n}`)
		return
	}
	r.needs.patterns += len(program.Inst)
}

// template allows no binding: a text from the data, or from the user, could then call functions, and even itself.
func (r *report) template(at string, v any) {
	if !r.expect(at, template, v, is[string](v), `a literal string, such as "Hi ${/name}"`) {
		return
	}
	parts, err := parseTemplate(as[string](v))
	if err != nil {
		r.fault(at, "%v", err)
	}
	for _, part := range parts {
		r.check(at, anything, part)
	}
}
