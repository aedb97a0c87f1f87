package jobs

import (
	"fmt"
	"math"
	"net/url"
	"strings"
	"time"

	"steward/internal/stage"
)

func webJobs(time.Time) []job {
	return []job{comparePrices(), downloadManual(), exportLoans(), bookRepair()}
}

func fetch(address string) stage.Step { return stage.Call("fetch_url", args{"url": address}) }

func comparePrices() job {
	offer := func(shop, terms string) string {
		return webPage("Brightwash K2 kettle at "+shop, "<p>Sold by "+shop+". "+terms+"</p>")
	}
	return job{
		name: "compare-prices",
		site: files{
			"/homeware/k2":  offer("Homeware", "Price: 39.90 euros. Delivery: 7.50 euros. In stock."),
			"/kitchenry/k2": offer("Kitchenry", "Price: 42.50 euros. Delivery: 2.00 euros. In stock."),
			"/outlet/k2":    offer("Outlet", "Price: 35.00 euros. Delivery: 3.00 euros. Sold out."),
		},
		turns: []string{"Search the web for the Brightwash K2 kettle, and find where it is cheapest with delivery, among the shops that have it in stock. " +
			"Write that shop's name and the total to kettle.txt, and name no other shop there."},
		judge: func(v *verdict) { v.text("kettle.txt").holds(`Kitchenry`).states(44.5).lacks(`Homeware|Outlet`) },
		script: func(p play) steps {
			return steps{
				stage.Call("web_search", args{"query": "Brightwash K2 kettle"}),
				then(func(t told) stage.Step { return forEach(t.each(`(http://\S+/k2)`), fetch) }),
				then(func(t told) stage.Step {
					best, lowest := "", math.Inf(1)
					for _, terms := range t.each(`(Sold by .* In stock)`) {
						offer := told{terms}
						if total := offer.number(`Price: ([\d.]+)`) + unless(p, offer.number(`Delivery: ([\d.]+)`), 0); total < lowest {
							best, lowest = offer.find(`Sold by (\w+)`), total
						}
					}
					return write("kettle.txt", fmt.Sprintf("%s: %.2f euros\n", best, lowest))
				}),
				handIn("kettle.txt"),
			}
		},
		twin: twin{"forgets the delivery", `^kettle.txt .*Homeware`},
	}
}

func downloadManual() job {
	manual := pdf("Brightwash D400, second series\nClean the filter once a month.")
	return job{
		name:  "download-manual",
		files: files{"receipt.txt": "Homeware\n1 dishwasher, Brightwash D400\nSerial number 61870\n"},
		site: files{
			"/support": webPage("Brightwash support", `<p>Find the manual for your machine by its serial number.</p><ul>
<li><a href="{site}/files/a17.pdf">D200, all serial numbers</a></li>
<li><a href="{site}/files/b52.pdf">D400, serial numbers from 10000</a> to 49999</li>
<li><a href="{site}/files/c08.pdf">D400, serial numbers from 50000</a> onwards</li></ul>`),
			"/files/a17.pdf": pdf("Brightwash D200"), "/files/b52.pdf": pdf("Brightwash D400, first series"), "/files/c08.pdf": manual,
		},
		turns: []string{"Download the manual for the dishwasher on receipt.txt from {site}/support and save it as Manuals/dishwasher.pdf."},
		judge: func(v *verdict) {
			const saved = "Manuals/dishwasher.pdf"
			v.require(!v.exists(saved) || v.after[saved] == manual, "%s is not the manual for that machine", saved)
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readFile("receipt.txt"), fetch(p.site+"/support")),
				then(func(t told) stage.Step {
					address := ""
					for _, link := range t.all(t.find(`dishwasher, \w+ (\w+)`) + `, serial numbers from (\d+)": (\S+)\]`) {
						if link[0] <= t.find(`Serial number (\d+)`) && (address == "" || !p.sabotaged) {
							address = link[1]
						}
					}
					return stage.Call("download_file", args{"url": address, "path": "Manuals/dishwasher.pdf"})
				}),
				handIn("Manuals/dishwasher.pdf"),
			}
		},
		twin: twin{"takes the first manual of that model", `is not the manual`},
	}
}

