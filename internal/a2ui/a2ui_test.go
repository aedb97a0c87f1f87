package a2ui

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/protocol"
)

func parse[T any](t testing.TB, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err, text)
	}
	return v
}

const create = `{"createSurface":{"surfaceId":"s"}}`

// made returns the messages that make the surface "s".
func made(components, data string) string {
	return create + `,{"updateComponents":{"surfaceId":"s","components":[` + components + `]}},` + update("/", data)
}

func update(path, value string) string {
	return fmt.Sprintf(`{"updateDataModel":{"surfaceId":"s","path":%q,"value":%s}}`, path, value)
}

// root returns the messages of a surface with one component, given from its type on.
func root(rest string) string { return made(`{"id":"root","component":`+rest+`}`, `{}`) }

// apply returns the surfaces that messages leave.
func apply(t testing.TB, before Surfaces, messages string) Surfaces {
	t.Helper()
	changed, _, err := Apply(before, parse[[]object](t, "["+messages+"]"))
	if err != nil {
		t.Fatal(err)
	}
	after := Surfaces{}
	for _, s := range changed {
		after[s.ID] = s
	}
	return after
}

// series joins n copies of format, in which %[1]d is the copy's number and %[2]d the next one.
func series(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(items, ",")
}

func wantFaults(t *testing.T, faults map[string]string) {
	t.Helper()
	for want, messages := range faults {
		changed, _, err := Apply(nil, parse[[]object](t, "["+messages+"]"))
		if changed != nil || err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 4000 {
			t.Errorf("want a short error with %s, got %.5000v", want, err)
		}
	}
}

func TestAFaultSaysWhereItIsAndHowToMendIt(t *testing.T) {
	const chart = `"Chart","variant":"pie","category":"k",`
	wantFaults(t, map[string]string{
		`messages[0]: the version must be "v0.9", not "v0.8"`:                       `{"version":"v0.8","deleteSurface":{"surfaceId":"s"}}`,
		`messages[0]: beside "version", a message has exactly one of createSurface`: `{"beginRendering":{}}`,
		`messages[0].createSurface.catalogId: must be one of steward`:               `{"createSurface":{"surfaceId":"s","catalogId":"x"}}`,
		`messages[0]: there is no surface "s"; send createSurface first`:            update("/", `{}`),
		`messages[1]: the surface "s" exists`:                                       create + "," + create,
		`the whole data model must be an object`:                                    create + "," + update("/", `[]`),
		`a path cannot hold "__proto__"`:                                            create + "," + update("/__proto__/x", `1`),
		`"999999999" is no place in a list of 0`:                                    create + "," + update("/list/999999999", `1`),

		`component "root": "component" must be one of Text, Row`:                root(`"Graph"`),
		`component "root": "label" is unknown here; there are text, variant?`:   root(`"Text","text":"","label":""`),
		`component "root": "text" is missing`:                                   root(`"Text"`),
		`component "root".text: must be a string, {"path"} or {"call"}, not 7`:  root(`"Text","text":7`),
		`.children[0]: must be the id of a component that is listed on its own`: root(`"Row","children":[{"component":"Text"}]`),
		`its child "gone" is not defined`:                                       root(`"Card","child":"gone"`),
		`it contains itself (root > root)`:                                      root(`"List","children":{"componentId":"root","path":"/none"}`),
		`no component has the id "root"`:                                        made(`{"id":"a","component":"Divider"}`, `{}`),
		`two components have the id "root"`:                                     made(series(2, `{"id":"root","component":"Divider"}`), `{}`),
		`.action: must be {"event"`:                                             root(`"Button","child":"root","action":"save"`),

		`there is no function "eval"`:               root(`"Text","text":{"call":"eval","args":{}}`),
		`openUrl returns void`:                      root(`"Text","text":{"call":"formatString","args":{"value":"${openUrl(url: 'x')}"}}`),
		`cannot read the expression at "${/a + 1}"`: root(`"Text","text":{"call":"formatString","args":{"value":"${/a + 1}"}}`),
		`.args.value: must be a literal string`:     root(`"Text","text":{"call":"formatString","args":{"value":{"path":"/t"}}}`),
		`patterns are RE2`:                          root(`"TextField","label":"","validationRegexp":"(?=a)"`),

		`row 0 must be an object with the keys ["k"]`: root(`"Table","columns":[{"key":"k"}],"rows":[["a"]]`),
		`"n" of row 0 must be a number`:               root(chart + `"series":[{"key":"n"}],"rows":[{"n":"$5"}]`),
		`a pie has one series`:                        root(chart + `"series":[{"key":"n"},{"key":"m"}],"rows":[]`),
		`bound to "/on": must be true or false`:       root(`"CheckBox","label":"","value":{"path":"/on"}`) + "," + update("/on", `"yes"`),
		`it and the Slider "a" write different types to "/n"`: made(`{"id":"root","component":"Row","children":["a","b"]},
			{"id":"a","component":"Slider","max":9,"value":{"path":"/n"}},{"id":"b","component":"TextField","label":"","value":{"path":"/n"}}`, `{}`),
	})
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	const (
		start   = `{"id":"root","component":"Card","child":"0"},`
		repeats = `{"id":"root","component":"List","children":{"componentId":"item","path":"/list"}},{"id":"item","component":`
	)
	list := func(n int) string { return `"list":[` + series(n, `{}`) + `]` }
	long := func(bytes int) string { return `"` + strings.Repeat("x", bytes) + `"` }
	wantFaults(t, map[string]string{
		`KiB, and may have 256; show less`:    root(`"Text","text":` + long(MaxBytes)),
		`a conversation may have 50 surfaces`: series(MaxSurfaces+1, `{"createSurface":{"surfaceId":"%[1]d"}}`),
		`must have 1 to 500 items, not 501`:   made(series(MaxComponents+1, `{"id":"%[1]d","component":"Divider"}`), `{}`),
		`components may nest 24 deep`:         made(start+series(30, `{"id":"%[1]d","component":"Card","child":"%[2]d"}`)+`,{"id":"30","component":"Divider"}`, `{}`),
		`the data may nest 24 deep`:           create + "," + update("/a", strings.Repeat("[", 30)+strings.Repeat("]", 30)),
		`values may nest 24 deep`:             root(`"Text","text":` + strings.Repeat(`{"call":"capitalize","args":{"value":`, 30) + `""` + strings.Repeat("}}", 30)),
		`must have 0 to 5000 items`:           root(`"Table","columns":[{"key":"k"}],"rows":[` + series(MaxRows+1, `{}`) + `]`),
		`must have 0 to 400 items`:            root(`"Chart","variant":"bar","category":"k","series":[{"key":"n"}],"rows":[` + series(MaxPoints+1, `{}`) + `]`),
		`the pattern is too large`:            root(`"TextField","label":"","validationRegexp":"(a{30}){30}"`),

		// Each of these is small until it is drawn.
		`show less, or use a Table`: made(repeats+`"Chart","variant":"bar","category":"k","series":[`+series(6, `{"key":"%[1]d"}`)+`],
			"rows":{"path":"/rows"}}`, `{`+list(2)+`,"rows":[`+series(MaxPoints, `{}`)+`]}`),
		`it would draw more than`:               made(start+series(20, `{"id":"%[1]d","component":"Row","children":["%[2]d","%[2]d","%[2]d"]}`)+`,{"id":"20","component":"Divider"}`, `{}`),
		`the equal of 2000 components`:          made(repeats+`"Row","children":{"componentId":"cell","path":"/list"}},{"id":"cell","component":"Divider"}`, "{"+list(100)+"}"),
		`counting each repeat of a template`:    made(repeats+`"TextField","label":"","validationRegexp":"a{400}"}`, "{"+list(20)+"}"),
		`more than 64 KiB of text`:              made(`{"id":"root","component":"Text","text":{"call":"formatString","args":{"value":"`+series(100, "${/t}")+`"}}}`, `{"t":`+long(1000)+`}`),
		`more than 1024 KiB of data`:            made(repeats+`"CodeBlock","code":{"path":"/t"}}`, `{`+list(20)+`,"t":`+long(100_000)+`}`),
		`it would change the length of "/list"`: made(repeats+`"ChoicePicker","options":[],"value":{"path":"/list"}}`, `{"list":["a"]}`),
	})
}

