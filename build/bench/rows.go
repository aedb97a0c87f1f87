package main

import "slices"

var all = slices.Concat(host, changes, commands, documents, library, terminal, inWindow, shipped)

var host = []benchmark{
	{pkg: "internal/cli", name: "Console", times: 5, rows: []row{
		figure("The console program's start, to its first request", "conversations", "start-ms"),
		figure("A round of the console program", "conversations", "round-ms"),
		figure("The console program's peak memory, just after linking", "conversations", "peak-MiB"),
		figure("A start with 100,000 events, over none", "conversations", "start-ratio").atMost(1.2),
		figure("A round with 100,000 events, over none", "conversations", "round-ratio").atMost(1.2),
		figure("Peak memory with 100,000 events, over none", "conversations", "peak-ratio"),
		figure("A start in a conversation of 100,000 events, over 1,000", "continued", "start-ratio").atMost(1.2),
		figure("A round in a conversation of 100,000 events, over 1,000", "continued", "round-ratio").atMost(1.2),
	}},
	{pkg: "internal/policy", name: "Screening", times: 200, rows: []row{timing("Screening a result of 33 kB for planted instructions", "")}},
	{pkg: "internal/engine", name: "FirstRequest", times: 1, rows: []row{
		figure("The first request to the model", "full", "kB").atMost(9),
		figure("The first request, with six tools", "six", "kB").atMost(4),
		figure("The first request, with the shell alone", "shell", "kB").atMost(1.5),
	}},
	{pkg: "internal/spend", name: "RequestUnderBothCaps", times: 500, rows: []row{timing("Checking the spending caps for a request", "")}},
	{pkg: "internal/store", name: "Open", times: 3, rows: []row{timing("Opening a database of 100 MB that has no seal", "")}},
	{pkg: "internal/backup", name: "BackUpAndRestore", times: 1, rows: []row{
		timing("Backing up 5,000 files of 500 MB", "backup"),
		timing("Restoring that backup", "restore"),
	}},
	{pkg: "internal/engine", name: "Soak", times: 1, needs: []string{"need-bubblewrap", "need-python3"}, rows: []row{
		timing("A soak of 1,000 mixed tasks", ""),
		figure("Goroutines that the soak leaks", "", "more-goroutines").atMost(0),
		figure("Handles that the soak leaks", "", "more-handles").atMost(0),
		figure("Processes that the soak leaks", "", "more-processes").atMost(0),
		figure("Temporary files that the soak leaks", "", "more-temporary-files").atMost(0),
		figure("Handles that SQLite's pool gains in the soak", "", "more-database-handles").atMost(8),
		figure("Live heap that the soak adds", "", "more-heap-MB").atMost(0.5),
		figure("Resident memory that the soak adds", "", "more-resident-MB").atMost(10),
	}},
}

var changes = []benchmark{
	{pkg: "internal/changeset", name: "Moves", times: 3, rows: []row{
		figure("5,000 moves, with their journal", "5000", "apply-ms").beside("5 bare loops and 1 s", "limit-ms").atMost(1),
		figure("Undoing 5,000 moves", "5000", "undo-ms").beside("5 bare loops and 1 s", "limit-ms").atMost(1),
		figure("5,000 moves, for linear time", "5000", "apply-ms").besideCase("500 moves", "500").atMost(15),
		figure("5,000 moves, for linear memory", "5000", "apply-MB").besideCase("500 moves", "500").atMost(15),
		figure("Undoing 5,000 moves, for linear time", "5000", "undo-ms").besideCase("500 moves", "500").atMost(15),
		figure("Undoing 5,000 moves, for linear memory", "5000", "undo-MB").besideCase("500 moves", "500").atMost(15),
		figure("5,000 moves in one chain", "chain", "apply-ms").beside("5 bare loops and 1 s", "limit-ms").atMost(1),
		figure("Undoing 5,000 moves in one chain", "chain", "undo-ms").beside("5 bare loops and 1 s", "limit-ms").atMost(1),
	}},
	{pkg: "internal/arrange", name: "TenThousandPhotos", times: 3, rows: []row{timing("Planning new names for 10,000 photos", "")}},
	{pkg: "internal/textedit", name: "FuzzyEdit", times: 1, rows: []row{timing("A fuzzy edit in a file of 32 MiB", "")}},
	{pkg: "internal/engine", name: "FileSearch", times: 7, needs: []string{"need-ripgrep"}, rows: []row{
		fileSearch("by name", "name"),
		fileSearch("for a rare word", "literal"),
		fileSearch("for words in any case", "any_case"),
		fileSearch("for alternatives", "alternatives"),
		fileSearch("for classes of characters", "classes"),
		fileSearch("with no match", "no_match"),
	}},
}

