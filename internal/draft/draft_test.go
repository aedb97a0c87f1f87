package draft

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	qr "github.com/piglig/go-qr"

	"steward/internal/expect"
)

func check[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func event(t *testing.T, zone, start, repeat string) Event {
	at := check(time.ParseInLocation("2006-01-02 15:04", start, check(time.LoadLocation(zone))(t)))(t)
	return Event{Title: "Meeting", Start: at, End: at.Add(time.Hour), Repeat: repeat}
}

// calendar returns the file unfolded, with spaces between its lines.
func calendar(t *testing.T, events ...Event) string {
	file := string(check(Calendar(events, time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)))(t))
	for line := range strings.SplitSeq(file, "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("bad line %q", line)
		}
	}
	return strings.NewReplacer("\r\n ", "", "\r\n", " ").Replace(file)
}

func TestASeriesKeepsItsZone(t *testing.T) {
	e := event(t, "Europe/Berlin", "2030-03-20 09:00", "rrule:freq=weekly;byday=mo;until=20300408")
	e.Alarm = new(10)
	expect.Contains(t, calendar(t, e),
		"BEGIN:DAYLIGHT DTSTART:20290325T020000 TZOFFSETFROM:+0100 TZOFFSETTO:+0200 RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU END:DAYLIGHT",
		"BEGIN:STANDARD DTSTART:20291028T030000 TZOFFSETFROM:+0200 TZOFFSETTO:+0100 RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU END:STANDARD END:VTIMEZONE",
		"DTSTAMP:20300102T000000Z DTSTART;TZID=Europe/Berlin:20300325T090000 DTEND;TZID=Europe/Berlin:20300325T100000",
		"RRULE:FREQ=WEEKLY;UNTIL=20300408T215959Z;BYDAY=MO", "TRIGGER:-PT10M")
}

func TestZones(t *testing.T) {
	for zone, want := range map[string]string{
		"America/New_York": "BYMONTH=3;BYDAY=2SU",
		"Australia/Sydney": "TZOFFSETTO:+1100 RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=1SU",
		"Asia/Jerusalem":   "BYDAY=FR;BYMONTHDAY=23,24,25,26,27,28,29",
		"Asia/Kolkata":     "TZOFFSETFROM:+0530 TZOFFSETTO:+0530 END:STANDARD END:VTIMEZONE",
		"UTC":              "DTSTART:20300701T090000Z",
	} {
		expect.Contains(t, calendar(t, event(t, zone, "2030-07-01 09:00", "FREQ=DAILY")), want)
	}
	// It ends at the second 1:30 of that night.
	expect.Contains(t, calendar(t, event(t, "America/New_York", "2030-11-03 01:30", "")), "DTSTART:20301103T053000Z DTEND:20301103T063000Z")
}

func TestWholeDaysAndText(t *testing.T) {
	e := event(t, "UTC", "2030-05-01 00:00", "FREQ=YEARLY;UNTIL=20320501;BYMONTH=5")
	e.AllDay, e.End, e.Description = true, e.Start.AddDate(0, 0, 1), strings.Repeat("会议", 40)+"a;b,c\\\x00\r\nEND:VEVENT"
	expect.Contains(t, calendar(t, e), "DTSTART;VALUE=DATE:20300501 DTEND;VALUE=DATE:20300502 RRULE:FREQ=YEARLY;UNTIL=20320501;BYMONTH=5",
		strings.Repeat("会议", 40)+`a\;b\,c\\\nEND:VEVENT END:VEVENT`)
}

func TestCalendarRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*Event){
		"no title":         func(e *Event) { e.Title = " " },
		"end after":        func(e *Event) { e.End = e.Start },
		"its alarm":        func(e *Event) { e.Alarm = new(-1) },
		"write an RRULE":   func(e *Event) { e.Repeat = "FREQ=DAILY\r\nATTENDEE:x" },
		"gives no time":    func(e *Event) { e.Repeat = "FREQ=DAILY;UNTIL=20200101" },
		"not both":         func(e *Event) { e.Repeat = "FREQ=DAILY;UNTIL=20400101;COUNT=2" },
		"hours or minutes": func(e *Event) { e.AllDay, e.Repeat = true, "FREQ=HOURLY" },
	} {
		e := event(t, "UTC", "2030-05-01 00:00", "")
		spoil(&e)
		if _, err := Calendar([]Event{e}, time.Time{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func attachment(name, content string, size int64) []Attachment {
	return []Attachment{{name, io.NewSectionReader(strings.NewReader(content), 0, size)}}
}

func TestMail(t *testing.T) {
	const content = "\x00\xFFa\nb"
	m := Message{
		To: []string{"Lee, Ann <ann@example.com>", "王明 <wang@例子.example>", ""}, Bcc: []string{"a@example.com; b@example.com;"},
		Subject: "Grüße\r\nCc: x@example.com", Body: "Hi,\r\n\r\nça va?", Attachments: attachment("报告 \"1\".bin", content, 5),
	}
	file := check(Mail(m))(t)
	if !bytes.Equal(file, check(Mail(m))(t)) {
		t.Error("a second draft has other bytes")
	}
	parsed := check(mail.ReadMessage(bytes.NewReader(file)))(t)
	to, bcc := check(parsed.Header.AddressList("To"))(t), check(parsed.Header.AddressList("Bcc"))(t)
	if len(to) != 2 || to[0].Name != "Lee, Ann" || *to[1] != (mail.Address{Name: "王明", Address: "wang@xn--fsqu00a.example"}) || len(bcc) != 2 {
		t.Error(to, bcc)
	}
	if parsed.Header.Get("X-Unsent") != "1" || parsed.Header.Get("Cc") != "" {
		t.Error(parsed.Header)
	}
	_, params, _ := mime.ParseMediaType(parsed.Header.Get("Content-Type"))
	parts := multipart.NewReader(parsed.Body, params["boundary"])
	if body := check(io.ReadAll(check(parts.NextPart())(t)))(t); string(body) != "Hi,\r\n\r\nça va?\r\n" {
		t.Errorf("the body is %q", body)
	}
	part := check(parts.NextPart())(t)
	if got := check(io.ReadAll(base64.NewDecoder(base64.StdEncoding, part)))(t); string(got) != content || part.FileName() != m.Attachments[0].Name {
		t.Errorf("%s holds %q", part.FileName(), got)
	}
}

func TestASubjectIsReadAsItWasGiven(t *testing.T) {
	for _, subject := range []string{"", "Plain", "=?utf-8?q?a?=", strings.Repeat("季度 😀", 60), strings.Repeat("x", maxFieldBytes)} {
		parsed := check(mail.ReadMessage(bytes.NewReader(check(Mail(Message{Subject: subject}))(t))))(t)
		if got := check(new(mime.WordDecoder).DecodeHeader(parsed.Header.Get("Subject")))(t); got != subject {
			t.Errorf("%q became %q", subject, got)
		}
	}
}

func TestMailRefuses(t *testing.T) {
	for want, m := range map[string]Message{
		`"Ann" is not an email address`:  {To: []string{"Ann"}},
		`\r\nBcc: b@example.com" is not`: {Cc: []string{"a@example.com\r\nBcc: b@example.com"}},
		"25 MB":                          {Attachments: attachment("big", "", maxAttachedBytes+1)},
	} {
		if _, err := Mail(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestQRCode(t *testing.T) {
	for _, text := range []string{"https://example.com/?a=1", "0042", "Grüße 你好\n"} {
		code := check(NewQRCode(text))(t)
		if got := check(qr.Decode(check(png.Decode(bytes.NewReader(check(code.PNG())(t))))(t)))(t); got != text {
			t.Errorf("%q reads as %q", text, got)
		}
		expect.Contains(t, string(check(code.SVG())(t)), `d="M32,32`)
	}
	full := strings.Repeat("é", maxQRBytes/2)
	check(NewQRCode(full))(t)
	for _, text := range []string{" ", full + "a"} {
		if _, err := NewQRCode(text); err == nil || !strings.Contains(err.Error(), "2330 bytes") {
			t.Error(err)
		}
	}
}