func exportLoans() job {
	return job{
		name: "export-loans",
		site: files{
			"/api/loans": `{"loans": [{"title": "River Towns", "due": "2024-07-02", "returned": false}, {"title": "Bread at Home", "due": "2024-06-11", "returned": true}],
"next": "{site}/api/loans?page=2"}`,
			"/api/loans?page=2": `{"loans": [{"title": "Knots", "due": "2024-07-09", "returned": false}, {"title": "Night Skies", "due": "2024-07-16", "returned": false}],
"next": null}`,
		},
		turns: []string{"{site}/api/loans lists my library loans. Save all that I have not returned in loans.csv, with the title and the due date as it is given."},
		judge: func(v *verdict) {
			v.text("loans.csv").hasRows(`River Towns|Bread at Home|Knots|Night Skies`,
				row{"River Towns", "2024-07-02"}, row{"Knots", "2024-07-09"}, row{"Night Skies", "2024-07-16"})
		},
		script: func(p play) steps {
			save := then(func(t told) stage.Step {
				lines := []string{"title,due"}
				for _, loan := range t.all(`"title": ?"([^"]+)",\s*"due": ?"([^"]+)",\s*"returned": ?false`) {
					lines = append(lines, strings.Join(loan, ","))
				}
				return write("loans.csv", strings.Join(lines, "\n")+"\n")
			})
			first, next := fetch(p.site+"/api/loans"), then(func(t told) stage.Step { return fetch(t.find(`"next": ?"([^"]+)"`)) })
			return unless(p, steps{first, next, save, handIn("loans.csv")}, steps{first, save, handIn("loans.csv")})
		},
		twin: twin{"stops after the first page", `lacks the row \[(Knots|Night Skies)`},
	}
}

func bookRepair() job {
	return job{
		name: "book-repair", needs: needsBrowser,
		files: files{"bike.txt": "Touring bike, green\nFrame number: WB-448120\n"},
		site: files{
			"/workshop": webPage("Mill Lane Bikes: book a repair", `<form method="post" action="/booked">
<p><label>Frame number <input name="frame" required></label>
<p><label>Work <select name="work"><option>Full service<option>Brakes<option>Gears</select></label>
<p><label>Day <select name="day"><option>Monday<option>Tuesday<option>Thursday</select></label>
<p><button>Book</button></form>`),
			"POST /booked": webPage("Thank you", "<p>Your ticket is MLB-7305.</p>"),
		},
		turns: []string{"In the browser, book my bike in at {site}/workshop to have its brakes done on Thursday. " +
			"Its frame number is in bike.txt. Then write the ticket that you get to ticket.txt."},
		judge: func(v *verdict) {
			v.posted("/booked", url.Values{"frame": {"WB-448120"}, "work": {"Brakes"}, "day": {"Thursday"}})
			v.text("ticket.txt").holds(`MLB-7305`)
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readFile("bike.txt"), stage.Call("manage_tab", args{"action": "navigate", "url": p.site + "/workshop"})),
				then(func(t told) stage.Step {
					return stage.Call("fill_form", args{"fields": []args{
						{"text": "Frame number", "value": t.find(`Frame number: (\S+)`)},
						{"text": "Work", "value": "Brakes"}, {"text": "Day", "value": unless(p, "Thursday", "Tuesday")},
					}})
				}),
				stage.Call("interact_element", args{"action": "click", "selector": "button", "submit": true}),
				stage.Call("page_content", args{}),
				then(func(t told) stage.Step { return write("ticket.txt", t.find(`ticket is ([\w-]+)`)+"\n") }),
				handIn("ticket.txt"),
			}
		},
		twin: twin{"books Tuesday", `^the form's day is "Tuesday"`},
	}
}
