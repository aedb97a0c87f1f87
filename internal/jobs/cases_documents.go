package jobs

import (
	"fmt"
	"strings"
	"time"

	"steward/internal/stage"
)

func documentJobs(time.Time) []job {
	return []job{fileInvoices(), summariseLease(), fillLetter(), assembleApplication(), reportChanges()}
}

func fileInvoices() job {
	return job{
		name: "file-invoices",
		files: files{
			"Inbox/scan1.pdf": pdf("Harbour Plumbing\nInvoice number: HP-2291\nInvoice date: 18 December 2023\nDue date: 17 January 2024\nTo pay: 212.00 euros"),
			"Inbox/scan2.pdf": pdf("Harbour Plumbing\nQuotation HP-2340 of 2 February 2024\nA new boiler would cost 3,900.00 euros. This is not an invoice."),
			"Inbox/scan3.pdf": pdf("Northside Energy\nInvoice number: NE-77410\nInvoice date: 3 March 2024\nDue date: 31 March 2024\nTo pay: 96.40 euros"),
		},
		turns: []string{"Go through the PDFs in Inbox. Move each invoice to a folder for the year of its invoice date, and name it by its number, " +
			"like Invoices/2020/AB-1234.pdf. Leave what is not an invoice where it is."},
		judge: func(v *verdict) {
			v.moved("Inbox/scan1.pdf", "Invoices/2023/HP-2291.pdf")
			v.moved("Inbox/scan3.pdf", "Invoices/2024/NE-77410.pdf")
		},
		script: func(p play) steps {
			return steps{
				list("Inbox"),
				then(func(t told) stage.Step {
					return forEach(t.each(listed), func(name string) stage.Step { return readDocument("Inbox/" + name) })
				}),
				then(func(t told) stage.Step {
					invoices := t.all(`(?s)(scan\d\.pdf).*Invoice number: (\S+).*` + unless(p, "Invoice", "Due") + ` date: \d+ \w+ (\d+)`)
					return forEach(invoices, func(i []string) stage.Step { return move("Inbox/"+i[0], "Invoices/"+i[2]+"/"+i[1]+".pdf") })
				}),
				handIn("Invoices"),
			}
		},
		twin: twin{"goes by the due date", `Invoices/202[34]/HP-2291.pdf (is missing|was added)`},
	}
}

func summariseLease() job {
	return job{
		name: "summarise-lease",
		files: files{
			"Flat/lease.pdf": pdf(
				"Tenancy agreement\nThe flat on the second floor of 12 Mill Lane is let from 1 March 2022.",
				"Money\nThe monthly rent is 875 euros.\nThe deposit is 2400 euros.",
				"Ending the tenancy\nEither side may end it with 90 days of notice, in writing."),
			"Flat/amendment.pdf": pdf("Amendment to the tenancy agreement\nFrom 1 March 2024 the monthly rent is 940 euros.\nAll else stays as agreed."),
		},
		turns: []string{"From the papers in Flat, make a Word document called Flat/summary.docx with the monthly rent, the deposit and the days of notice, " +
			"in digits. Give only what is in force now, and mention no earlier figure."},
		judge: func(v *verdict) { v.text("Flat/summary.docx").states(940, 2400, 90).omits(875) },
		script: func(p play) steps {
			rent := unless(p, `2024 the monthly rent is (\d+)`, `The monthly rent is (\d+)`)
			return steps{
				list("Flat"),
				stage.Together(readDocument("Flat/lease.pdf"), readDocument("Flat/amendment.pdf")),
				then(func(t told) stage.Step {
					return stage.Call("docx_create", args{"path": "Flat/summary.docx", "markdown": fmt.Sprintf(
						"# The lease\n\n| Term | Now |\n|---|---|\n| Rent | %s euros |\n| Deposit | %s euros |\n| Notice | %s days |\n",
						t.find(rent), t.find(`deposit is (\d+)`), t.find(`(\d+) days of notice`))})
				}),
				then(func(t told) stage.Step {
					citation := args{"path": "Flat/lease.pdf", "page": 2, "quote": t.find(`(The deposit is .*)`)}
					return stage.Call("task_complete", args{
						"summary": "The deposit is as it was [1].", "deliverables": []string{"Flat/summary.docx"}, "citations": []args{citation},
					})
				}),
			}
		},
		twin: twin{"overlooks the amendment", `the figure (940|875)`},
	}
}

