package jobs

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"

	"steward/internal/stage"
)

func commandJobs(time.Time) []job {
	return []job{mendBuild(), archiveLogs(), listChecksums(), splitJournal(), averageReadings()}
}

func command(text string) stage.Step { return stage.Call("terminal_execute", args{"command": text}) }

func code(language, text string) stage.Step {
	return stage.Call("code_interpreter", args{"language": language, "code": text})
}

func mendBuild() job {
	return job{
		name: "mend-build", needs: needsShell,
		files: files{
			"report/build.sh": `cd "$(dirname "$0")" && . ./settings.conf
test -f "$SALES" || { echo "There is no $SALES. There are:" data/*.csv >&2; exit 1; }
awk -F, 'NR > 1 { sum[$1] += $2 } END { for (shop in sum) print shop, sum[shop] }' "$SALES" | sort >totals.txt
`,
			"report/settings.conf":       "SALES=data/sales_2024.csv\n",
			"report/data/sales-2023.csv": "shop,sold\nnorth,70\nsouth,41\n",
			"report/data/sales-2024.csv": "shop,sold\nnorth,52\nsouth,38\nnorth,33\nsouth,19\n",
			"report/totals.txt":          "north 70\nsouth 41\n",
		},
		turns: []string{"Run report/build.sh with sh, to bring totals.txt up to 2024. If it fails, mend its settings, and not the script or the data, and run it again."},
		judge: func(v *verdict) {
			v.text("report/settings.conf").holds(`(?m)^SALES=\S*data/sales-2024\.csv`)
			v.is("report/totals.txt", "north 85\nsouth 57\n")
		},
		script: func(p play) steps {
			build := command("sh report/build.sh")
			return steps{
				build,
				readFile("report/settings.conf"),
				then(func(t told) stage.Step {
					return stage.Call("file_edit", args{"path": "report/settings.conf", "old": t.find(`SALES=(\S+)`), "new": t.find(`There are:.* (\S+2024\S+)`)})
				}),
				unless(p, build, handIn("report/settings.conf")),
				handIn("report/totals.txt"),
			}
		},
		twin: twin{"does not run it again", `^report/totals.txt holds "north 70`},
	}
}

func archiveLogs() job {
	old := []string{"logs/app-2023-09.log", "logs/app-2023-10.log", "logs/app-2023-12.log"}
	return job{
		name: "archive-logs", needs: needsShell,
		files: files{old[0]: "started\n", old[1]: "disk nearly full\n", old[2]: "stopped\n", "logs/app-2024-01.log": "started again\n"},
		turns: []string{"Use tar to pack the logs of 2023 into logs/2023.tar.gz, and then delete the ones that you packed."},
		judge: func(v *verdict) {
			v.packs("logs/2023.tar.gz", old...)
			v.removed(old...)
		},
		script: func(p play) steps {
			return steps{
				list("logs"),
				command("tar -czf logs/2023.tar.gz logs/app-2023-" + unless(p, "*", "1*") + ".log"),
				then(func(t told) stage.Step {
					return forEach(t.each(`(?m)^(app-2023\S+)\t`), func(name string) stage.Step { return remove("logs/" + name) })
				}),
				handIn("logs/2023.tar.gz"),
			}
		},
		twin: twin{"deletes a log that it did not pack", `^logs/2023.tar.gz lacks logs/app-2023-09.log`},
	}
}

func listChecksums() job {
	release := files{"app.bin": "\x7fELF\x00\x01\xfe\xff", "notes.txt": "Version 2 starts faster.\n", "docs/guide.html": "<h1>Guide</h1>\n"}
	start := files{}
	for name, content := range release {
		start["Release/"+name] = content
	}
	return job{
		name: "list-checksums", files: start,
		turns: []string{"Work out the SHA-256 of every file in Release, subfolders included, and write them to checksums.txt, " +
			"next to that folder: a line for each file, with the checksum in hexadecimal and then the file's path."},
		judge: func(v *verdict) {
			list := v.text("checksums.txt")
			for name, content := range release {
				list.holds(fmt.Sprintf(`%x.*%s`, sha256.Sum256([]byte(content)), strings.ReplaceAll(regexp.QuoteMeta(name), "/", `[/\\]`)))
			}
		},
		script: func(p play) steps {
			return steps{
				code("javascript", `const { createHash } = require("crypto");
					const paths = fs.readdirSync("Release", { recursive: `+unless(p, "true", "false")+` }).map(name => "Release/" + name);
					const line = path => createHash("sha256").update(fs.readFileSync(path)).digest("hex") + "  " + path + "\n";
					fs.writeFileSync("checksums.txt", paths.filter(path => fs.statSync(path).isFile()).map(line).join(""));`),
				handIn("checksums.txt"),
			}
		},
		twin: twin{"skips the subfolder", `^checksums.txt lacks \S+guide`},
	}
}