func fileSearch(how, name string) row {
	return figure("file_search of 50,000 files, "+how, name, "ms").beside("ripgrep", "ms-ripgrep").atMost(2)
}

var commands = []benchmark{
	{pkg: "internal/engine", name: "ConfinedCommand", times: 30, needs: []string{"need-bubblewrap"}, rows: []row{
		figure("A confined command over a bare one, 1,000 files", "1000_files", "ms-more").atMost(30),
		figure("A confined command over a bare one, 10,000 files", "10000_files", "ms-more"),
		figure("A workspace's first command, 1,000 files", "1000_files", "ms-first"),
		figure("A workspace's first command, 10,000 files", "10000_files", "ms-first"),
	}},
	{pkg: "internal/changeset", name: "Watch", times: 3, rows: []row{
		timing("Undo's first snapshot of 10,000 files", "10000/first"),
		timing("Undo's snapshot of them, unchanged", "10000/unchanged"),
		timing("Undo's snapshot of them, with one rewritten", "10000/rewrite"),
	}},
	{pkg: "internal/shellrule", name: "TheTable", times: 5000, rows: []row{timing("Judging an ordinary command", "")}},
	{pkg: "internal/shellrule", name: "Swollen", times: 1, rows: []row{timing("Judging the worst command that is built to be slow", ".+")}},
	{pkg: "internal/engine", name: "Script", times: 1, needs: []string{"need-bubblewrap"}, rows: []row{
		figure("JavaScript that sorts 5,000 files, to its card", "", "s-to-card"),
		figure("JavaScript's changes, from card to receipt", "", "s-to-receipt"),
		figure("Undoing JavaScript's changes", "", "s-to-undo"),
	}},
	{pkg: "internal/python", name: "Call", times: 10, needs: []string{"need-bubblewrap", "need-python3"}, rows: []row{
		timing("Python's first call", "first"),
		timing("A later call of Python", "later"),
	}},
	{pkg: "internal/codemap", name: "Repository", times: 2, needs: []string{"need-bubblewrap"}, rows: []row{
		timing("The code map of this repository, parsed", "parse"),
		timing("The code map, with its uses resolved", "first"),
		timing("The code map again, with nothing changed", "unchanged"),
		timing("The code map after an edit", "script|body"),
		timing("The code map after a new declaration", "declaration"),
	}},
}

var documents = []benchmark{
	{pkg: "internal/document", name: "Book", times: 5, needs: []string{"need-poppler-utils"}, rows: []row{
		timing("Reading a PDF of 117 pages", "first_read").beside("pdftotext", "ms-pdftotext").atMost(1),
		timing("Reading that PDF again", "second_read").beside("pdftotext", "ms-pdftotext").atMost(0.1),
		timing("Reading one page of that PDF", "one_page").beside("pdftotext on all", "ms-pdftotext"),
	}},
	{pkg: "internal/document", name: "FirstRead", times: 1, rows: []row{
		timing("The first PDF on a machine", "empty_cache"),
		timing("The first PDF in a process", "filled_cache"),
	}},
	{pkg: "internal/document", name: "ReadPDF", times: 3, rows: []row{timing("Reading a plain PDF of 100 pages", "pages=100")}},
	{pkg: "internal/document", name: "ViewPublicSamples", times: 1, rows: []row{
		figure("Showing a cited PDF page, median", "", "median-ms"),
		figure("Showing a cited PDF page, 95th percentile", "", "p95-ms"),
	}},
	{pkg: "internal/convert", name: "DOCX", times: 3, rows: []row{timing("Reading a Word file of 500 pages", "")}},
	{pkg: "internal/compare", name: "Versions", times: 1, rows: []row{
		timing("Comparing 500 pages with a revision", "revised/500").besideCase("50 pages", "revised/50"),
		timing("Comparing 500 pages with an unrelated text", "unrelated/500").besideCase("50 pages", "unrelated/50"),
	}},
	{pkg: "internal/table", name: "HalfAMillionRows", times: 2, needs: []string{"need-sqlite3"}, rows: []row{
		timing("Querying two columns of 500,000 CSV rows", "two_columns").beside("sqlite3", "ms-sqlite3").atMost(3),
		timing("Querying all six columns of those rows", "all_columns").beside("sqlite3", "ms-sqlite3").atMost(3),
	}},
	{pkg: "internal/workbook", name: "LongSheet", times: 1, rows: []row{
		timing("Writing a sheet of 500,000 rows", "write"),
		timing("Reading that sheet's first page", "first_page"),
		timing("Editing a cell of that sheet", "edit"),
	}},
	{pkg: "internal/picture", name: "TwelveMegapixelPhoto", times: 2, rows: []row{timing("Attaching a photo of 12 megapixels", "")}},
	{pkg: "internal/webpage", name: "LargePage", times: 2, needs: []string{"need-chromium"}, rows: []row{
		timing("The text of a web page of 20,000 elements", "text"),
		timing("The outline of that web page", "outline"),
		timing("Finding an element in that web page", "find"),
	}},
}

