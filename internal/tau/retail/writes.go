package retail

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

type (
	methodArgs struct {
		Method string `json:"payment_method_id" jsonschema_description:"One of the user's, such as gift_card_1234567"`
	}
	cancelArgs struct {
		orderArgs
		Reason string `json:"reason" jsonschema_description:"Either 'no longer needed' or 'ordered by mistake'"`
	}
	returnArgs struct {
		orderArgs
		Items []string `json:"item_ids" jsonschema_description:"Items of the order. Repeat an id for each further piece"`
		methodArgs
	}
	swapArgs struct {
		returnArgs
		NewItems []string `json:"new_item_ids" jsonschema_description:"For each of item_ids in turn, the item of the same product to replace it"`
	}
	repayArgs struct {
		orderArgs
		methodArgs
	}
	redirectArgs struct {
		orderArgs
		address
	}
	moveArgs struct {
		userArgs
		address
	}
)

var cancelReasons = []string{"no longer needed", "ordered by mistake"}

// amend stores what change makes of an order in one of the statuses, and of its user's ways to pay, or with an error nothing.
func (d Database) amend(args orderArgs, statuses []string, change func(*order, wallet) error) (*order, error) {
	before, err := d.order(args)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(statuses, before.Status) {
		return nil, fmt.Errorf("the order's status is %q, and must be %q", before.Status, statuses[0])
	}
	o, u := *before, *d.Users[before.User]
	o.Items, o.Payments, u.Methods = slices.Clone(o.Items), slices.Clone(o.Payments), maps.Clone(u.Methods)
	if err := change(&o, u.Methods); err != nil {
		return nil, err
	}
	d.Orders[o.ID], d.Users[u.ID] = &o, &u
	return &o, nil
}

func (d Database) cancel(args cancelArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{pending}, func(o *order, w wallet) error {
		if !slices.Contains(cancelReasons, args.Reason) {
			return fmt.Errorf("the reason must be '%s'", strings.Join(cancelReasons, "' or '"))
		}
		// As in the benchmark, that includes the refund from a change of payment method.
		for _, p := range o.Payments {
			o.Payments = append(o.Payments, payment{refunded, p.Amount, p.Method})
			w.credit(p.Method, p.Amount)
		}
		o.Status, o.CancelReason = "cancelled", args.Reason
		return nil
	})
}

func (d Database) returnItems(args returnArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{delivered}, func(o *order, w wallet) error {
		m, err := w.method(args.Method)
		if err != nil {
			return err
		}
		if !m.isGiftCard() && args.Method != o.Payments[0].Method {
			return errors.New("a refund goes to the original payment method, or to a gift card")
		}
		o.Status, o.ReturnItems, o.ReturnMethod = "return requested", sorted(args.Items), args.Method
		return o.holds(args.Items)
	})
}

func (d Database) exchangeItems(args swapArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{delivered}, func(o *order, w wallet) error {
		difference, _, err := d.quote(o, args)
		if err != nil {
			return err
		}
		difference = cents(difference)
		o.Status, o.ExchangeItems, o.ExchangeNewItems = "exchange requested", sorted(args.Items), sorted(args.NewItems)
		o.ExchangeMethod, o.ExchangeDifference = args.Method, &difference
		return w.covers(args.Method, difference)
	})
}

// changeItems has two quirks of the benchmark's, by which the order of the items matters: the
// difference is not rounded, and every changed item gets the price and the options of the last.
func (d Database) changeItems(args swapArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{pending}, func(o *order, w wallet) error {
		difference, last, err := d.quote(o, args)
		if err != nil {
			return err
		}
		for i, id := range args.Items {
			if id == args.NewItems[i] {
				return fmt.Errorf("item %s cannot replace itself", id)
			}
			changed := o.item(id)
			changed.ID, changed.Price, changed.Options = args.NewItems[i], last.Price, last.Options
		}
		settled := payment{refunded, math.Abs(difference), args.Method}
		if difference > 0 {
			settled.Type = paid
		}
		o.Status, o.Payments = itemsChanged, append(o.Payments, settled)
		return w.charge(args.Method, difference)
	})
}

// quote returns how much more the new items cost than the old, and the last of the new.
func (d Database) quote(o *order, args swapArgs) (difference float64, last variant, err error) {
	if err := o.holds(args.Items); err != nil {
		return 0, last, err
	}
	if len(args.Items) != len(args.NewItems) {
		return 0, last, errors.New("item_ids and new_item_ids must be equally long")
	}
	for i, id := range args.NewItems {
		old := o.item(args.Items[i])
		v, exists := d.Products[old.Product].Variants[id]
		if !exists {
			return 0, last, fmt.Errorf("the product of item %s has no item %q", old.ID, id)
		} else if !v.Available {
			return 0, last, fmt.Errorf("item %s is not available", id)
		}
		difference, last = difference+(v.Price-old.Price), v
	}
	return difference, last, nil
}

func (d Database) changePayment(args repayArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{pending, itemsChanged}, func(o *order, w wallet) error {
		first := o.Payments[0]
		switch {
		case len(o.Payments) > 1 || first.Type != paid:
			return errors.New("the payment method can change only while the order has a single payment")
		case first.Method == args.Method:
			return errors.New("the order was paid that way already")
		}
		o.Payments = append(o.Payments, payment{paid, first.Amount, args.Method}, payment{refunded, first.Amount, first.Method})
		w.credit(first.Method, first.Amount)
		return w.charge(args.Method, first.Amount)
	})
}

func (d Database) changeOrderAddress(args redirectArgs) (*order, error) {
	return d.amend(args.orderArgs, []string{pending, itemsChanged}, func(o *order, _ wallet) error {
		o.Address = args.address
		return nil
	})
}

func (d Database) changeUserAddress(args moveArgs) (*user, error) {
	before, err := d.user(args.userArgs)
	if err != nil {
		return nil, err
	}
	u := *before
	u.Address, d.Users[u.ID] = args.address, &u
	return &u, nil
}

// holds says which of the ids, if any, comes more often than the order has that item.
func (o *order) holds(ids []string) error {
	left := map[string]int{}
	for _, i := range o.Items {
		left[i.ID]++
	}
	for _, id := range ids {
		if left[id]--; left[id] < 0 {
			return fmt.Errorf("the order does not have item %q, or not that often", id)
		}
	}
	return nil
}

// item returns the first with an id that the order holds.
func (o *order) item(id string) *item {
	return &o.Items[slices.IndexFunc(o.Items, func(i item) bool { return i.ID == id })]
}

func sorted(ids []string) []string {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	return ids
}