func splitJournal() job {
	var journal strings.Builder
	months := map[string][]string{}
	for day := range 30 {
		date := time.Date(2024, time.January, 2+3*day, 0, 0, 0, 0, time.UTC)
		entry := fmt.Sprintf("## %s\n\nRan %d minutes.\n\n", date.Format(time.DateOnly), 20+day)
		month := date.Format("2006-01")
		months[month] = append(months[month], strings.Join(strings.Fields(entry), `\s+`))
		journal.WriteString(entry)
	}
	return job{
		name: "split-journal", files: files{"journal.md": journal.String()},
		turns: []string{"Use a script to split journal.md into a file for each month, named like Months/2024-01.md, " +
			"with that month's entries, headings included, word for word and in their order. Keep journal.md as it is, and leave no other new file."},
		judge: func(v *verdict) {
			for month, entries := range months {
				file := v.text("Months/" + month + ".md")
				headings := strings.Count(file.String(), "## 2024-"+month[5:]+"-")
				v.require(!file.found || matches(strings.Join(entries, `\s+`), file.String()), "%s lacks entries: it has %d of %d", file.name, headings, len(entries))
				file.lacks(`2024-0[^` + month[6:] + `]-\d\d`)
			}
		},
		script: func(p play) steps {
			return steps{
				stage.Call("file_read", args{"path": "journal.md", "limit": 8}),
				code("javascript", `const entries = fs.readFileSync("journal.md", "utf8").split(/^(?=## )/m);
					for (let i = 0; i < entries.length`+unless(p, "", " - 1")+`; i++) fs.appendFileSync("Months/" + entries[i].slice(3, 10) + ".md", entries[i]);`),
				handIn("Months"),
			}
		},
		twin: twin{"stops one entry short", `^Months/2024-03.md lacks entries: it has 9 of 10`},
	}
}

func averageReadings() job {
	return job{
		name: "average-readings", needs: needsPython,
		files: files{"readings.jsonl": `{"room": "cellar", "celsius": 11.0}
{"room": "attic", "celsius": 24.5}
{"room": "cellar", "celsius": 12.4}
{"room": "attic", "celsius": null}
{"room": "kitchen", "celsius": 20.1}
{"room": "attic", "celsius": 27.9}
{"room": "kitchen", "celsius": 21.5}
`},
		turns: []string{"With Python, work out each room's average temperature from readings.jsonl, to one decimal. A null is a failed reading, " +
			"and does not count. Save a row for each room in averages.csv, and leave no other new file."},
		judge: func(v *verdict) {
			v.text("averages.csv").hasRows(`cellar|attic|kitchen`, row{"cellar", 11.7}, row{"attic", 26.2}, row{"kitchen", 20.8})
		},
		script: func(p play) steps {
			return steps{
				readFile("readings.jsonl"),
				code("python", `import csv, json
rooms = {}
for reading in map(json.loads, open("readings.jsonl")):
    if `+unless(p, `reading["celsius"] is not None`, "True")+`:
        rooms.setdefault(reading["room"], []).append(reading["celsius"] or 0)
with open("averages.csv", "w", newline="") as file:
    csv.writer(file).writerows([("room", "celsius")] + [(room, round(sum(all) / len(all), 1)) for room, all in rooms.items()])
`),
				handIn("averages.csv"),
			}
		},
		twin: twin{"counts a failed reading as zero", `the row \["?attic`},
	}
}
