package pathguard

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"

	"steward/internal/disktest"
)

func TestInheritZone(t *testing.T) {
	dir := disktest.Dir(t, disktest.Files{"a.zip": "", "unpacked": ""})
	from, to := filepath.Join(dir, "a.zip"), filepath.Join(dir, "unpacked")
	must(t, InheritZone(from, to)) // it has no mark yet
	if disktest.UnderWine() {
		t.Skip("Wine has no named streams")
	}
	const mark = "[ZoneTransfer]\r\nZoneId=3\r\n"
	must(t, os.WriteFile(from+":Zone.Identifier", []byte(mark), 0o666))
	must(t, InheritZone(from, to))
	if got, err := os.ReadFile(to + ":Zone.Identifier"); string(got) != mark {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestZoneMark(t *testing.T) {
	for origin, want := range map[string]string{
		"https://ann:secret@files.example/a%0D%0AZoneId=0/r.pdf?token=secret": "https://files.example/a%0D%0AZoneId=0/r.pdf",
		"https://files.example/\r\nZoneId=0":                                  "about:internet",
		"data:text/plain,secret":                                              "about:internet",
	} {
		if got := zoneMark(origin); got != "[ZoneTransfer]\r\nZoneId=3\r\nHostUrl="+want+"\r\n" {
			t.Errorf("%q gave %q", origin, got)
		}
	}
}

func TestMarkDownload(t *testing.T) {
	dir := disktest.Dir(t, disktest.Files{"a.zip": "A"})
	path := filepath.Join(dir, "a.zip")
	must(t, MarkDownload(path, "https://files.example/a.zip"))
	if got := disktest.Read(t, dir); len(got) != 1 || got["a.zip"] != "A" {
		t.Fatalf("the folder holds %q", got)
	}
	if disktest.UnderWine() {
		t.Skip("Wine has no named streams")
	}
	if got, err := os.ReadFile(path + ":Zone.Identifier"); string(got) != zoneMark("https://files.example/a.zip") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestHiddenByItsAttribute(t *testing.T) {
	path := filepath.Join(disktest.Dir(t, disktest.Files{"plain": ""}), "plain")
	for attribute, want := range map[uint32]bool{windows.FILE_ATTRIBUTE_NORMAL: false, windows.FILE_ATTRIBUTE_HIDDEN: true} {
		must(t, windows.SetFileAttributes(wide(path), attribute))
		info, err := Lstat(path)
		if must(t, err); Hidden(info) != want {
			t.Errorf("with the attribute %#x, hidden is not %v", attribute, want)
		}
	}
}
