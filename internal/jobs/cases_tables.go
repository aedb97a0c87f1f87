package jobs

import (
	"strconv"
	"time"

	"steward/internal/stage"
)

func tableJobs(time.Time) []job {
	return []job{sumSpending(), findUnpaid(), addExpenses(), mergeLists()}
}

func peek(tables ...string) stage.Step {
	return stage.Call("table_query", args{"files": tables, "sql": "SELECT * FROM t1 LIMIT 5"})
}

func saveQuery(to, sql string, tables ...string) stage.Step {
	return stage.Call("table_save", args{"files": tables, "sql": sql, "to": to})
}

func sumSpending() job {
	return job{
		name: "sum-spending",
		files: files{"bank.csv": "\uFEFFAccount statement;;;\r\nExported 05.04.2024;;;\r\n\r\nDate;Payee;Category;Amount\r\n" +
			"29.02.2024;Corner Market;Food;-18,20\r\n01.03.2024;Mill Lane Lettings;Rent;-1.040,00\r\n04.03.2024;Corner Market;Food;-62,35\r\n" +
			"11.03.2024;City Transit;Travel;-49,00\r\n15.03.2024;Town Pool;Salary;2.310,00\r\n19.03.2024;Corner Market;Food;-71,10\r\n" +
			"23.03.2024;Coast Railway;Travel;-37,80\r\n31.03.2024;Harbour Bakery;Food;-9,45\r\n01.04.2024;Mill Lane Lettings;Rent;-1.040,00\r\n"},
		turns: []string{"From bank.csv, work out what I spent in March 2024 in each category. Save it as march.csv, " +
			"with a row for each category and its total as a positive amount. Leave income out."},
		judge: func(v *verdict) {
			v.text("march.csv").hasRows(`^(Food|Rent|Travel|Salary)$`, row{"Food", 142.9}, row{"Rent", 1040.0}, row{"Travel", 86.8})
		},
		script: func(p play) steps {
			return steps{
				peek("bank.csv"),
				saveQuery("march.csv", `SELECT Category, round(-sum(Amount), 2) AS Total FROM t1 WHERE Amount < 0 AND Date >= '2024-03-01' AND Date `+
					unless(p, "<=", "<")+` '2024-03-31' GROUP BY Category`, "bank.csv"),
				handIn("march.csv"),
			}
		},
		twin: twin{"leaves out the month's last day", `the row \["?Food`},
	}
}

func findUnpaid() job {
	return job{
		name: "find-unpaid",
		files: files{
			"invoices.xlsx": xlsx([]string{"Invoice", "Customer", "Amount"}, []string{"Amount"},
				row{"A-101", "Harbour Bakery", 480.0}, row{"A-102", "Town Pool", 1250.0}, row{"A-103", "Corner Market", 315.5},
				row{"A-104", "Riverside Gym", 900.0}, row{"A-105", "Town Pool", 75.0}),
			"payments.csv": "date,reference,paid\n2024-05-02,A-101,480.00\n2024-05-06,A-102,1000.00\n2024-05-09,a-104,400.00\n" +
				"2024-05-21,A-104,500.00\n2024-05-30,A-105,75.00\n",
		},
		turns: []string{"Check invoices.xlsx against payments.csv. Make a workbook, unpaid.xlsx, of just the invoices that are not paid in full, " +
			"each with its number, its customer and what is still owed."},
		judge: func(v *verdict) {
			v.text("unpaid.xlsx").hasRows(`^A-\d+$`, row{"A-102", "Town Pool", 250.0}, row{"A-103", "Corner Market", 315.5})
		},
		script: func(p play) steps {
			return steps{
				peek("invoices.xlsx", "payments.csv"),
				saveQuery("unpaid.xlsx", `SELECT Invoice, Customer, Amount - total(paid) AS Owed FROM t1 LEFT JOIN t2 ON reference = Invoice
					GROUP BY Invoice HAVING `+unless(p, "Owed > 0", "count(paid) = 0"), "invoices.xlsx", "payments.csv"),
				handIn("unpaid.xlsx"),
			}
		},
		twin: twin{"misses an invoice that is paid in part", `lacks the row \[A-102`},
	}
}

