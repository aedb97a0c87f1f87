package phrase

import "testing"

func TestHiddenCharactersShow(t *testing.T) {
	for text, want := range map[string]string{
		"invoice\u202Efdp.exe": `invoice\u{202E}fdp.exe`,
		"a\u200Bb\u3164\n":     `a\u{200B}b\u{3164}\u{A}`,
		"\x1b[2J":              `\u{1B}[2J`,
		"Café 日本語 🙂":           "Café 日本語 🙂",
	} {
		if got := Visible(text); got != want {
			t.Errorf("Visible(%q) = %s", text, got)
		}
	}
	if got := Printable("a\r\n\tb\r\x1b"); got != "a\n\tb"+`\u{D}\u{1B}` {
		t.Errorf("Printable gave %q", got)
	}
}
