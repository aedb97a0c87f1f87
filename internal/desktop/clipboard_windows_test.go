package desktop

import (
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestClipboard(t *testing.T) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() != nil {
		t.Skip("only under Wine has a test a clipboard of its own")
	}
	var clipboard Clipboard
	wantText := func(want string) {
		t.Helper()
		if got, err := clipboard.Read(t.Context()); got != want || err != nil {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	wantText("")
	if err := clipboard.Write(t.Context(), "茶 🍵\r\ntwo\nthree"); err != nil {
		t.Fatal(err)
	}
	wantText("茶 🍵\ntwo\nthree")

	if err := withClipboard(t.Context(), func() error { return put(formatNamed(concealedFormat), []uint16{0}) }); err != nil {
		t.Fatal(err)
	}
	if text, err := clipboard.Read(t.Context()); text != "" || err == nil || !strings.Contains(err.Error(), "secret") {
		t.Errorf("read %q, %v from a password manager", text, err)
	}
}
