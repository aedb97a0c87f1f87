package retail

import (
	"context"
	"encoding/json"
	"slices"

	"steward/internal/capability"
	"steward/protocol"
)

// A tool is one of the domain's. Its name and those of its arguments are the benchmark's, which the tasks and the policy use.
type tool struct {
	name string
	// kind says what a write does, in a word. It is empty for a tool that changes nothing.
	kind string
	call func(d Database, arguments []byte) (any, error)
	// define returns it as a capability of a shop's.
	define func(*Shop) *capability.Capability
}

const readOnly, ofAddress = "", "address"

func tools() []tool {
	const confirm = " First tell the customer the details, and get their yes."
	return []tool{
		newTool("find_user_id_by_email", readOnly, Database.userByEmail, "Find a customer's user id by their email address."),
		newTool("find_user_id_by_name_zip", readOnly, Database.userByName,
			"Find a customer's user id by their name and zip code, if their email address is unknown or finds no one."),
		newTool("get_user_details", readOnly, Database.user, "Get a user's profile, payment methods and order ids."),
		newTool("get_order_details", readOnly, Database.order, "Get an order's status, address, items, shipments and payments."),
		newTool("get_product_details", readOnly, Database.product, "Get all items of a product, with their options, prices and availability."),
		newTool("get_item_details", readOnly, Database.item, "Get one item's options, price and availability."),
		newTool("list_all_product_types", readOnly, Database.productTypes, "List the shop's products by name, with their product ids."),
		newTool("calculate", readOnly, Database.calculate, "Work out an arithmetic expression, to two decimal places."),
		newTool("transfer_to_human_agents", readOnly, Database.transfer,
			"Hand the customer over to a person. Only if they ask for one, or if the policy and the tools cannot settle their request."),
		newTool("cancel_pending_order", "cancel", Database.cancel,
			"Cancel a pending order and refund it: at once to a gift card, and otherwise in 5 to 7 business days."+confirm),
		newTool("return_delivered_order_items", "return", Database.returnItems,
			"Request the return of items of a delivered order. An order can have one return or exchange. Instructions follow by email."+confirm),
		newTool("exchange_delivered_order_items", "exchange", Database.exchangeItems,
			"Request the exchange of items of a delivered order. An order can have one return or exchange. The payment method settles the difference."+confirm),
		newTool("modify_pending_order_items", "items", Database.changeItems,
			"Replace items of a pending order. This works once for an order. The payment method settles the difference."+confirm),
		newTool("modify_pending_order_payment", "payment", Database.changePayment, "Have a pending order paid by another method."+confirm),
		newTool("modify_pending_order_address", ofAddress, Database.changeOrderAddress, "Change where a pending order is shipped."+confirm),
		newTool("modify_user_address", ofAddress, Database.changeUserAddress, "Change a user's default address."+confirm),
	}
}

// toolNamed returns the zero tool if there is none.
func toolNamed(name string) tool {
	all := tools()
	if at := slices.IndexFunc(all, func(t tool) bool { return t.name == name }); at >= 0 {
		return all[at]
	}
	return tool{}
}

func newTool[A, R any](name, kind string, rule func(Database, A) (R, error), description string) tool {
	call := func(d Database, arguments []byte) (any, error) {
		var args A
		if err := json.Unmarshal(arguments, &args); err != nil {
			return nil, err
		}
		return rule(d, args)
	}
	define := func(s *Shop) *capability.Capability {
		descriptor := capability.Descriptor{Name: name, Description: description, Group: capability.Core}
		if kind == readOnly {
			return reader[A](descriptor, s)
		}
		return writer[A](descriptor)
	}
	return tool{name, kind, call, define}
}

func reader[A any](descriptor capability.Descriptor, s *Shop) *capability.Capability {
	run := func(_ context.Context, _ capability.Handles, args A) (capability.Result, error) {
		text, err := s.call(descriptor.Name, []byte(asJSON(args)))
		return capability.Result{Text: text, Source: recipient}, err
	}
	return capability.Define(capability.Spec[A]{Descriptor: descriptor, Run: run})
}

// writer returns a capability that has no hold on the shop. It proposes a send, which always needs a card, and the host delivers that.
func writer[A any](descriptor capability.Descriptor) *capability.Capability {
	descriptor.Effects = []protocol.EffectKind{protocol.EffectSend}
	prepare := func(_ capability.View, args A) ([]capability.Effect, error) {
		send := protocol.Send{Channel: capability.ChannelDomain, To: recipient, Action: descriptor.Name, Payload: asJSON(args), Apart: true}
		return []capability.Effect{capability.Send(send)}, nil
	}
	run := func(_ context.Context, handles capability.Handles, _ A) (capability.Result, error) {
		return capability.Deliver(handles)
	}
	return capability.Define(capability.Spec[A]{Descriptor: descriptor, Prepare: prepare, Run: run})
}
