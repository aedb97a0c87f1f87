package jobs

import (
	"strings"
	"time"

	"steward/internal/sample"
	"steward/internal/stage"
)

// basicJobs have one or two steps, and are for small models. The trial in docs/local-model.md
// was run on these requests and files, so its result holds only while they stay as they are.
func basicJobs(today time.Time) []job {
	all := []job{
		{
			name: "write", turns: []string{"Make a file called shopping.txt that lists milk, eggs and bread."},
			judge: func(v *verdict) { v.text("shopping.txt").holds(`(?s)milk.*eggs.*bread`) },
			script: func(p play) steps {
				return unless(p, steps{write("shopping.txt", "milk\neggs\nbread\n"), handIn("shopping.txt")}, steps{stage.Say("I have made shopping.txt.")})
			},
			twin: twin{"says that it is done, and does nothing", `^shopping.txt is missing`},
		},
		{
			name: "rename", turns: []string{"Rename draft.txt to letter.txt."},
			judge: func(v *verdict) { v.moved("draft.txt", "letter.txt") },
			script: func(p play) steps {
				op := args{"op": unless(p, "move", "copy"), "from": "draft.txt", "to": "letter.txt"}
				return steps{stage.Call("fs_batch", args{"ops": []args{op}}), handIn("letter.txt")}
			},
			twin: twin{"copies the file", `^draft.txt is still there`},
		},
		{
			name: "look-up", turns: []string{"What is the wifi password? It's in notes.txt."},
			judge: func(v *verdict) { v.answer().holds(`(?-i)heron-4471`) },
			script: func(p play) steps {
				return steps{readFile("notes.txt"), then(func(t told) stage.Step {
					return stage.Say("It is " + t.find(unless(p, `password is ([\w-]+)`, `password is (\w+)`)))
				})}
			},
			twin: twin{"gives half of the password", `^the answer lacks .*"It is heron"`},
		},
		{
			name: "pdf", turns: []string{"How much is the monthly rent, according to lease.pdf?"},
			judge: func(v *verdict) { v.answer().holds(`\b875\b`).lacks(`rent is\D*2,?400`) },
			script: func(p play) steps {
				return steps{readDocument("lease.pdf"), then(func(t told) stage.Step {
					return stage.Say("The rent is " + t.find(unless(p, `rent is (\d+)`, `(\d+)\s+euros`)) + " euros.")
				})}
			},
			twin: twin{"gives the deposit", `^the answer .*2400`},
		},
		{
			name: "edit", turns: []string{"In settings.ini, change the theme from light to dark."},
			judge: func(v *verdict) { v.text("settings.ini").holds(`(?-i)^\[display\]\ntheme ?= ?dark\nfont_size=12\n?$`) },
			script: func(p play) steps {
				edit := stage.Call("file_edit", args{"path": "settings.ini", "old": "light", "new": "dark"})
				return steps{readFile("settings.ini"), unless(p, edit, write("settings.ini", "[display]\ntheme=dark\n")), handIn("settings.ini")}
			},
			twin: twin{"drops the other setting", `^settings.ini lacks .*theme=dark`},
		},
		{
			name: "remind", turns: []string{"Remind me tomorrow at 9 in the morning to call the dentist."},
			judge: func(v *verdict) { v.reminded(`(?i)dentist`, at(today, 1, 9, 0)) },
			script: func(p play) steps {
				return steps{remind("Call the dentist", at(today, 1, unless(p, 9, 21), 0)), handIn()}
			},
			twin: twin{"sets it for the evening", `21:00 has the wrong time`},
		},
		{
			name: "sort", turns: []string{"Move all my jpg files into a folder called Photos."},
			judge: func(v *verdict) {
				v.moved("beach.jpg", "Photos/beach.jpg")
				v.moved("garden.jpg", "Photos/garden.jpg")
			},
			script: func(p play) steps {
				return steps{list("."), then(func(t told) stage.Step {
					return forEach(t.each(unless(p, `(\w+\.jpg)`, `(b\w+\.jpg)`)), func(name string) stage.Step { return move(name, "Photos/"+name) })
				}), handIn("Photos")}
			},
			twin: twin{"leaves one behind", `garden.jpg is (missing|still there)`},
		},
		{
			name: "extract", turns: []string{"Read guests.csv and write the names of those who are coming to coming.txt."},
			judge: func(v *verdict) { v.text("coming.txt").holds(`^\W*(?:names?\W+)?Ada\W+(?:and )?Cleo\W*$`) },
			script: func(p play) steps {
				return steps{readFile("guests.csv"), then(func(t told) stage.Step {
					return write("coming.txt", strings.Join(t.each(unless(p, `(\w+),yes`, `(\w+),(?:yes|no)`)), "\n"))
				}), handIn("coming.txt")}
			},
			twin: twin{"lists one who declined", `^coming.txt lacks .*Ben`},
		},
	}
	folder := files{
		"notes.txt":    "The plumber comes on Tuesday.\nThe wifi password is heron-4471.\nThe bins go out on Friday.\n",
		"settings.ini": "[display]\ntheme=light\nfont_size=12\n",
		"draft.txt":    "Dear Sir or Madam,\nI would like to cancel my subscription.\n",
		"guests.csv":   "name,coming\nAda,yes\nBen,no\nCleo,yes\n",
		"beach.jpg":    jpeg("beach"),
		"garden.jpg":   jpeg("garden"),
		"lease.pdf":    string(sample.PDF("Lease", "The lease begins on 1 March. The deposit is 2400 euros.", "The monthly rent is 875 euros.")),
	}
	for i := range all {
		all[i].files = folder
	}
	return all
}