var library = []benchmark{
	{pkg: "internal/knowledge", name: "Rescan10000UnchangedFiles", times: 3, rows: []row{
		timing("Rescanning 10,000 files, which embeds nothing", ""),
	}},
	{pkg: "internal/chunk", name: "OneHugeLine", times: 1, rows: []row{
		timing("Cutting the worst line of 4 MiB into passages", ".+/4194304").besideCase("256 KiB", ".+/262144"),
	}},
	{pkg: "internal/tokenizer", name: "Encode", times: 2, rows: []row{
		timing("Tokenizing 1 MiB of prose", ".+/prose"),
		timing("Tokenizing 1 MiB of the worst shape", ".+"),
	}},
	{pkg: "internal/embed", name: "Query", times: 5, needs: []string{"models"}, rows: []row{
		timing("Embedding a question", "warm"),
		timing("Embedding a question, with loading the model", "cold"),
	}},
	{pkg: "internal/index/postgres", name: "Search", times: 30, within: "build/linux/postgres.sh", long: true, rows: []row{
		timing("PostgreSQL's keyword search of 20,000 chunks", "keywords"),
		timing("PostgreSQL's vector search of them", "all_vectors"),
		figure("PostgreSQL's recall of the nearest ten", "all_vectors", "recall"),
		timing("PostgreSQL's vector search of a small collection", "a_small.+"),
	}},
	{pkg: "build/bench", name: "Index", times: 1, needs: []string{"models"}, long: true, rows: []row{
		figure("Hybrid search of 100,000 chunks", "100,000_chunks", "hybrid-ms").beside("plain FTS5", "plain-ms").atMost(0.5),
		figure("Hybrid search of 10,000 chunks", "10,000_chunks", "hybrid-ms").beside("plain FTS5", "plain-ms"),
		figure("Memory of an index of 100,000 chunks", "100,000_chunks", "memory-MB").atMost(150),
		figure("Memory of an index of 10,000 chunks", "10,000_chunks", "memory-MB"),
	}},
	{pkg: "build/parity", name: "Indexing", times: 1, needs: []string{"models", "sentence-transformers"}, long: true, rows: []row{
		figure("Passages embedded in a second", "", "passages").beside("sentence-transformers", "their-passages").atLeast(0.8),
	}},
}

var terminal = []benchmark{
	{pkg: "internal/tui", name: "Stream", times: 200, rows: []row{timing("A terminal frame of a streaming answer of 100 kB", "")}},
	{pkg: "internal/tui", name: "LongCard", times: 20, rows: []row{timing("Laying out a card of 5,000 rows in the terminal", "")}},
}

var windowNeeds = []string{"build", "dev", "empty", "need-chromium", "need-dbus-daemon", "need-xvfb"}

const emptyApp = "an empty Wails app"

var inWindow = []benchmark{
	{pkg: window, name: "Open", needs: windowNeeds, rows: []row{
		figure("Opening a conversation of 2,000 messages", "2000", "ms").besideCase("20 messages", "20").atMost(2),
	}},
	{pkg: window, name: "Start", needs: windowNeeds, rows: []row{
		figure("The window's first paint", "steward", "paint-ms").besideCase(emptyApp, "empty").atMost(1.3),
		figure("The window, ready for typing", "steward", "ready-ms").besideCase(emptyApp, "empty"),
		figure("The idle window's memory", "steward", "idle-MiB").besideCase(emptyApp, "empty").atMost(1.3),
	}},
	{pkg: window, name: "Stream", needs: windowNeeds, rows: []row{
		figure("Tasks over 50 ms while streaming, in Chromium", "Chromium", "long").atMost(0),
		figure("Gaps over 50 ms while streaming, in WebKit", "WebKit", "long").atMost(0),
	}},
	{pkg: window, name: "Idle", needs: windowNeeds, rows: []row{
		figure("CPU time of an idle minute, shown", "shown", "cpu-s").besideCase(emptyApp, "empty"),
		figure("CPU time of an idle minute, in the tray", "tray", "cpu-s").besideCase(emptyApp, "empty"),
		figure("Wake-ups of an idle minute, shown", "shown", "wake-ups").besideCase(emptyApp, "empty"),
		figure("Wake-ups of an idle minute, in the tray", "tray", "wake-ups").besideCase(emptyApp, "empty"),
	}},
}

var shipped = []benchmark{
	{pkg: "build/bench", name: "Installer", times: 1, long: true, rows: []row{figure("The Windows installer", "", "MB").atMost(45)}},
}
