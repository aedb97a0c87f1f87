//go:build installer

// Package windows_test tries what "make windows" wrote. It really installs Steward for the current
// user, so it has a tag of its own, and is for Wine or a machine that is thrown away.
package windows_test

import (
	"debug/buildinfo"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"steward/internal/desktop"
	"steward/internal/disktest"
	"steward/protocol"
)

const (
	setup        = `..\bin\Steward-setup.exe`
	uninstallKey = `Software\Microsoft\Windows\CurrentVersion\Uninstall\Steward`
	webView2Key  = `Software\Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}`
)

var (
	must      = disktest.Must
	installed = []string{"Steward-license.txt", "Steward-notices.txt", "Steward-uninstall.exe", "Steward.exe", "cli/steward.exe"}
)

func TestInstallUseUpgradeAndUninstall(t *testing.T) {
	u := newUser(t)
	folder := filepath.Join(knownFolder(t, windows.FOLDERID_LocalAppData), "Programs", "Steward")
	window, console := filepath.Join(folder, "Steward.exe"), filepath.Join(folder, "cli", "steward.exe")
	shortcut := filepath.Join(knownFolder(t, windows.FOLDERID_Programs), "Steward.lnk")

	must(t, nsis(setup, "/S"))
	wantFiles(t, folder, installed...)
	if !exists(shortcut) || registered("InstallLocation") != folder {
		t.Errorf("the Start menu or the list of apps lacks Steward")
	}
	for _, program := range []string{window, console} {
		if got, want := u.run(t, program, "--version"), "steward version "+registered("DisplayVersion")+"\n"; got != want {
			t.Errorf("%s says %q, want %q", program, got, want)
		}
	}
	for _, program := range []string{window, console, setup} {
		wantResources(t, program, registered("DisplayVersion"))
	}

	u.run(t, window, "run", "--sample")
	wantFiles(t, u.sample(), "Downloads/Shopping list.txt", "Downloads/Train ticket.pdf", "Reports/Quarterly report.pdf")

	// An upgrade replaces both programs while they run, and their tasks carry on.
	finishWindow, finishConsole := u.startTask(t, window, "a"), u.startTask(t, console, "b")
	must(t, nsis(setup, "/S"))
	upgraded := append([]string{"Steward.exe.replaced-1", "cli/steward.exe.replaced-1"}, installed...)
	wantFiles(t, folder, upgraded...)
	finishWindow()
	// With _?= the uninstaller runs in place, so that its exit status is known.
	if nsis(filepath.Join(folder, "Steward-uninstall.exe"), "/S _?="+folder) == nil {
		t.Error("Steward was uninstalled while it ran")
	}
	wantFiles(t, folder, upgraded...)
	finishConsole()

	for range 3 {
		u.run(t, console, "undo")
	}
	wantFiles(t, u.sample(), "Downloads/Shopping list.txt", "Downloads/Train ticket.pdf", "Downloads/Quarterly report.pdf")

	disktest.Write(t, folder, disktest.Files{"notes.txt": "mine", "Steward.exe.bak": "mine", "data/steward.db": "mine"})
	data := disktest.Read(t, u.data())
	caches := filepath.Join(knownFolder(t, windows.FOLDERID_LocalAppData), "Steward")
	disktest.Write(t, caches, disktest.Files{"grants/crashed.json": `{"right":"profile","name":"Steward.crashed"}`})
	if login, _ := desktop.AtLogin(nil); login != protocol.LoginOff {
		t.Fatal("Steward starts at login here, and this test would change that")
	}
	must(t, desktop.StartAtLogin([]string{window, "--hidden"}))
	t.Cleanup(func() { must(t, desktop.StopAtLogin()) })
	uninstall(t)
	if login, _ := desktop.AtLogin(nil); login != protocol.LoginOff {
		t.Error("what was uninstalled still starts at login")
	}
	if exists(filepath.Join(caches, "grants", "crashed.json")) {
		t.Error("the grant of a Steward that crashed was not taken back")
	}
	wantFiles(t, folder, "notes.txt", "Steward.exe.bak", "data/steward.db")
	if exists(shortcut) {
		t.Error("the Start menu still has Steward")
	}
	if data["steward.db"] == "" || !maps.Equal(data, disktest.Read(t, u.data())) {
		t.Error("the data folder is not as it was")
	}
	must(t, os.RemoveAll(folder))
}

func TestAnUpgradeFindsTheChosenFolder(t *testing.T) {
	newUser(t)
	folder := filepath.Join(disktest.Dir(t, nil), "My programs", "管家")
	must(t, nsis(setup, "/S /D="+folder))
	disktest.Write(t, folder, disktest.Files{"Steward.exe": "an older version"})
	must(t, nsis(setup, "/S"))
	wantFiles(t, folder, installed...)
	if read(t, filepath.Join(folder, "Steward.exe")) != read(t, `..\bin\Steward.exe`) {
		t.Error("the program was not replaced")
	}
	uninstall(t)
	if exists(folder) {
		t.Error("the folder is left")
	}
}

func TestPortableDataStaysBesideTheProgram(t *testing.T) {
	u := newUser(t)
	stick := disktest.Dir(t, disktest.Files{
		"E/Steward.exe": read(t, `..\bin\Steward.exe`), "E/cli/steward.exe": read(t, `..\bin\cli\steward.exe`), "E/data/": "",
		"delete.json": `[{"calls": [{"name": "fs_delete", "arguments": {"path": "Downloads/Train ticket.pdf"}}]}, {"text": "Deleted."}]`,
	})
	u.run(t, filepath.Join(stick, `E\Steward.exe`), "run", "--sample")
	u.run(t, filepath.Join(stick, `E\cli\steward.exe`), "run", "--approve", "safe", "--folder", u.sample(),
		"--script", filepath.Join(stick, "delete.json"), "Delete the ticket")
	if exists(filepath.Join(u.sample(), `Downloads\Train ticket.pdf`)) {
		t.Fatal("the ticket is not in the vault")
	}
	must(t, os.Rename(filepath.Join(stick, "E"), filepath.Join(stick, "F")))
	for range 2 {
		u.run(t, filepath.Join(stick, `F\cli\steward.exe`), "undo")
	}

	wantFiles(t, u.profile, "Steward/Sample/Downloads/Quarterly report.pdf",
		"Steward/Sample/Downloads/Shopping list.txt", "Steward/Sample/Downloads/Train ticket.pdf")
	if !exists(filepath.Join(stick, `F\data\steward.db`)) || !exists(filepath.Join(stick, `F\data\cache.tmp\pdfium`)) {
		t.Error("the database and the cache are not beside the program")
	}
}

func TestNoticesCoverWhatIsShipped(t *testing.T) {
	notices := read(t, `..\bin\Steward-notices.txt`)
	names := []string{"Go\n", "PDFium\n", "react ", "katex ", "tailwindcss\n", "@fontsource-variable/inter\n"}
	for _, program := range []string{`..\bin\Steward.exe`, `..\bin\cli\steward.exe`} {
		info, err := buildinfo.ReadFile(program)
		must(t, err)
		for _, module := range info.Deps {
			names = append(names, module.Path+" "+module.Version+"\n")
		}
	}
	for _, name := range names {
		if !strings.Contains(notices, "=\n"+name) {
			t.Errorf("the notices lack %q", name)
		}
	}
	for _, name := range []string{"vitest", "pgregory.net/rapid"} {
		if strings.Contains(notices, "=\n"+name) {
			t.Errorf("the notices list %s, which only tests use", name)
		}
	}
}
