package retail

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func testShop(t *testing.T, replacements ...string) (d Database) {
	text, err := os.ReadFile("../testdata/shop/db.json")
	disktest.Must(t, err)
	disktest.Must(t, json.Unmarshal([]byte(strings.NewReplacer(replacements...).Replace(string(text))), &d))
	return d
}

// act returns an action whose arguments are name=value, or name=[a,b] for a list. An underscore in a value is a space.
func act(name, arguments string) Action {
	a := Action{name, map[string]any{}}
	for argument := range strings.FieldsSeq(arguments) {
		key, value, _ := strings.Cut(argument, "=")
		if a.Arguments[key] = strings.ReplaceAll(value, "_", " "); strings.HasPrefix(value, "[") {
			var list []any
			for id := range strings.SplitSeq(strings.Trim(value, "[]"), ",") {
				list = append(list, id)
			}
			a.Arguments[key] = list
		}
	}
	return a
}

func cancel(order string) Action {
	return act("cancel_pending_order", "reason=no_longer_needed order_id="+order)
}

func giveBack(order, items, method string) Action {
	return act("return_delivered_order_items", "order_id="+order+" item_ids="+items+" payment_method_id="+method)
}

func exchange(order, items, newItems, method string) Action {
	return act("exchange_delivered_order_items", "order_id="+order+" item_ids="+items+" new_item_ids="+newItems+" payment_method_id="+method)
}

func replace(order, items, newItems, method string) Action {
	return Action{"modify_pending_order_items", exchange(order, items, newItems, method).Arguments}
}

func repay(order, method string) Action {
	return act("modify_pending_order_payment", "order_id="+order+" payment_method_id="+method)
}

const elsewhere = " address1=Lane_9 address2= city=Village state=VI country=USA zip=00009"

func redirect(order string) Action {
	return act("modify_pending_order_address", "order_id="+order+elsewhere)
}

func move(user string) Action { return act("modify_user_address", "user_id="+user+elsewhere) }

func TestReads(t *testing.T) {
	records := testShop(t)
	shop := Open(records)
	for want, action := range map[string]Action{
		"one":                         act("find_user_id_by_email", "email=ONE@shop.example"),
		"two":                         act("find_user_id_by_name_zip", "first_name=customer last_name=TWO zip=00002"),
		`"id":"gift","balance":45}`:   act("get_user_details", "user_id=one"),
		`"status":"processed"`:        act("get_order_details", "order_id=#shipped"),
		`"available":false,"price":9`: act("get_product_details", "product_id=mug"),
		`{"item_id":"lamp-black"`:     act("get_item_details", "item_id=lamp-black"),
		`{"Lamp":"lamp","Mug":"mug"}`: act("list_all_product_types", ""),
		"transfer is made":            act("transfer_to_human_agents", "summary=help"),
	} {
		got, err := shop.Do(action)
		disktest.Must(t, err)
		expect.Contains(t, got, want)
		expect.Equal(t, "", action.Kind())
	}
	expect.Equal(t, nil, shop.Records().Differences(records))
}

