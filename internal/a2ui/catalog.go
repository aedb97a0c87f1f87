package a2ui

import (
	"fmt"
	"slices"
	"strings"
)

// The ids of the catalogs that a surface may name. All mean the one below, which holds the other two.
var catalogIDs = []string{
	"steward",
	"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json",
	"https://a2ui.org/specification/v0_9/catalogs/minimal/catalog.json",
}

// A definition is a component or a function. It serves both the checks and the model's guide.
type definition struct {
	name    string
	members members
	// advice is for the model.
	advice string
	// holds is what a field writes to the path of its value.
	holds *shape
	// returns is the type of a function's result.
	returns string
}

var (
	layout = members{
		{"children", children},
		{"justify?", oneOf("start center end spaceBetween spaceAround spaceEvenly stretch")},
		{"align?", alignment},
	}
	alignment = oneOf("start center end stretch")
	sections  = listOf(objectOf(members{{"title", text}, {"child", child}}), 1, 50)
	checks    = member{"checks?", named("checks", listOf(objectOf(members{{"condition", flag}, {"message", literal}}), 0, 20))}
	keyed     = objectOf(members{{"key", literal}, {"label?", literal}})

	icons = oneOf(`accountCircle add arrowBack arrowForward attachFile calendarToday call camera check close delete download
		edit error event fastForward favorite favoriteOff folder help home info locationOn lock lockOpen mail menu moreHoriz
		moreVert notifications notificationsOff pause payment person phone photo play print refresh rewind search send settings
		share shoppingCart skipNext skipPrevious star starHalf starOff stop upload visibility visibilityOff volumeDown volumeMute
		volumeOff volumeUp warning`)
)

// common are the members of every component.
var common = members{
	{"id", identifier}, {"component", literal}, {"weight?", constant},
	{"accessibility?", objectOf(members{{"label?", text}, {"description?", text}})},
}

var components = []definition{
	{name: "Text", members: members{{"text", text}, {"variant?", oneOf("body h1 h2 h3 h4 h5 caption")}}, advice: "Markdown"},
	{name: "Row", members: layout},
	{name: "Column", members: layout},
	{name: "List", members: members{{"children", children}, {"direction?", oneOf("vertical horizontal")}, {"align?", alignment}}},
	{name: "Card", members: members{{"child", child}}},
	{name: "Tabs", members: members{{"tabs", sections}}},
	{name: "Accordion", members: members{{"items", sections}}},
	{name: "Modal", members: members{{"trigger", child}, {"content", child}}, advice: "the trigger only opens it"},
	{name: "Divider", members: members{{"axis?", oneOf("horizontal vertical")}}},
	{name: "Icon", members: members{{"name", icon}}},
	{name: "Image", advice: "never loaded, like Video and AudioPlayer: the user gets a link", members: members{
		{"url", text}, {"description?", text}, {"fit?", oneOf("contain cover fill none scaleDown")},
		{"variant?", oneOf("icon avatar smallFeature mediumFeature largeFeature header")},
	}},
	{name: "Video", members: members{{"url", text}}},
	{name: "AudioPlayer", members: members{{"url", text}, {"description?", text}}},
	{name: "Alert", members: members{{"text", text}, {"title?", text}, {"variant?", oneOf("info success warning error")}}},
	{name: "CodeBlock", members: members{{"code", text}, {"language?", literal}}},
	{name: "Table", advice: "the user can sort and export it; give numbers as numbers", members: members{
		{"columns", listOf(keyed, 1, 20)}, {"rows", rows}, {"title?", text},
	}},
	{name: "Chart", advice: "category is the key of each row's name; a pie has one series", members: members{
		{"variant", oneOf("bar line pie")}, {"rows", rows}, {"category", literal}, {"series", listOf(keyed, 1, 6)}, {"title?", text},
	}},
	{name: "Button", advice: "child is its Text", members: members{
		{"child", child}, {"action", action}, {"variant?", oneOf("default primary borderless")}, checks,
	}},
	{name: "TextField", holds: &literal, advice: "never ask for passwords or keys", members: members{
		{"label", text}, {"value?", text}, {"variant?", oneOf("shortText longText number obscured")},
		{"validationRegexp?", pattern}, checks,
	}},
	{name: "NumberField", holds: &constant, members: members{
		{"label", text}, {"value", number}, {"min?", constant}, {"max?", constant}, {"step?", constant}, {"unit?", literal}, checks,
	}},
	{name: "CheckBox", holds: &boolean, members: members{{"label", text}, {"value", flag}, checks}},
	{name: "ChoicePicker", holds: &literals, members: members{
		{"options", listOf(objectOf(members{{"label", text}, {"value", literal}}), 0, 300)}, {"value", texts}, {"label?", text},
		{"variant?", oneOf("mutuallyExclusive multipleSelection")}, {"displayStyle?", oneOf("checkbox chips")},
		{"filterable?", boolean}, checks,
	}},
	{name: "Slider", holds: &constant, members: members{
		{"value", number}, {"max", constant}, {"min?", constant}, {"label?", text}, checks,
	}},
	{name: "DateTimeInput", holds: &literal, advice: "ISO 8601", members: members{
		{"value", text}, {"label?", text}, {"enableDate?", boolean}, {"enableTime?", boolean}, {"min?", text}, {"max?", text}, checks,
	}},
	{name: "FilePicker", holds: &literals, advice: "gives paths, and no right to read them", members: members{
		{"label", text}, {"value", texts}, {"variant?", oneOf("file files folder")}, {"extensions?", literals}, checks,
	}},
}

