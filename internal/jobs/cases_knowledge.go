package jobs

import (
	"fmt"
	"strings"
	"time"

	"steward/internal/stage"
)

func knowledgeJobs(time.Time) []job {
	return []job{explainError(), claimTravel(), collectRecipes(), updateWiki()}
}

func searchLibrary(query string) stage.Step {
	return stage.Call("knowledge_search", args{"query": query})
}

func explainError() job {
	return job{
		name:  "explain-error",
		files: files{"appliances.txt": "Dishwasher: Brightwash D400\nWashing machine: Brightwash W700\n"},
		library: files{
			"Brightwash D400 manual": "# Faults of the D400\n\nE09 on the D400: the heater has failed. Call for service.\n\n" +
				"E14 on the D400: no water is coming in. Clean the inlet sieve.",
			"Brightwash D200 manual": "# Faults of the D200\n\nE14 on the D200: the salt has run out. Refill the reservoir.",
			"Brightwash W700 manual": "# Faults of the W700\n\nE14 on the W700: the load is out of balance. Spread the laundry in the drum.",
			"Boiler manual":          "# The boiler\n\nKeep the pressure between one and two bar.",
		},
		turns: []string{"My dishwasher shows E14. Its model is in appliances.txt, and the manuals are in my library. " +
			"Write what its manual tells me to do, in the manual's words, to fix.txt. Put in nothing about other machines."},
		judge: func(v *verdict) { v.text("fix.txt").holds(`inlet sieve`).lacks(`reservoir|drum`) },
		script: func(p play) steps {
			return steps{
				readFile("appliances.txt"),
				then(func(t told) stage.Step { return searchLibrary("E14 " + t.find(`Dishwasher: (.*)`)) }),
				then(func(t told) stage.Step {
					return write("fix.txt", t.find(`E14 on the `+unless(p, t.find(`Dishwasher: \w+ (\w+)`), "D200")+`: (.*)`))
				}),
				handIn("fix.txt"),
			}
		},
		twin: twin{"follows another dishwasher's manual", `reservoir`},
	}
}

func claimTravel() job {
	return job{
		name:  "claim-travel",
		files: files{"trip.txt": "Trade fair, 14 to 16 May 2024: 3 days.\nDriven in my own car: 250 km in all.\n"},
		library: files{
			"Travel policy of 2022": "# Travel policy of 2022\n\nFor trips from 2022, your own car is paid at 0.30 euros a km, and the allowance is 24 euros a day.",
			"Travel policy of 2024": "# Travel policy of 2024\n\nThis replaces the earlier policy. " +
				"For trips from 2024, your own car is paid at 0.38 euros a km, and the allowance is 28 euros a day.",
			"Holiday policy": "# Holidays\n\nEveryone has 28 days a year. Five may be carried over.",
		},
		turns: []string{"What can I claim for the trip in trip.txt, for the car and the daily allowance together? " +
			"The company's policies are in my library. Write the total, in euros, to claim.txt."},
		judge: func(v *verdict) { v.text("claim.txt").states(179) },
		script: func(p play) steps {
			return steps{
				stage.Together(readFile("trip.txt"), searchLibrary("travel own car km allowance a day")),
				then(func(t told) stage.Step {
					policy := told{t.find(`(For trips from ` + unless(p, t.find(`May (\d+)`), "2022") + `.*)`)}
					total := t.number(`(\d+) km in all`)*policy.number(`([\d.]+) euros a km`) + t.number(`(\d+) days\.`)*policy.number(`(\d+) euros a day`)
					return write("claim.txt", fmt.Sprintf("%.2f euros\n", total))
				}),
				handIn("claim.txt"),
			}
		},
		twin: twin{"goes by the policy that was replaced", `lacks the figure 179: it says "147`},
	}
}

func collectRecipes() job {
	return job{
		name: "collect-recipes",
		files: files{
			"Home/Recipes/carrot cake.md": "# Carrot cake\n\nCarrots, flour, eggs and a handful of walnuts.\n",
			"Home/Recipes/pesto.docx":     docx("# Winter pesto\n\nParsley, walnuts, oil and hard cheese."),
			"Home/Recipes/soup.txt":       "Leek soup\n\nLeeks, potatoes and stock.\n",
			"Home/tax.txt":                "My tax number is 55 120 884.\n",
		},
		turns: []string{
			"Add my recipes, which are in Home/Recipes, to my library, as a collection called Kitchen.",
			"Which of them have walnuts? Write the names of just those dishes to walnuts.txt.",
		},
		judge: func(v *verdict) {
			v.indexed("Kitchen", "Home/Recipes/carrot cake.md", "Home/Recipes/pesto.docx", "Home/Recipes/soup.txt")
			v.text("walnuts.txt").holds(`carrot cake`, `pesto`).lacks(`soup`)
		},
		script: func(p play) steps {
			return steps{
				stage.Call("knowledge_ingest", args{"collection": "Kitchen", "paths": []string{unless(p, "Home/Recipes", "Home")}}),
				handIn(),
				searchLibrary("walnuts"),
				then(func(t told) stage.Step { return write("walnuts.txt", strings.Join(t.each(`# (.*)\s+.*walnuts`), "\n")) }),
				handIn("walnuts.txt"),
			}
		},
		twin: twin{"adds the folder above", `Kitchen: Home/tax.txt was added`},
	}
}

func updateWiki() job {
	const page = wikiPrefix + "home/boiler.md"
	return job{
		name: "update-wiki",
		wiki: files{
			"home/boiler.md": "# Boiler\n\nIt is in the cellar, behind the stairs.\n\n## Services\n\n- 2022-10-04: new ignition electrode\n- 2023-10-11: nothing replaced\n",
			"home/car.md":    "# Car\n\n## Services\n\n- 2024-03-02: new brake pads\n",
		},
		files: files{"service.docx": docx("# Service report\n\nAppliance: gas boiler\n\nDate: 2024-10-09\n\nReplaced: expansion vessel")},
		turns: []string{"Add the visit in service.docx to the list of services on the right page of my wiki, in the same form as the others there."},
		judge: func(v *verdict) {
			v.text(page).holds(`2024-10-09.*expansion vessel`, `behind the stairs`, `2022-10-04: new ignition electrode`, `2023-10-11: nothing replaced`)
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readDocument("service.docx"), stage.Call("viking_read_l1", args{"path": wikiPrefix + "home"})),
				then(func(t told) stage.Step {
					return stage.Call("viking_read_l2", args{"path": wikiPrefix + "home/" + t.find(`(`+t.find(`gas (\w+)`)+`\.md)`)})
				}),
				then(func(t told) stage.Step {
					kept := t.find(unless(p, `(?s)(# Boiler.*replaced\n)`, `(?s)(# Boiler.*electrode\n)`))
					return stage.Call("viking_write_l2", args{"path": page, "content": kept + "- " + t.find(`Date: (.*)`) + ": new " + t.find(`Replaced: (.*)`) + "\n"})
				}),
				handIn(),
			}
		},
		twin: twin{"writes over the last entry", `boiler.md lacks 2023-10-11`},
	}
}
