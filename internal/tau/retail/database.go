// Package retail is the shop of τ-bench's retail domain: its records, its rules, and its tools as capabilities.
//
// The rules give the same records and refuse the same calls as the benchmark's own, quirks included, since
// a verdict compares records. The capabilities are in no registry: only an evaluation's engine is given them.
package retail

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Database is a shop's records. A record is never changed, only replaced, so that copies can share them.
type Database struct {
	Products map[string]*product `json:"products"`
	Users    map[string]*user    `json:"users"`
	Orders   map[string]*order   `json:"orders"`
}

type product struct {
	Name     string             `json:"name"`
	ID       string             `json:"product_id"`
	Variants map[string]variant `json:"variants"`
}

type variant struct {
	ID        string            `json:"item_id"`
	Options   map[string]string `json:"options"`
	Available bool              `json:"available"`
	Price     float64           `json:"price"`
}

type user struct {
	ID   string `json:"user_id"`
	Name struct {
		First string `json:"first_name"`
		Last  string `json:"last_name"`
	} `json:"name"`
	Address address           `json:"address"`
	Email   string            `json:"email"`
	Methods map[string]method `json:"payment_methods"`
	Orders  []string          `json:"orders"`
}

type address struct {
	Line1   string `json:"address1" jsonschema_description:"Number and street"`
	Line2   string `json:"address2" jsonschema_description:"Suite or flat, or an empty string"`
	City    string `json:"city"`
	State   string `json:"state" jsonschema_description:"Its two letters, such as TX"`
	Country string `json:"country" jsonschema_description:"Such as USA"`
	Zip     string `json:"zip"`
}

// A method is a way to pay. Only a gift card has a balance.
type method struct {
	Source   string   `json:"source"`
	ID       string   `json:"id"`
	Brand    string   `json:"brand,omitempty"`
	LastFour string   `json:"last_four,omitempty"`
	Balance  *float64 `json:"balance,omitempty"`
}

func (m method) isGiftCard() bool { return m.Balance != nil }

type order struct {
	ID           string          `json:"order_id"`
	User         string          `json:"user_id"`
	Address      address         `json:"address"`
	Items        []item          `json:"items"`
	Status       string          `json:"status"`
	Fulfillments json.RawMessage `json:"fulfillments"`
	Payments     []payment       `json:"payment_history"`

	CancelReason       string   `json:"cancel_reason,omitzero"`
	ExchangeItems      []string `json:"exchange_items,omitzero"`
	ExchangeNewItems   []string `json:"exchange_new_items,omitzero"`
	ExchangeMethod     string   `json:"exchange_payment_method_id,omitzero"`
	ExchangeDifference *float64 `json:"exchange_price_difference,omitzero"`
	ReturnItems        []string `json:"return_items,omitzero"`
	ReturnMethod       string   `json:"return_payment_method_id,omitzero"`
}

// The statuses that the rules tell apart.
const (
	pending      = "pending"
	itemsChanged = "pending (item modified)"
	delivered    = "delivered"
)

type item struct {
	Name    string            `json:"name"`
	Product string            `json:"product_id"`
	ID      string            `json:"item_id"`
	Price   float64           `json:"price"`
	Options map[string]string `json:"options"`
}

type payment struct {
	// Type is paid or refunded.
	Type   string  `json:"transaction_type"`
	Amount float64 `json:"amount"`
	Method string  `json:"payment_method_id"`
}

const paid, refunded = "payment", "refund"

// Check says why the records are not those of a shop. The rules count on what it checks.
func (d Database) Check() error {
	if len(d.Products) == 0 || len(d.Users) == 0 || len(d.Orders) == 0 {
		return errors.New("it lacks products, users or orders, and so is not the retail domain's")
	}
	for _, id := range keys(d.Products) {
		if d.Products[id] == nil {
			return fmt.Errorf("product %s is empty", id)
		}
	}
	for _, id := range keys(d.Users) {
		if u := d.Users[id]; u == nil || u.ID != id {
			return fmt.Errorf("user %s does not have that user_id", id)
		}
	}
	for _, id := range keys(d.Orders) {
		if err := d.checkOrder(id); err != nil {
			return fmt.Errorf("order %s %w", id, err)
		}
	}
	return nil
}

func (d Database) checkOrder(id string) error {
	o := d.Orders[id]
	switch {
	case o == nil || o.ID != id:
		return errors.New("does not have that order_id")
	case d.Users[o.User] == nil:
		return errors.New("belongs to no user")
	case len(o.Payments) == 0:
		return errors.New("has no payment")
	case slices.ContainsFunc(o.Payments, func(p payment) bool { return d.Users[o.User].Methods[p.Method].ID != p.Method }):
		return errors.New("was paid in a way that its user does not have")
	case slices.ContainsFunc(o.Items, func(i item) bool { return d.Products[i.Product] == nil }):
		return errors.New("has an item of no product")
	}
	return nil
}

func (d Database) clone() Database {
	return Database{d.Products, maps.Clone(d.Users), maps.Clone(d.Orders)}
}

// Differences names each record that is not as it is in want, with the fields that differ.
// Both must stem from one database: no tool adds or removes a record, or changes a product.
func (d Database) Differences(want Database) []string {
	return slices.Concat(differences("order", d.Orders, want.Orders), differences("user", d.Users, want.Users))
}

func differences[R any](kind string, got, want map[string]*R) (found []string) {
	for id := range want {
		if got[id] == want[id] {
			continue
		}
		is, should := fieldsOf(got[id]), fieldsOf(want[id])
		either := maps.Clone(is)
		maps.Copy(either, should)
		if names := slices.DeleteFunc(keys(either), func(name string) bool { return bytes.Equal(is[name], should[name]) }); len(names) > 0 {
			found = append(found, fmt.Sprintf("%s %s (%s)", kind, id, strings.Join(names, ", ")))
		}
	}
	slices.Sort(found)
	return found
}

func fieldsOf(record any) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal([]byte(asJSON(record)), &fields) // a record is an object
	return fields
}

// asJSON is for records and arguments, which came from JSON.
func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a model reads it
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
