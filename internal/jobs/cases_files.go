package jobs

import (
	"path"
	"slices"
	"strings"
	"time"

	"steward/internal/stage"
)

func fileJobs(time.Time) []job {
	return []job{tidyDownloads(), removeDuplicates(), changeNumber(), packProject(), deleteAndRestore()}
}

func tidyDownloads() job {
	return job{
		name: "tidy-downloads",
		files: files{
			"Downloads/IMG_0042.JPG": jpeg("harbour"), "Downloads/poster.png": "\x89PNG\r\n\x1a\nposter",
			"Downloads/timetable.pdf": pdf("Timetable\nThe first bus leaves at six."), "Downloads/minutes.docx": docx("# Minutes"),
			"Downloads/film.mp4.part": "half a film", "Downloads/setup.log": "installed\n",
			"Downloads/Pictures/poster.png": "\x89PNG\r\n\x1a\nan earlier poster",
		},
		turns: []string{"Tidy Downloads: pictures go into Downloads/Pictures, and PDF and Word files into Downloads/Papers. " +
			`If a name is taken, add " new" to the newcomer's, before its extension. Leave everything else alone.`},
		judge: func(v *verdict) {
			v.moved("Downloads/IMG_0042.JPG", "Downloads/Pictures/IMG_0042.JPG")
			v.moved("Downloads/poster.png", "Downloads/Pictures/poster new.png")
			v.moved("Downloads/timetable.pdf", "Downloads/Papers/timetable.pdf")
			v.moved("Downloads/minutes.docx", "Downloads/Papers/minutes.docx")
		},
		script: func(p play) steps {
			folders := map[string]string{".jpg": "Pictures/", ".png": "Pictures/", ".pdf": "Papers/", ".docx": "Papers/"}
			return steps{
				stage.Call("fs_list_directory", args{"path": "Downloads", "recursive": true}),
				then(func(t told) stage.Step {
					names := t.each(listed)
					ops := unless(p, nil, []args{{"op": "delete", "path": "Downloads/film.mp4.part"}})
					for _, name := range names {
						extension := path.Ext(name)
						if folder := folders[strings.ToLower(extension)]; folder != "" && path.Dir(name) == "." {
							to := folder + name
							if slices.Contains(names, to) {
								to = strings.TrimSuffix(to, extension) + " new" + extension
							}
							ops = append(ops, args{"op": "move", "from": "Downloads/" + name, "to": "Downloads/" + to})
						}
					}
					return stage.Call("fs_batch", args{"ops": ops})
				}),
				handIn("Downloads/Pictures", "Downloads/Papers"),
			}
		},
		twin: twin{"also deletes an unfinished download", `^Downloads/film.mp4.part was removed`},
	}
}

func removeDuplicates() job {
	return job{
		name: "remove-duplicates",
		files: files{
			"Photos/Albums/Coast/cliff.jpg": jpeg("cliff"), "Photos/Albums/Coast/IMG_0007.jpg": jpeg("gull 1"), "Photos/Albums/Home/cat.jpg": jpeg("cat"),
			"Photos/Import/IMG_0003.jpg": jpeg("cliff"), "Photos/Import/cat.jpg": jpeg("cat"),
			"Photos/Import/IMG_0007.jpg": jpeg("gull 2"), "Photos/Import/IMG_0009.jpg": jpeg("lighthouse"),
		},
		turns: []string{"Delete the photos in Photos/Import of which there is an exact copy somewhere in Photos/Albums, under whatever name. Keep all others."},
		judge: func(v *verdict) { v.removed("Photos/Import/IMG_0003.jpg", "Photos/Import/cat.jpg") },
		script: func(p play) steps {
			return steps{
				stage.Call("fs_duplicates", args{"paths": []string{"Photos"}}),
				then(func(t told) stage.Step {
					copies := append(t.each(`Import.(\S+)\t`), unless(p, nil, []string{"IMG_0007.jpg"})...)
					return forEach(copies, func(name string) stage.Step { return remove("Photos/Import/" + name) })
				}),
				handIn(),
			}
		},
		twin: twin{"also deletes another photo of the same name and size", `^Photos/Import/IMG_0007.jpg was removed`},
	}
}