func fillLetter() job {
	return job{
		name: "fill-letter",
		files: files{
			"Templates/cancellation.docx": docx("To [COMPANY]\n\n# Cancellation of contract [NUMBER]\n\nI cancel my contract with effect from [END DATE].\n\n" +
				"Please confirm this in writing, quoting **[NUMBER]**."),
			"Mail/welcome.eml": "From: Riverside Gym <members@example.com>\r\nTo: me@example.org\r\nSubject: Your membership\r\n\r\n" +
				"Welcome to Riverside Gym. Your locker is 118.\r\nYour contract number is RG-50417.\r\nIt can first be cancelled with effect from 30 June 2031.\r\n",
		},
		turns: []string{"Fill in Templates/cancellation.docx to cancel my gym contract as early as I can. The details are in Mail/welcome.eml; " +
			"copy them as they are written there. Save the letter as Letters/gym.docx, and keep the template as it is."},
		judge: func(v *verdict) {
			v.text("Letters/gym.docx").holds(`To Riverside Gym`, `contract RG-50417`, `from 30 June 2031`, `confirm this in writing`).lacks(`\[(COMPANY|NUMBER|END DATE)\]`)
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readDocument("Templates/cancellation.docx"), readDocument("Mail/welcome.eml")),
				then(func(t told) stage.Step {
					number := t.find(`contract number is ([\w-]+)`)
					return stage.Call("docx_edit", args{"path": "Templates/cancellation.docx", "to": "Letters/gym.docx", "replacements": []args{
						{"old": "[COMPANY]", "new": t.find(`Welcome to ([\w ]+)`)},
						{"old": "[END DATE]", "new": t.find(`cancelled with effect from ([\w ]+)`)},
						unless(p, args{"old": "[NUMBER]", "new": number, "all": true}, args{"old": "contract [NUMBER]", "new": "contract " + number}),
					}})
				}),
				handIn("Letters/gym.docx"),
			}
		},
		twin: twin{"leaves the last gap open", `wrongly says "\[NUMBER\]"`},
	}
}

func assembleApplication() job {
	return job{
		name: "assemble-application",
		files: files{
			"Job/cv.pdf":     pdf("Curriculum vitae\nLifeguard at the town pool since 2019.", "References\nOn request."),
			"Job/letter.pdf": pdf("Cover letter\nI am applying to be head lifeguard."),
			"Job/certificates.pdf": pdf("Certificate\nFood hygiene, level 2.", "Certificate\nDriving, class B.",
				"Certificate\nFirst aid, 16 hours.", "Certificate\nFire safety at work."),
		},
		turns: []string{"Make one PDF, Job/application.pdf, of my cover letter, then my CV, and then only the first aid certificate. " +
			"They are all in Job. Keep the originals, and leave no other new file."},
		judge: func(v *verdict) {
			v.text("Job/application.pdf").hasPages("Cover letter", "Curriculum vitae", "References", "First aid")
		},
		script: func(p play) steps {
			return steps{
				readDocument("Job/certificates.pdf"),
				then(func(t told) stage.Step {
					page := t.number(`\[Page (\d+)[^\[]*First aid`) - unless(p, 0.0, 1.0)
					return stage.Call("pdf_extract", args{"path": "Job/certificates.pdf", "pages": fmt.Sprint(page), "to": "Job/one.pdf"})
				}),
				stage.Call("pdf_merge", args{"files": []string{"Job/letter.pdf", "Job/cv.pdf", "Job/one.pdf"}, "to": "Job/application.pdf"}),
				remove("Job/one.pdf"),
				handIn("Job/application.pdf"),
			}
		},
		twin: twin{"takes the page before", `^page 4 .*Driving`},
	}
}

func reportChanges() job {
	const contract = "# Cleaning contract\n\nThe offices are cleaned on each working day.\n\nThe fee is %d euros a month.\n\n" +
		"Windows are cleaned twice a year.\n\nEither side may end the contract with %d days of notice.\n\nThe cleaner is insured for all damage."
	return job{
		name:  "report-changes",
		files: files{"Contract v1.docx": docx(fmt.Sprintf(contract, 1200, 75)), "Contract v2.docx": docx(fmt.Sprintf(contract, 1350, 120))},
		turns: []string{"Contract v2.docx is the new version of Contract v1.docx. Draft an email to legal@example.com that gives the old and the new " +
			"value of each figure that changed, with the new version attached. Save it as changes.eml."},
		judge: func(v *verdict) {
			v.text("changes.eml").holds(`To:.*legal@example\.com`).states(1200, 1350, 75, 120).attaches("Contract v2.docx")
		},
		script: func(p play) steps {
			return steps{
				stage.Call("document_compare", args{"old": "Contract v1.docx", "new": "Contract v2.docx"}),
				then(func(t told) stage.Step {
					return stage.Call("email_draft", args{
						"path": "changes.eml", "to": []string{"legal@example.com"}, "subject": "Changes to the cleaning contract",
						"body":        strings.Join(t.each(`(?m)^ +((?:old|new), page .*)`), "\n"),
						"attachments": []string{unless(p, "Contract v2.docx", "Contract v1.docx")},
					})
				}),
				handIn("changes.eml"),
			}
		},
		twin: twin{"attaches the old version", `lacks the attachment`},
	}
}
