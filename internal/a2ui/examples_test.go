package a2ui

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// catalogs are A2UI's own, which come with the window's packages.
const catalogs = "../../frontend/node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs"

func load[T any](t testing.TB, path string) (v T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func examples(t testing.TB) map[string][]object {
	t.Helper()
	paths, _ := filepath.Glob(catalogs + "/*/examples/*.json")
	if len(paths) != 50 {
		t.Fatalf("found %d examples, and not 50; run npm ci in frontend", len(paths))
	}
	all := map[string][]object{}
	for _, path := range paths {
		all[filepath.Base(path)] = load[struct{ Messages []object }](t, path).Messages
	}
	return all
}

func TestEveryExampleIsAccepted(t *testing.T) {
	for name, messages := range examples(t) {
		t.Run(name, func(t *testing.T) {
			changed, _, err := Apply(nil, messages)
			if err != nil {
				t.Fatal(err)
			}
			if len(changed) != 1 || Outline(changed[0]) == "" {
				t.Errorf("it shows nothing: %+v", changed)
			}
		})
	}
}

// A schema is as much of one as says which members there are.
type schema struct {
	Properties map[string]schema
	Required   []string
	Enum       []string
	AllOf      []schema
	OneOf      []schema
	Ref        string `json:"$ref"`
}

// outline returns the members as a catalog table spells them, each with its options.
func (s schema) outline() map[string][]string {
	members := map[string][]string{}
	for key, member := range s.Properties {
		if !slices.Contains(s.Required, key) {
			key += "?"
		}
		members[key] = slices.Sorted(slices.Values(member.Enum))
	}
	if filepath.Base(s.Ref) == "Checkable" {
		members["checks?"] = nil
	}
	for _, part := range s.AllOf {
		maps.Copy(members, part.outline())
	}
	delete(members, "component")
	return members
}

func TestTheTableHasTheWholeBasicCatalog(t *testing.T) {
	basic := load[struct{ Components, Functions map[string]schema }](t, catalogs+"/basic/catalog.json")
	compare := func(definitions []definition, name string, theirs schema) {
		d, _ := find(definitions, name)
		ours := map[string][]string{}
		for _, m := range d.members {
			ours[m.name] = slices.Sorted(slices.Values(m.shape.options))
		}
		if diff := cmp.Diff(theirs.outline(), ours); diff != "" {
			t.Errorf("%s (-theirs +ours):\n%s", name, diff)
		}
	}
	for name, s := range basic.Components {
		compare(components, name, s)
	}
	for name, s := range basic.Functions {
		compare(functions, name, s.Properties["args"])
	}
	icon := basic.Components["Icon"].AllOf
	theirs := icon[len(icon)-1].Properties["name"].OneOf[0].Enum
	if diff := cmp.Diff(slices.Sorted(slices.Values(theirs)), slices.Sorted(slices.Values(icons.options))); diff != "" {
		t.Errorf("icons (-theirs +ours):\n%s", diff)
	}
}

// Whatever is accepted can be shown as text, and stays valid when it is stored and read again.
func FuzzApply(f *testing.F) {
	for _, messages := range examples(f) {
		f.Add(encode(messages))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var messages []object
		if json.Unmarshal(data, &messages) != nil {
			return
		}
		changed, _, _ := Apply(nil, messages)
		for _, s := range changed {
			var r report
			if r.surface(clone(s)); r.err() != nil {
				t.Error(r.err())
			}
			Outline(s)
		}
	})
}