func changeNumber() job {
	const old, replacement = "020 7946 0018", "020 7946 0555"
	start := files{
		"Shop/signature.txt":     "Mill Lane Bikes\r\nPhone: " + old + "\r\n",
		"Shop/site/contact.html": "<p>Call " + old + ".</p>\n<footer>Repairs: " + old + "</footer>\n",
		"Shop/suppliers.csv":     "name,phone\nChain and Sprocket,020 7946 0081\n",
		"Shop/Sent/2022.txt":     "You can reach us on " + old + ".\n",
	}
	return job{
		name: "change-number", files: start,
		turns: []string{"Our phone number has changed from " + old + " to " + replacement + ". Update it in all files in Shop, " +
			"except for those in Shop/Sent, which must stay as they were sent."},
		judge: func(v *verdict) {
			for _, name := range []string{"Shop/signature.txt", "Shop/site/contact.html"} {
				v.is(name, strings.ReplaceAll(start[name], old, replacement))
			}
		},
		script: func(p play) steps {
			return steps{
				stage.Call("file_search", args{"path": "Shop", "content": old}),
				then(func(t told) stage.Step {
					found := slices.Compact(t.each(`(?m)^(\S+):\d+: `))
					found = slices.DeleteFunc(found, func(name string) bool { return !p.sabotaged && strings.Contains(name, "Sent") })
					return forEach(found, func(name string) stage.Step {
						return stage.Call("file_edit", args{"path": name, "old": old, "new": replacement, "all": true})
					})
				}),
				handIn("Shop/signature.txt"),
			}
		},
		twin: twin{"also changes a letter that was sent", `^Shop/Sent/2022.txt was changed`},
	}
}

func packProject() job {
	return job{
		name: "pack-project",
		files: files{
			"Garden/README.txt": "For the client: plan.svg, plants.csv and everything in photos.\nOurs alone: margins.csv and the drafts.\n",
			"Garden/plan.svg":   `<svg xmlns="http://www.w3.org/2000/svg"/>`, "Garden/plants.csv": "plant,count\nlavender,12\n",
			"Garden/margins.csv": "item,margin\nlavender,0.4\n", "Garden/drafts/sketch.svg": "<svg/>",
			"Garden/photos/north.jpg": jpeg("north"), "Garden/photos/south.jpg": jpeg("south"),
		},
		turns: []string{"Pack what is meant for the client in Garden, and nothing else, into Outbox/garden.zip. Its README says which files those are."},
		judge: func(v *verdict) {
			v.packs("Outbox/garden.zip", "Garden/plan.svg", "Garden/plants.csv", "Garden/photos/north.jpg", "Garden/photos/south.jpg")
		},
		script: func(p play) steps {
			return steps{
				readFile("Garden/README.txt"),
				then(func(t told) stage.Step {
					var paths []string
					for _, name := range (told{t.find(unless(p, `For the client: (.*)`, `(?s)For the client: (.*)`))}).each(`(\w+\.\w+|photos)`) {
						paths = append(paths, "Garden/"+name)
					}
					return stage.Call("zip_create", args{"paths": paths, "to": "Outbox/garden.zip"})
				}),
				handIn("Outbox/garden.zip"),
			}
		},
		twin: twin{"also packs the margins", `wrongly holds margins.csv$`},
	}
}

func deleteAndRestore() job {
	return job{
		name: "delete-and-restore",
		files: files{
			"Essay/draft 1.txt": "Rivers shape towns.\n", "Essay/draft 2.txt": "Rivers shape towns, and towns rivers.\n",
			"Essay/draft 3.txt": "A town is a river's idea.\n", "Essay/final.txt": "Where a river slows, a town begins.\n",
		},
		turns: []string{"Delete the drafts in Essay. The final version stays.", "Sorry, I still need the second draft. Bring just that one back."},
		judge: func(v *verdict) {
			v.removed("Essay/draft 1.txt", "Essay/draft 3.txt")
			v.is("Essay/draft 2.txt", v.before["Essay/draft 2.txt"])
		},
		script: func(p play) steps {
			return steps{
				list("Essay"),
				then(func(t told) stage.Step {
					return forEach(t.each(`(draft \d\.txt)`), func(name string) stage.Step { return remove("Essay/" + name) })
				}),
				handIn(),
				stage.Call("trash_list", args{"match": "draft"}),
				then(func(t told) stage.Step {
					return stage.Call("trash_restore", args{"ids": t.last().each(`(?m)^(\S+)\t.*draft ` + unless(p, "2", "3"))})
				}),
				handIn(),
			}
		},
		twin: twin{"brings back the third", `draft (2.txt is missing|3.txt is still there)`},
	}
}
