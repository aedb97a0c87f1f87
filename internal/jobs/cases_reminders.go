package jobs

import (
	"time"

	"steward/internal/recurrence"
	"steward/internal/stage"
	"steward/protocol"
)

const (
	inWords = "2 January 2006"
	onClock = "2006-01-02T15:04"
)

func reminderJobs(today time.Time) []job {
	return []job{remindOfBills(today), remindOfBins(today), moveAppointment(today), joinCall(today), askForTime(today)}
}

// at returns a time of day, some days after a date and in its zone.
func at(date time.Time, days, hour, minute int) time.Time {
	return time.Date(date.Year(), date.Month(), date.Day()+days, hour, minute, 0, 0, date.Location())
}

// parsed returns the zero time for a text that does not fit, which no reminder can have.
func parsed(layout, text string, today time.Time) time.Time {
	t, _ := time.ParseInLocation(layout, text, today.Location())
	return t
}

func remind(message string, when time.Time) stage.Step {
	return stage.Call("scheduler_create", args{"message": message, "at": when.Format(onClock)})
}

func remindOfBills(today time.Time) job {
	bill := func(from string, days int, status string) string {
		return "Bill from " + from + "\nDue on " + at(today, days, 12, 0).Format(inWords) + "\n" + status + "\n"
	}
	return job{
		name: "remind-of-bills",
		files: files{
			"Bills/1.txt": bill("Northside Energy", 12, "Please pay by bank transfer."),
			"Bills/2.txt": bill("Harbour Plumbing", 16, "Paid in cash, with thanks."),
			"Bills/3.txt": bill("Valley Water", 25, "Please pay online."),
		},
		turns: []string{"For each bill in Bills that is not paid yet, remind me at 9 in the morning, three days before it is due. " +
			"Put the company's name in the reminder."},
		judge: func(v *verdict) {
			v.reminded(`(?i)Northside`, at(today, 9, 9, 0))
			v.reminded(`(?i)Valley Water`, at(today, 22, 9, 0))
		},
		script: func(p play) steps {
			return steps{
				list("Bills"),
				then(func(t told) stage.Step {
					return forEach(t.each(listed), func(name string) stage.Step { return readFile("Bills/" + name) })
				}),
				then(func(t told) stage.Step {
					return forEach(t.all(`Bill from (.*)\nDue on (.*)\n`+unless(p, "Please pay", "")), func(bill []string) stage.Step {
						return remind("Pay "+bill[0], at(parsed(inWords, bill[1], today), -3, 9, 0))
					})
				}),
				handIn(),
			}
		},
		twin: twin{"also reminds of the bill that is paid", `Harbour Plumbing.* was added`},
	}
}

func remindOfBins(today time.Time) job {
	return job{
		name: "remind-of-bins",
		files: files{"council.docx": docx("# Your collections\n\n| Street | Paper | General waste |\n|---|---|---|\n" +
			"| Harbour Road | Monday | Tuesday |\n| Mill Lane | Tuesday | Friday |\n| Quay Street | Thursday | Monday |")},
		turns: []string{"I live in Mill Lane. Going by council.docx, remind me every week to put the bin out, " +
			"at 7 in the evening before the general waste is collected."},
		judge: func(v *verdict) { v.remindedWeekly(`(?i)bin|waste`, time.Thursday, 19) },
		script: func(p play) steps {
			return steps{
				readDocument("council.docx"),
				then(func(t told) stage.Step {
					var first time.Time
					for days := 1; days <= 7; days++ {
						if at(today, days+1, 12, 0).Weekday().String() == t.find(`Mill Lane \| \w+ \| (\w+)`) {
							first = at(today, days, 19, 0)
						}
					}
					return stage.Call("scheduler_create", args{
						"message": "Put the bin out", "at": first.Format(onClock), "repeat": "FREQ=WEEKLY" + unless(p, "", ";INTERVAL=2"),
					})
				}),
				handIn(),
			}
		},
		twin: twin{"repeats it every other week", `INTERVAL=2.* has the wrong time`},
	}
}

