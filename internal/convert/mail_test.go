package convert

import (
	"strings"
	"testing"
)

const invoiceMail = `From: =?GBK?B?ssbO8Q==?= <billing@example.com>
To: a@example.com,
 b@example.com
Subject: =?iso-8859-1?Q?Re=E7u?= 42
Date: Wed, 04 Mar 2026 10:00:00 +0100
X-Mailer: left out
Content-Type: multipart/mixed; boundary=outer

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain

Open this in another program.
--inner
Content-Type: text/html; charset=windows-1251
Content-Transfer-Encoding: quoted-printable

<p>=C8=F2=EE=E3=EE: 5=
00</p>
--inner--
--outer
Content-Type: application/pdf
Content-Disposition: attachment; filename*=UTF-8''re%C3%A7u.pdf
Content-Transfer-Encoding: base64

JVBERi0x
--outer
Content-Type: text/plain; name="notes.txt"

Not the body.
--outer
Content-Type: message/rfc822

Subject: Earlier

Thanks.
--outer--
`

func TestMail(t *testing.T) {
	for _, saved := range []string{
		invoiceMail, "\uFEFF" + strings.ReplaceAll(invoiceMail, "\n", "\r\n"), strings.TrimSpace(invoiceMail),
		strings.ReplaceAll(invoiceMail, "\n", "\r"), strings.Replace(invoiceMail, "\n", "\r\n", 12),
		"From - Wed Mar 04 2026\n" + invoiceMail,
	} {
		if !IsMail([]byte(saved)) {
			t.Errorf("%.30q is not taken for mail", saved)
		}
		streamed(saved, EML).gives(t,
			"From: 财务 <billing@example.com>", "To: a@example.com, b@example.com", "Date: Wed, 04 Mar 2026 10:00:00 +0100", "Subject: Reçu 42",
			"[Attachment, not read: reçu.pdf (application/pdf, 6 B)]", "[Attachment, not read: notes.txt (text/plain, 13 B)]",
			"Итого: 500", "[Attached message]", "Subject: Earlier", "Thanks.", "[End of attached message]")
	}
}

func TestMailBodies(t *testing.T) {
	for body, want := range map[string][]string{
		"Content-Type: text/plain; format=flowed\n\n> one \n> two\nthree \nfour\n-- \nsign": {"> one two", "three four", "--", "sign"},
		"Content-Type: text/plain; charset=us-ascii\n\ncafé":                                {"café"},
		"Content-Type: text/plain; charset=nonsense\n\ncafé":                                {"café"},
		"Content-Type: text/plain; charset=iso-2022-jp\n\n\x1b$BF|K\\\x1b(B":                {"日本"},
		"Content-Type: text/html;; broken\n\n<b>bold</b>":                                   {"bold"},
		"Content-Type: application/pkcs7-mime\n\nMIAG":                                      {"[The rest is encrypted or sealed, and only a mail program can open it]"},
	} {
		streamed(body, EML).gives(t, want...)
	}
}

func TestMailThatIsCutShortIsRefused(t *testing.T) {
	for end := strings.Index(invoiceMail, "--outer"); end < len(invoiceMail)-1; end++ {
		streamed(invoiceMail[:end], EML).refuses(t, "cut short")
	}
}

func TestNotesAreNotMail(t *testing.T) {
	for _, text := range []string{"To: do\nbuy some milk\n", "name: value\n\nFrom: me\n", ""} {
		if IsMail([]byte(text)) {
			t.Errorf("%q is taken for mail", text)
		}
	}
}

func TestParametersAsMailProgramsWriteThem(t *testing.T) {
	part := func(headers, body string) string { return "------=_1\n" + headers + "\n\n" + body + "\n" }
	streamed("Content-Type: multipart/mixed; boundary=----=_1\n\n"+
		part("Content-Type: text/plain; name=; charset=iso-8859-7", "\xe1")+
		part("Content-Disposition: attachment; filename=my notes.txt", "x")+
		part("Content-Disposition: attachment; filename*=iso-8859-1''M%FCller.txt", "x")+
		part(`Content-Disposition: attachment; filename="a; b.txt"`, "x")+"------=_1--\n", EML).gives(t,
		"[Attachment, not read: my notes.txt (text/plain, 1 B)]", "[Attachment, not read: Müller.txt (text/plain, 1 B)]",
		"[Attachment, not read: a; b.txt (text/plain, 1 B)]", "α")
}