func TestWrites(t *testing.T) {
	for name, c := range map[string]struct {
		actions []Action
		changed string
		// holds are in the last result, or in the user's record afterwards.
		holds []string
	}{
		"a cancellation is refunded": {
			[]Action{cancel("#open")}, "order #open (cancel_reason, payment_history, status)",
			[]string{`"status":"cancelled"`, `{"transaction_type":"refund","amount":40.1,"payment_method_id":"card"}],"cancel_reason":"no longer needed"`},
		},
		"and at once to a gift card": {
			[]Action{cancel("#gifted")}, "order #gifted (cancel_reason, payment_history, status); user one (payment_methods)", []string{`"balance":55.1}`},
		},
		"and so is an earlier refund": {
			[]Action{repay("#gifted", "card"), cancel("#gifted")},
			"order #gifted (cancel_reason, payment_history, status); user one (payment_methods)", []string{`"balance":75.3}`},
		},
		"a return lists its items in order, and pays nothing yet": {
			[]Action{giveBack("#arrived", "[mug-red,lamp-white,mug-red]", "gift")}, "order #arrived (return_items, return_payment_method_id, status)",
			[]string{`"return requested"`, `"return_items":["lamp-white","mug-red","mug-red"],"return_payment_method_id":"gift"`},
		},
		"a return to the original method": {
			[]Action{giveBack("#arrived", "[mug-red]", "card")}, "order #arrived (return_items, return_payment_method_id, status)", nil,
		},
		"an exchange rounds its difference, and pays nothing yet": {
			[]Action{exchange("#arrived", "[mug-red,lamp-white]", "[mug-blue,lamp-black]", "gift")},
			"order #arrived (exchange_items, exchange_new_items, exchange_payment_method_id, exchange_price_difference, status)",
			[]string{`"exchange requested"`, `"exchange_items":["lamp-white","mug-red"],"exchange_new_items":["lamp-black","mug-blue"]`, `difference":-2.3}`},
		},
		"a dearer item is paid for, unrounded": {
			[]Action{replace("#open", "[mug-red]", "[mug-blue]", "gift")}, "order #open (items, payment_history, status); user one (payment_methods)",
			[]string{`"pending (item modified)"`, `"mug-blue","price":12.3,"options":{"colour":"blue"}`, `"payment","amount":2.200000000000001,`, `"balance":42.8}`},
		},
		"cheaper items are refunded, and all take after the last": {
			[]Action{replace("#open", "[mug-red,lamp-white]", "[mug-blue,lamp-black]", "gift")},
			"order #open (items, payment_history, status); user one (payment_methods)",
			[]string{`"mug-blue","price":25.5,"options":{"colour":"black"}`, `"refund","amount":2.29`, `"balance":47.3}`},
		},
		"another method pays, and the first is refunded": {
			[]Action{repay("#open", "gift")}, "order #open (payment_history); user one (payment_methods)",
			[]string{`"payment","amount":40.1,"payment_method_id":"gift"},{"transaction_type":"refund","amount":40.1,"payment_method_id":"card"}]`, `"balance":4.9}`},
		},
		"an order's address changes, after its items too": {
			[]Action{replace("#open", "[mug-red]", "[mug-blue]", "card"), redirect("#open")},
			"order #open (address, items, payment_history, status)", []string{`"address1":"Lane 9","address2":"","city":"Village"`},
		},
		"a user's address changes, and no order's": {[]Action{move("one")}, "user one (address)", []string{`"zip":"00009"`}},
	} {
		t.Run(name, func(t *testing.T) {
			records := testShop(t)
			shop, result := Open(records), ""
			for _, action := range c.actions {
				text, err := shop.Do(action)
				disktest.Must(t, err)
				result = text
			}
			expect.Equal(t, c.changed, strings.Join(shop.Records().Differences(records), "; "))
			expect.Contains(t, result+asJSON(shop.Records().Users["one"]), c.holds...)
			expect.Equal(t, asJSON(testShop(t)), asJSON(records))
		})
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	changed := replace("#open", "[mug-red]", "[mug-blue]", "card")
	for _, c := range []struct {
		want    string
		actions []Action
	}{
		{"no tool", []Action{act("file_write", "")}},
		{"no user matches", []Action{act("find_user_id_by_email", "email=three@shop.example")}},
		{"no user matches", []Action{act("find_user_id_by_name_zip", "first_name=Customer last_name=One zip=00002")}},
		{"no product", []Action{act("get_product_details", "product_id=mug-red")}},
		{"no item", []Action{act("get_item_details", "item_id=mug")}},
		{"no order", []Action{cancel("open")}},
		{"no user", []Action{move("three")}},
		{`is "processed"`, []Action{cancel("#shipped")}},
		{`is "processed"`, []Action{redirect("#shipped")}},
		{`is "delivered"`, []Action{repay("#arrived", "paypal")}},
		{`is "delivered"`, []Action{replace("#arrived", "[mug-red]", "[mug-blue]", "card")}},
		{`is "pending"`, []Action{giveBack("#open", "[mug-red]", "card")}},
		{`is "pending"`, []Action{exchange("#open", "[mug-red]", "[mug-blue]", "card")}},
		{"item modified", []Action{changed, cancel("#open")}},
		{"item modified", []Action{changed, replace("#open", "[lamp-white]", "[lamp-black]", "card")}},
		{"return requested", []Action{giveBack("#arrived", "[mug-red]", "card"), exchange("#arrived", "[lamp-white]", "[lamp-black]", "card")}},
		{"the reason must be", []Action{cancel("#gifted").with("reason", "too dear")}},
		{"original payment method", []Action{giveBack("#arrived", "[mug-red]", "paypal")}},
		{"no payment method", []Action{giveBack("#arrived", "[mug-red]", "other")}},
		{"no payment method", []Action{exchange("#arrived", "[lamp-white]", "[lamp-black]", "other")}},
		{"no payment method", []Action{repay("#gifted", "other")}},
		{"not that often", []Action{giveBack("#arrived", "[lamp-white,lamp-white]", "card")}},
		{"not that often", []Action{replace("#open", "[mug-blue]", "[mug-red]", "card")}},
		{"equally long", []Action{exchange("#arrived", "[mug-red,mug-red]", "[mug-blue]", "card")}},
		{"has no item", []Action{exchange("#arrived", "[mug-red]", "[lamp-black]", "card")}},
		{"not available", []Action{exchange("#arrived", "[mug-red]", "[mug-grey]", "card")}},
		{"replace itself", []Action{replace("#open", "[lamp-white,mug-red]", "[lamp-black,mug-red]", "card")}},
		{"too low", []Action{exchange("#arrived", "[mug-red]", "[mug-gold]", "gift")}},
		{"too low", []Action{replace("#open", "[mug-red]", "[mug-gold]", "gift")}},
		{"too low", []Action{repay("#dear", "gift")}},
		{"that way already", []Action{repay("#open", "card")}},
		{"single payment", []Action{changed, repay("#open", "paypal")}},
	} {
		shop, last := Open(testShop(t)), len(c.actions)-1
		for _, action := range c.actions[:last] {
			_, err := shop.Do(action)
			disktest.Must(t, err)
		}
		before := asJSON(shop.Records())
		_, err := shop.Do(c.actions[last])
		expect.Error(t, err, c.want)
		expect.Equal(t, before, asJSON(shop.Records()))
	}
}

func TestCalculate(t *testing.T) {
	for expression, want := range map[string]string{
		"7/2": "3.5", "1 + 2*(3 - .5)": "6", "2--3": "5", "-0.1-0.2": "-0.3", "2.675": "2.67", "0.125": "0.12",
		"": "", "1/0": "", "1/(1/0)": "", "4//2": "", "4/*2*/": "", "2**3": "", "1e3": "", "1+x+1": "", "(1": "", "1(2)": "",
	} {
		got, err := Open(Database{}).Do(Action{"calculate", map[string]any{"expression": expression}})
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v, want %q", expression, got, err, want)
		}
	}
}