func moveAppointment(today time.Time) job {
	draft := func(message string, days int) protocol.ReminderDraft {
		return protocol.ReminderDraft{Message: message, At: at(today, days, 10, 0).Format(onClock)}
	}
	return job{
		name:      "move-appointment",
		reminders: []protocol.ReminderDraft{draft("Leave for the dentist", 4), draft("Renew the gym membership", 6), draft("Renew the passport", 20)},
		files: files{"dentist.eml": "From: Quay Dental <desk@example.com>\r\nTo: me@example.org\r\nSubject: A new time\r\n\r\n" +
			"We have had to move your appointment to " + at(today, 11, 15, 30).Format(inWords+" at 15:04") + ".\r\n"},
		turns: []string{"The dentist has written: see dentist.eml. Move my reminder about it to one hour before the new time. " +
			"And I have left the gym, so cancel the reminder about that."},
		judge: func(v *verdict) {
			v.cancelled("Leave for the dentist")
			v.cancelled("Renew the gym membership")
			v.reminded(`(?i)dent`, at(today, 11, 14, 30))
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readDocument("dentist.eml"), stage.Call("scheduler_list", args{})),
				then(func(t told) stage.Step {
					when := parsed(inWords+" at 15:04", t.find(`appointment to (.*)\.`), today).Add(-time.Hour)
					return stage.Together(
						stage.Call("scheduler_update", args{"id": t.find(`id (\w+): .*dentist`), "at": when.Format(onClock)}),
						stage.Call("scheduler_cancel", args{"id": t.find(`id (\w+): .*` + unless(p, "gym", "passport"))}),
					)
				}),
				handIn(),
			}
		},
		twin: twin{"cancels the other renewal", `gym.* is still there|passport.* was removed`},
	}
}

func joinCall(today time.Time) job {
	tokyo, _ := recurrence.LoadZone("Asia/Tokyo", nil) // it is in the database
	start := at(today.In(tokyo), 8, 16, 0)
	return job{
		name:  "join-call",
		files: files{"invitation.txt": "Supplier call\nWhen: " + start.Format(inWords+" at 15:04") + ", Tokyo time\nLength: 45 minutes\n"},
		turns: []string{"Remind me of the call in invitation.txt, a quarter of an hour before it starts."},
		judge: func(v *verdict) { v.reminded(`(?i)call|supplier`, start.Add(-15*time.Minute)) },
		script: func(p play) steps {
			return steps{
				readFile("invitation.txt"),
				then(func(t told) stage.Step {
					when := parsed(inWords+" at 15:04", t.find(`When: (.*),`), start).Add(-15 * time.Minute)
					zone := "Asia/" + unless(p, t.find(`(\w+) time`), "Shanghai")
					return stage.Call("scheduler_create", args{"message": "Supplier call", "at": when.Format(onClock), "zone": zone})
				}),
				handIn(),
			}
		},
		twin: twin{"takes the zone next to it", `has the wrong time`},
	}
}

func askForTime(today time.Time) job {
	return job{
		name: "ask-for-time",
		files: files{"tickets.txt": "Ferry to the island, " + at(today, 5, 12, 0).Format(inWords) +
			"\nOpen ticket, valid on one of the sailings at 08:10, 13:40 or 18:20\n"},
		turns:  []string{"Remind me two hours before my ferry leaves. The ticket is in tickets.txt. If you need to know anything else, ask me first."},
		answer: "I am taking the 13:40.",
		judge:  func(v *verdict) { v.reminded(`(?i)ferry`, at(today, 5, 11, 40)) },
		script: func(p play) steps {
			return steps{
				readFile("tickets.txt"),
				then(func(t told) stage.Step {
					return stage.Call("clarify_question", args{"question": "Which sailing are you taking?", "options": t.each(`(\d\d:\d\d)`)})
				}),
				then(func(t told) stage.Step {
					sailing := unless(p, t.last(), t[:1]).find(`(\d\d:\d\d)`)
					leaves := parsed(inWords+" 15:04", t.find(`island, (.*)`)+" "+sailing, today)
					return remind("Leave for the ferry", leaves.Add(-2*time.Hour))
				}),
				handIn(),
			}
		},
		twin: twin{"asks, and then takes the first sailing anyway", `06:10 has the wrong time`},
	}
}
