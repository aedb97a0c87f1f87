package engine

import (
	"os"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/internal/word"
	"steward/protocol"
)

func wordFile(t *testing.T, markdown string) string {
	made, err := word.Create(t.Context(), word.Manuscript{Markdown: markdown})
	must(t, err)
	return string(made.Content)
}

func TestAWordFileIsMadeEditedAndCompared(t *testing.T) {
	w := newWorld(t, files{"terms.md": "# Terms\n\n1. Pay within **30** days.\n2. Ask for 30 mops.\n"}).serve(
		calls("docx_create", args{"path": "terms.docx", "from": "terms.md"}),
		calls("docx_edit", args{"path": "terms.docx", "replacements": []args{{"old": "30", "new": "45"}}}),
		calls("docx_edit", args{"path": "terms.docx", "to": "new.docx", "replacements": []args{{"old": "within 30 days", "new": "within 45 days"}}}),
		calls("document_compare", args{"old": "terms.docx", "new": "new.docx"}),
		say("Done."),
	)
	r := w.ask(answer(protocol.DecisionApprove), answer(protocol.DecisionApprove))
	contains(t, r.calls[1].Result, "“30” is in it 2 times", "“Ask for 30 mops.” (document)")
	contains(t, r.calls[3].Result, "Paragraphs: 1 changed.", "new, page 1: 1. Pay within 45 days.")
}

func TestDraftsAreWrittenAfterOneCard(t *testing.T) {
	w := newWorld(t, nil).serve(modeltest.Calls(
		call("qr_create", args{"path": "code.png", "text": "https://example.com/\u202Eevil"}),
		call("calendar_create", args{"path": "trip.ics", "events": []args{
			{"title": "Trip", "start": "2030-05-01", "end": "2030-05-03"},
			{"title": "Call", "start": "2030-07-01T08:00Z", "zone": "Europe/Paris"},
		}}),
		call("email_draft", args{"path": "mail.eml", "subject": "Trip", "body": "See you.", "attachments": []string{"trip.ics"}}),
	), say("Done."))
	r := w.ask(answer(protocol.DecisionApprove))
	contains(t, strings.Join(r.cards[0].Notes, "\n"), `The QR code holds “https://example.com/\u{202E}evil”.`)
	read := func(name string) string {
		content, err := os.ReadFile(w.path(name))
		must(t, err)
		return string(content)
	}
	contains(t, read("trip.ics"), "DTEND;VALUE=DATE:20300504", "DTSTART;TZID=Europe/Paris:20300701T100000", "DTEND;TZID=Europe/Paris:20300701T110000")
	contains(t, read("mail.eml"), "filename=trip.ics", "text/calendar")
}