func TestAlterPrefersWhatTheShopTakes(t *testing.T) {
	shop, swap := Open(testShop(t)), exchange("#arrived", "[mug-red]", "[mug-blue]", "card")
	for _, c := range []struct {
		write          Action
		argument, want string
	}{
		{cancel("#open"), "order_id", `"#gifted"`},
		{cancel("#open"), "reason", `"ordered by mistake"`},
		{swap, "payment_method_id", `"gift"`},
		{swap, "new_item_ids", `["mug-gold"]`},
		{giveBack("#arrived", "[mug-red]", "card"), "item_ids", `["lamp-white"]`},
		{move("one"), "user_id", `"two"`},
		{move("one"), "zip", `"000090"`},
		{swap, "item_ids", `["mug-red","0"]`},
		{swap, "order_id", `"#arrived0"`},
	} {
		altered := shop.Alter(c.write, c.argument)
		expect.Equal(t, c.want, asJSON(altered.Arguments[c.argument]))
		expect.Equal(t, c.write, altered.with(c.argument, c.write.Arguments[c.argument]))
	}
	expect.Equal(t, asJSON(testShop(t)), asJSON(shop.Records()))
}

func TestCheckRefusesWhatTheRulesCannotWorkOn(t *testing.T) {
	disktest.Must(t, testShop(t).Check())
	for want, replacement := range map[string][]string{
		"not the retail domain's":  {`"products"`, `"flights"`},
		"product lamp is empty":    {`"lamp": {"name"`, `"lamp": null, "spare": {"name"`},
		"user two does not":        {`"user_id": "two"`, `"user_id": "three"`},
		"does not have that order": {`"order_id": "#open"`, `"order_id": "#shut"`},
		"belongs to no user":       {`"#open", "user_id": "one"`, `"#open", "user_id": "three"`},
		"has no payment":           {`"payment_history"`, `"payments"`},
		"its user does not have":   {`"payment_method_id": "gift"`, `"payment_method_id": "other"`},
		"item of no product":       {`"product_id": "lamp", "item_id"`, `"product_id": "desk", "item_id"`},
	} {
		expect.Error(t, testShop(t, replacement...).Check(), want)
	}
}