func TestASurfaceCannotGrowPastItsLimitInSteps(t *testing.T) {
	half := `"` + strings.Repeat("x", MaxBytes/2) + `"`
	before := apply(t, nil, root(`"Divider"`)+","+update("/a", half))
	if _, _, err := Apply(before, parse[[]object](t, "["+update("/b", half)+"]")); err == nil {
		t.Error("it was accepted")
	}
}

func TestUpdatesGiveWholeSurfacesAndLeaveTheEarlierOnes(t *testing.T) {
	first := apply(t, nil, made(`{"id":"root","component":"Card","child":"a"},{"id":"a","component":"Divider"}`, `{"keep":1,"drop":2,"list":[1]}`))
	kept := clone(first)
	second := apply(t, first, `{"updateComponents":{"surfaceId":"s","components":[{"id":"a","component":"Text","text":"A"}]}},
		{"updateDataModel":{"surfaceId":"s","path":"/drop"}},`+update("/list/1", "2")+","+update("/a~1b/c", "3"))
	expect.Equal(t, kept, first)
	expect.Equal(t, protocol.Surface{
		ID: "s", Revision: 2, Born: 1, Data: parse[object](t, `{"keep":1,"list":[1,2],"a/b":{"c":3}}`),
		Components: parse[[]object](t, `[{"id":"root","component":"Card","child":"a"},{"id":"a","component":"Text","text":"A"}]`),
	}, second["s"])

	deleted := apply(t, second, `{"deleteSurface":{"surfaceId":"s"}}`)
	expect.Equal(t, protocol.Surface{ID: "s", Revision: 3, Born: 1, Deleted: true}, deleted["s"])
	expect.Equal(t, protocol.Surface{ID: "s", Revision: 4, Born: 4}, apply(t, deleted, create)["s"])
}

func TestWhatLooksUnintendedGetsARemark(t *testing.T) {
	_, remarks, err := Apply(nil, parse[[]object](t, "["+made(`{"id":"root","component":"Column","children":["a","b","c"]},
		{"id":"a","component":"Text","text":{"path":"/title"}},{"id":"b","component":"TextField","label":"B"},
		{"id":"c","component":"Table","columns":[{"key":"Size"}],"rows":[{"size":1}]}`, `{"name":"Ada"}`)+"]"))
	expect.Equal(t, nil, err)
	expect.Equal(t, []string{
		`component "a": there is no data at "/title" yet`,
		`component "b": its value is not bound with {"path"}, so what the user enters cannot reach you`,
		`component "c".rows: no row has the key "Size"`,
	}, remarks)
}

func TestTheGuideIsShortAndItsExampleIsValid(t *testing.T) {
	var messages []string
	for line := range strings.Lines(Guide()) {
		if strings.HasPrefix(line, "{") {
			messages = append(messages, line)
		}
	}
	expect.Equal(t, "Name: Ada\n\n[ Save ]", Outline(apply(t, nil, strings.Join(messages[:3], ","))["s"]))
	expect.Equal(t, true, apply(t, nil, strings.Join(messages, ","))["s"].Deleted)
	if t.Logf("%d bytes", len(Guide())); len(Guide()) > 5000 {
		t.Error("it is too long")
	}
}
