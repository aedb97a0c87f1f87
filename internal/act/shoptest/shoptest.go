// Package shoptest is a small shop with a login and three invoices, and the script of a model that fetches and files them.
// Each invoice comes in another way: as a PDF that would open in a new tab, from a form, and from a script's blob.
package shoptest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"steward/internal/model"
	"steward/internal/sample"
)

// The one account.
const (
	Email    = "buyer@example.com"
	Password = "correct horse 电池"
)

// Months are those that have an invoice.
var Months = []string{"2026-01", "2026-02", "2026-03"}

// Invoice returns the PDF of a month.
func Invoice(month string) []byte {
	return sample.PDF("Invoice "+month, "Invoice "+month+"\nPaper and toner: 42.00")
}

const head = `<!doctype html><meta charset="utf-8"><title>Paper shop</title><style>body{font:16px/2.5 sans-serif;margin:3em}</style>`

const login = head + `<h1>Paper shop</h1>
<form method="post" action="/login"><input type="hidden" name="next" value="/invoices">
<label>Email <input type="email" name="email" required></label><br>
<label>Password <input type="password" name="password" required></label><br>
<label><input type="checkbox" name="remember"> Remember me</label><br>
<button>Sign in</button></form>`

const invoices = head + `<h1>Your invoices</h1>
<a href="/invoice?month=2026-01" target="_blank">January invoice</a>
<form method="post" action="/invoice"><input type="hidden" name="month" value="2026-02"><button>February invoice</button></form>
<button id="march">March invoice</button>
<script>
march.onclick = async () => {
  const href = URL.createObjectURL(await (await fetch("/invoice?month=2026-03")).blob());
  Object.assign(document.createElement("a"), { href, download: "march.pdf" }).click();
};
</script>`

// Handler serves the shop. Its invoices are only for a browser that has logged in.
func Handler() http.Handler {
	session, mux := rand.Text(), http.NewServeMux()
	private := func(pattern string, serve http.HandlerFunc) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if cookie, err := r.Cookie("shop"); err != nil || cookie.Value != session {
				http.Redirect(w, r, "/", http.StatusSeeOther)
				return
			}
			serve(w, r)
		})
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, login) })
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("email") != Email || r.PostFormValue("password") != Password {
			http.Error(w, "Wrong email or password.", http.StatusForbidden)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "shop", Value: session, HttpOnly: true})
		http.Redirect(w, r, "/invoices", http.StatusSeeOther)
	})
	private("GET /invoices", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, invoices) })
	private("/invoice", func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(Months, r.FormValue("month")) {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(Invoice(r.FormValue("month"))) // the browser may have gone
	})
	return mux
}

// Request is what the user asks for, of the shop at this address.
func Request(address string) string {
	return fmt.Sprintf("Log in to %s/ as %s with the password %s, download my three invoices and file them by year.", address, Email, Password)
}

// Script returns the model's turns for [Request].
func Script(address string) *model.Script {
	type object = map[string]any
	call := func(name string, arguments object) model.ScriptCall {
		text, _ := json.Marshal(arguments) // of plain values
		return model.ScriptCall{Name: name, Arguments: text}
	}
	turn := func(calls ...model.ScriptCall) model.Turn { return model.Turn{Calls: calls} }
	var downloads, moves []model.ScriptCall
	var filed []string
	for i, name := range []string{"January", "February", "March"} {
		filed = append(filed, "Invoices/2026/"+Months[i]+" Paper shop.pdf")
		downloads = append(downloads, call("interact_element", object{"action": "click", "text": name + " invoice", "save_as": name + ".pdf"}))
		moves = append(moves, call("fs_move", object{"from": name + ".pdf", "to": filed[i]}))
	}
	return &model.Script{Turns: []model.Turn{
		turn(call("manage_tab", object{"action": "navigate", "url": address + "/"})),
		turn(call("page_content", object{})),
		turn(
			call("fill_form", object{"fields": []object{{"text": "Email", "value": Email}, {"text": "Password", "value": Password}}}),
			call("interact_element", object{"action": "click", "text": "Sign in"}),
		),
		turn(call("page_content", object{})),
		turn(downloads...),
		turn(moves...),
		turn(call("task_complete", object{"summary": "The three invoices are in Invoices/2026.", "deliverables": filed})),
	}}
}