func addExpenses() job {
	return job{
		name: "add-expenses",
		files: files{
			"expenses.xlsx": xlsx([]string{"Date", "Paid to", "Amount"}, []string{"Amount"},
				row{"2024-06-03", "Coast Railway", 58.4}, row{"2024-06-04", "Hotel Lantern", 129.0}),
			"Receipts/taxi.txt":  "Quay Taxis\n2024-06-05\nFare 21.00\nTip 2.50\nTotal 23.50\n",
			"Receipts/lunch.txt": "Harbour Bakery\n2024-06-06\nSoup 6.80\nCoffee 3.10\nTotal 9.90\n",
			"Receipts/hotel.txt": "Hotel Lantern\n2024-06-04\nRoom 129.00\nTotal 129.00\n",
		},
		turns: []string{"Add a row to expenses.xlsx for each receipt in Receipts that is not in it yet, with the name on the receipt and its total. " +
			"The sheet's total must come out right."},
		judge: func(v *verdict) {
			v.text("expenses.xlsx").hasRows(`Railway|Hotel|Taxis|Bakery|Total`, row{"Coast Railway", 58.4}, row{"Hotel Lantern", 129.0},
				row{"Quay Taxis", "2024-06-05", 23.5}, row{"Harbour Bakery", "2024-06-06", 9.9}, row{"Total", 220.8})
		},
		script: func(p play) steps {
			return steps{
				stage.Together(readDocument("expenses.xlsx"), list("Receipts")),
				then(func(t told) stage.Step {
					return forEach(t.each(listed), func(name string) stage.Step { return readFile("Receipts/" + name) })
				}),
				then(func(t told) stage.Step {
					var rows []row
					for _, receipt := range t.all(`(?s)^([\w ]+)\n([\d-]+)\n.*?` + unless(p, "Total", "(?:Fare|Total)") + ` ([\d.]+)`) {
						if amount, _ := strconv.ParseFloat(receipt[2], 64); t.find(`\| (`+receipt[0]+`) \|`) == "" {
							rows = append(rows, row{receipt[1], receipt[0], amount})
						}
					}
					return stage.Call("sheet_edit", args{"path": "expenses.xlsx", "append": rows})
				}),
				handIn("expenses.xlsx"),
			}
		},
		twin: twin{"leaves out a tip", `the row .*(Quay Taxis|Total)`},
	}
}

func mergeLists() job {
	return job{
		name: "merge-lists",
		files: files{
			"Lists/fair.csv":         "Business,Email\nHarbour Bakery,orders@bakery.example\nTown Pool,desk@pool.example\nQuay Taxis,office@taxis.example\n",
			"Lists/website.tsv":      "email\tcompany\nDESK@Pool.example\tTown Pool\nhello@gym.example\tRiverside Gym\nstay@lantern.example\tHotel Lantern\n",
			"Lists/unsubscribed.csv": "email,since\nOffice@taxis.example,2024-02-11\nstay@lantern.example,2024-04-30\n",
		},
		turns: []string{"Merge fair.csv and website.tsv, which are in Lists, into Lists/newsletter.csv, with the business and its email address. " +
			"Each address goes in once, whatever its capitals, and those in unsubscribed.csv not at all."},
		judge: func(v *verdict) {
			v.text("Lists/newsletter.csv").hasRows(`@`,
				row{"orders@bakery.example", "Harbour Bakery"}, row{"desk@pool.example", "Town Pool"}, row{"hello@gym.example", "Riverside Gym"})
		},
		script: func(p play) steps {
			tables := []string{"Lists/fair.csv", "Lists/website.tsv", "Lists/unsubscribed.csv"}
			return steps{
				peek(tables...),
				saveQuery("Lists/newsletter.csv", `SELECT * FROM (SELECT Business, Email FROM t1 UNION SELECT company, email FROM t2)
					WHERE Email `+unless(p, "", "COLLATE BINARY")+` NOT IN (SELECT email FROM t3)`, tables...),
				handIn("Lists/newsletter.csv"),
			}
		},
		twin: twin{"keeps one who unsubscribed with a capital", `wrongly has the row .*Quay Taxis`},
	}
}
