package document

import (
	"crypto/md5"
	"crypto/rc4"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// lockedPDF returns a file of one page, encrypted by revision 2 of the standard security handler.
func lockedPDF(password, text string) string {
	const padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"
	const permissions, contentObject = "\xFC\xFF\xFF\xFF", "\x04\x00\x00\x00\x00"
	digest := func(data string, n int) string { return string(new(md5.Sum([]byte(data)))[:n]) }
	encrypt := func(key, data string) string {
		cipher, _ := rc4.NewCipher([]byte(key))
		out := []byte(data)
		cipher.XORKeyStream(out, out)
		return string(out)
	}
	owner := strings.Repeat("o", 32)
	key := digest((password + padding)[:32]+owner+permissions+"id", 5)
	entries := fmt.Sprintf("/ID [(id) (id)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U <%x> >> /Root", owner, encrypt(key, padding))
	return strings.Replace(pdfOf(encrypt(digest(key+contentObject, 10), say(text))), "/Root", entries, 1)
}

func TestPasswords(t *testing.T) {
	for _, c := range []struct {
		set, given string
		want       error
	}{
		{"secret", "secret", nil},
		{"secret", " secret\n", nil},
		{"a space ", "a space ", nil},
		{"s\xE9same", "se\u0301same", nil},
		{"", "needless", nil},
		{"secret", "", ErrLocked},
		{"secret", "Secret", ErrWrongPassword},
	} {
		req := request(t, "a.pdf", lockedPDF(c.set, "hello"), "")
		req.Password = c.given
		if doc, err := reader.Read(t.Context(), req); !errors.Is(err, c.want) || err == nil && doc.Pages[0].Text != "hello" {
			t.Errorf("%q opened with %q: got %+v, %v", c.set, c.given, doc, err)
		}
	}
}