var functions = []definition{
	{name: "required", returns: "boolean", members: members{{"value", anything}}},
	{name: "email", returns: "boolean", members: members{{"value", text}}},
	{name: "regex", returns: "boolean", members: members{{"value", text}, {"pattern", pattern}}},
	{name: "length", returns: "boolean", members: members{{"value", text}, {"min?", constant}, {"max?", constant}}},
	{name: "numeric", returns: "boolean", members: members{{"value", number}, {"min?", constant}, {"max?", constant}}},
	{name: "and", returns: "boolean", members: members{{"values", listOf(flag, 2, 50)}}},
	{name: "or", returns: "boolean", members: members{{"values", listOf(flag, 2, 50)}}},
	{name: "not", returns: "boolean", members: members{{"value", flag}}},
	{name: "formatString", returns: "string", members: members{{"value", template}}, advice: `as "Hi ${/name}"`},
	{name: "formatNumber", returns: "string", members: members{{"value", number}, {"decimals?", number}, {"grouping?", flag}}},
	{name: "formatCurrency", returns: "string", members: members{
		{"value", number}, {"currency", text}, {"decimals?", number}, {"grouping?", flag},
	}},
	{name: "formatDate", returns: "string", members: members{{"value", anything}, {"format", text}}, advice: `as "d MMM yyyy"`},
	{name: "pluralize", returns: "string", members: members{
		{"value", number}, {"other", text}, {"zero?", text}, {"one?", text}, {"two?", text}, {"few?", text}, {"many?", text},
	}},
	{name: "capitalize", returns: "string", members: members{{"value", text}}},
	{name: "openUrl", returns: "void", members: members{{"url", text}}},
}

var surfaceID = member{"surfaceId", identifier}

var messageKinds = []definition{
	{name: "createSurface", members: members{
		surfaceID, {"catalogId?", oneOf(strings.Join(catalogIDs, " "))}, {"sendDataModel?", boolean}, {"theme?", data},
	}},
	{name: "updateComponents", members: members{surfaceID, {"components", listOf(component, 1, MaxComponents)}}},
	{name: "updateDataModel", members: members{surfaceID, {"path?", literal}, {"value?", data}}},
	{name: "deleteSurface", members: members{surfaceID}},
}

func find(definitions []definition, name any) (definition, bool) {
	at := slices.IndexFunc(definitions, func(d definition) bool { return d.name == name })
	if at < 0 {
		return definition{}, false
	}
	return definitions[at], true
}

func namesOf(definitions []definition) string {
	var names []string
	for _, d := range definitions {
		names = append(names, d.name)
	}
	return strings.Join(names, ", ")
}

const introduction = `Interfaces: use a2ui_render when a form, table or chart serves better than text, and do not repeat it in your answer. Its A2UI v0.9 messages:
{"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":"steward","sendDataModel":true}}
{"version":"v0.9","updateComponents":{"surfaceId":"s","components":[{"id":"root","component":"Column","children":["name","go"]},{"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},{"id":"go","component":"Button","child":"go-text","action":{"event":{"name":"save","context":{"name":{"path":"/name"}}}}},{"id":"go-text","component":"Text","text":"Save"}]}}
{"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/name","value":"Ada"}}
{"version":"v0.9","deleteSurface":{"surfaceId":"s"}}
Components are a flat list, with one "root"; sending an id again replaces that one. After showing a form, end your turn: a press comes as the next request, with its context, and with all data if sendDataModel.
Types: text, number, flag and texts (a list) are a literal, {"path":"/pointer"} or {"call":function,"args":{}}; str, num and bool are literals. Bind each field's value to a path. children is [id], or {"componentId":id,"path":"/list"} to repeat one for each item, where paths without "/" are the item's. rows is [{key:cell}] or {"path"}. action is {"event":{"name","context"?}} or {"functionCall":{"call":"openUrl","args":{"url"}}}. checks is [{"condition":flag,"message":str}], and a Button's disable it. Any child may have weight:num. ? marks what is optional.`

// Guide returns the catalog, as short as a model can work from.
func Guide() string {
	lines := []string{introduction}
	for _, d := range components {
		lines = append(lines, d.describe(d.members.String()))
	}
	var calls []string
	for _, d := range functions {
		calls = append(calls, d.describe(strings.Join(d.members.names(), ", ")))
	}
	return strings.Join(lines, "\n") + "\nFunctions: " + strings.Join(calls, "; ")
}

func (d definition) describe(members string) string {
	return strings.TrimSpace(fmt.Sprintf("%s(%s) %s", d.name, members, d.advice))
}
