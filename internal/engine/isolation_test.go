package engine

import (
	"path/filepath"
	"testing"

	"steward/internal/disktest"
	"steward/internal/plugins"
	"steward/internal/store"
	"steward/protocol"
)

// For every capability, a call whose card is rejected leaves the disk, the database
// and the desktop as they were. A new capability fails here until it has an example.
func TestRejectedCallTouchesNothing(t *testing.T) {
	const secret = "the outside file's secret"
	outside := disktest.Dir(t, files{"secret.txt": secret})
	secretPath := filepath.Join(outside, "secret.txt")
	examples := map[string]args{
		"fs_list_directory":   {"path": outside},
		"file_search":         {"path": outside, "content": "outside"},
		"file_read":           {"path": secretPath},
		"read_document":       {"path": secretPath},
		"table_query":         {"files": []string{"a", secretPath}, "sql": "SELECT * FROM t2"},
		"table_save":          {"files": []string{"a"}, "sql": "SELECT * FROM t1", "to": "new/b.xlsx"},
		"fs_create_directory": {"path": "new/folder"},
		"fs_move":             {"from": "a", "to": "new/a"},
		"fs_delete":           {"path": "a"},
		"fs_batch":            {"ops": []args{{"op": "copy", "from": "a", "to": "new/b"}, {"op": "delete", "path": "a"}}},
		"fs_duplicates":       {"paths": []string{outside}},
		"zip_create":          {"paths": []string{"a"}, "to": "new/a.zip"},
		"download_file":       nil, // it needs a server: see TestDownloadIsOneCardAndCanBeUndone
		"zip_extract":         nil, // it needs an archive: see TestUnpackingIsGuarded
		"fs_arrange":          {"path": ".", "into": "{type}"},
		"viking_write_l2":     {"path": "viking://new/b", "content": "B"},
		"viking_read_l0":      nil, // these three need no card: see TestOnlyTheWikisToolsReachIt
		"viking_read_l1":      nil,
		"viking_read_l2":      nil,
		"file_write":          {"path": "new/b", "content": "B"},
		"file_edit":           {"path": "a", "old": "A", "new": "B"},
		"document_compare":    {"old": "a", "new": secretPath},
		"docx_create":         {"path": "new/b.docx", "markdown": "# B"},
		"docx_edit":           {"path": "d.docx", "replacements": []args{{"old": "A", "new": "B"}}},
		"calendar_create":     {"path": "new/b.ics", "events": []args{{"title": "B", "start": "2030-01-31"}}},
		"email_draft":         {"path": "new/b.eml", "subject": "B", "body": "B", "attachments": []string{secretPath}},
		"qr_create":           {"path": "new/b.png", "text": "B"},
		"pdf_merge":           {"files": []string{"r.pdf", "r.pdf"}, "to": "new/b.pdf"},
		"pdf_split":           {"path": "r.pdf"},
		"pdf_extract":         {"path": "r.pdf", "pages": "2", "to": "new/b.pdf"},
		"pdf_rotate":          {"path": "r.pdf", "degrees": 90},
		"sheet_create":        {"path": "new/b.xlsx", "sheets": []args{{"columns": []string{"A"}, "rows": [][]int{{1}}}}},
		"sheet_edit":          nil, // it needs a workbook: see TestASheetIsCreatedEditedAndReadBack
		"trash_restore":       nil, // it needs a vault: see TestRejectedRestoreTouchesNothing
		"knowledge_search":    nil, // it needs a library: see TestTaskFindsOnlyWhatItMayRead
		"fetch_url":           {"url": newWebSite(t).url, "body": "B"},
		"web_search":          nil, // it needs a service: see TestResearchTakesOneCard
		"clipboard":           paste,
		"manage_tab":          nil, // these need a browser: see TestARejectedStepInTheBrowserDoesNothing
		"page_content":        nil,
		"iframe_content":      nil,
		"query_elements":      nil,
		"search_in_page":      nil,
		"extract_data":        nil,
		"scroll_collect":      nil,
		"capture_page":        nil,
		"inject_css":          nil,
		"debug_page":          nil,
		"list_tabs":           nil,
		"wait_navigation":     nil,
		"manage_cookies":      nil,
		"manage_storage":      nil,
		"search_browser_data": nil,
		"handle_dialog":       nil, // see TestAYesToADialogNeedsItsOwnCard
		"terminal_execute":    {"command": "echo B > b"},
		"code_interpreter":    {"language": "javascript", "code": "fs.writeFileSync('new', 'N')"},
		"user_memory_store":   {"text": "I like tea"},
		"user_memory_update":  nil, // these need a fact: see TestChangesToMemoryNeedACardAndCanBeUndone
		"user_memory_forget":  nil,
		"scheduler_create":    {"message": "m", "at": "2200-01-01T17:00"},
		"scheduler_update":    nil, // these need a reminder: see TestRemindersAreListedChangedAndCancelledByChat
		"scheduler_cancel":    nil,
		"routine_create":      {"name": "n", "folder": "."},
		"routine_pause":       nil, // these need a routine: see TestRoutinesAreManagedByChatOnACard
		"routine_delete":      nil,
		"knowledge_ingest":    {"collection": "c", "paths": []string{"a"}, "text": "B"},
		"notification_send":   {"message": "-----BEGIN PRIVATE KEY-----"}, // held by the sidecar
	}
	for _, name := range []string{"find_symbol", "read_symbol", "trace_symbol", "blast_radius", "architecture_overview"} {
		examples[name] = args{"path": outside}
	}
	for _, name := range []string{"interact_element", "fill_form", "keyboard_input", "select_dropdown", "file_upload", "scroll_to", "wait_element"} {
		examples[name] = nil // they need a page: see TestARejectedMoveIsNotMade
	}
	for _, c := range plugins.All() {
		if example, known := examples[c.Name]; len(c.Effects) == 0 || known && example == nil {
			continue // without effects, it has no card and no file handle
		}
		t.Run(c.Name, func(t *testing.T) {
			w := newWorld(t, files{"a": "A", "d.docx": wordFile(t, "A"), "r.pdf": report}).serve(calls(c.Name, examples[c.Name]))
			work, other := disktest.Snapshot(t, w.work), disktest.Snapshot(t, outside)
			r := w.ask(answer(protocol.DecisionReject))
			equal(t, "Not done: the user did not approve this", r.calls[0].Result)
			equal(t, work, disktest.Snapshot(t, w.work))
			equal(t, other, disktest.Snapshot(t, outside))
			equal(t, 0, len(w.notified())+w.clipboard.reads)
			equal(t, 1, len(w.server.Requests())+len(w.server.Side()))
			equal(t, []string{"calls", "conversations", "events", "messages", "recipients", "snapshots", "spending", "tasks"}, w.tablesInUse())
			if vaults, _ := filepath.Glob(filepath.Join(w.home, "vault")); vaults != nil {
				t.Error("the vault was made")
			}
		})
	}
}

func (w *world) tablesInUse() (used []string) {
	tables, err := store.All(w.db, store.One[string], `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual') AND name != 'sqlite_schema'
		AND name NOT IN ('goose_db_version', 'sqlite_sequence', 'loaded_groups') ORDER BY name`)
	must(w, err)
	for _, table := range tables {
		var rows int
		must(w, w.db.QueryRow(`SELECT count(*) FROM `+table).Scan(&rows))
		if rows > 0 {
			used = append(used, table)
		}
	}
	return used
}
