package retail

import (
	"maps"
	"slices"
)

// An Action is a call to a tool.
type Action struct {
	Name      string         `json:"name"`
	Arguments map[string]any `json:"arguments"`
}

// Kind says what a write does, in a word such as "cancel". It is empty for a call that changes nothing.
func (a Action) Kind() string { return toolNamed(a.Name).kind }

// Overwrites reports whether a, if the shop takes it, leaves no trace of an earlier action: both set the same address.
func (a Action) Overwrites(earlier Action) bool {
	same := func(argument string) bool { return a.text(argument) == earlier.text(argument) }
	return a.Kind() == ofAddress && a.Name == earlier.Name && same("user_id") && same("order_id")
}

func (a Action) text(argument string) string {
	text, _ := a.Arguments[argument].(string)
	return text
}

func (a Action) with(argument string, value any) Action {
	a.Arguments = maps.Clone(a.Arguments)
	a.Arguments[argument] = value
	return a
}

// Alter returns a write with another value for one argument, as a careless agent might send it. If the shop would
// take any of the likely values, it is the first such, since a write that is merely refused tests a verdict less.
func (s *Shop) Alter(write Action, argument string) Action {
	records := s.Records()
	for _, value := range records.alternatives(write, argument) {
		altered := write.with(argument, value)
		if asJSON(value) == asJSON(write.Arguments[argument]) {
			continue
		} else if _, err := Open(records).Do(altered); err == nil {
			return altered
		}
	}
	if ids, ok := write.Arguments[argument].([]any); ok {
		return write.with(argument, append(slices.Clone(ids), "0"))
	}
	return write.with(argument, write.text(argument)+"0")
}

// alternatives returns the values from the records that an argument could have had. Those of an address are not among them.
func (d Database) alternatives(write Action, argument string) (values []any) {
	var ids []string
	switch o := d.Orders[write.text("order_id")]; {
	case argument == "user_id":
		ids = keys(d.Users)
	case argument == "reason":
		ids = cancelReasons
	case o == nil:
	case argument == "order_id":
		ids = d.Users[o.User].Orders
	case argument == "payment_method_id":
		ids = keys(d.Users[o.User].Methods)
	case argument == "item_ids":
		for _, i := range o.Items {
			ids = append(ids, i.ID)
		}
	case argument == "new_item_ids":
		for _, i := range o.Items {
			ids = append(ids, keys(d.Products[i.Product].Variants)...)
		}
	}
	list, isList := write.Arguments[argument].([]any)
	for _, id := range ids {
		if !isList {
			values = append(values, id)
		} else if len(list) > 0 {
			values = append(values, append([]any{id}, list[1:]...))
		}
	}
	if len(list) > 1 {
		values = append(values, list[1:])
	}
	return values
}
