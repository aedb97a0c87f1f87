package config

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestThePasswordLeavesTheAddress(t *testing.T) {
	const plain = "postgres://me@nas:5432/library"
	for text, want := range map[string][2]string{
		plain: {plain, ""},
		` "postgresql://me:s3cret@NAS/library"` + "\n":            {plain, "s3cret"},
		"postgres://me:p%40ss%20w@nas/library":                    {plain, "p@ss w"},
		"postgres://me:12/3?4#5@6:100%@nas/library":               {plain, "12/3?4#5@6:100%"},
		"postgres://nas/library?user=me&password=a+b":             {plain, "a+b"},
		"postgres://me@corp:x@nas/library":                        {"postgres://me%40corp@nas:5432/library", "x"},
		"postgres://me@[::1]:6000/l?pass%77ord=x&sslmode=require": {"postgres://me@[::1]:6000/l?sslmode=require", "x"},
	} {
		got, err := ParseSharedLibrary(text)
		if again, _ := ParseSharedLibrary(got.URL); err != nil || [2]string{got.URL, got.Password} != want || again.URL != got.URL || again.Password != "" {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		"host=nas password=s3cret", "https://me:s3cret@nas", "postgres://me:s3cret", "postgres://me:s3cret@/library",
		"postgres://nas:5432/library?password=s3cret@x", "postgres://me@nas/library?password=s3cret@x",
		"postgres://nas/library?sslpassword=s3cret", "postgres://me:s3cret@nas/library?host=other",
	} {
		if got, err := ParseSharedLibrary(text); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
	}
}

func TestAStoredPasswordIsForOneUserAndServer(t *testing.T) {
	home := t.TempDir()
	library, _ := ParseSharedLibrary("postgres://me@nas/library")
	if err := library.SavePassword(home, " s3cret"); err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"me@NAS:5432/other": " s3cret", "me:given@nas": "given", "you@nas/library": "", "me@nas:6000/library": "", "me@other/library": "",
	} {
		other, _ := ParseSharedLibrary("postgres://" + address)
		if got, err := other.Secret(home); got != want || err != nil {
			t.Errorf("%s got %q, %v", address, got, err)
		}
	}
	if _, err := Update(home, func(s *Settings) error { s.SharedLibrary = "postgres://me:s3cret@nas"; return nil }); err == nil {
		t.Error("the settings took a password")
	}
}

func TestTheLibrarysVariableReachesNoChild(t *testing.T) {
	stored := Settings{SharedLibrary: "postgres://me@stored/library"}
	t.Setenv(libraryVariable, "off")
	if got, _ := ActiveSharedLibrary(stored); got.URL != "" {
		t.Errorf("switched off, it is %+v", got)
	}
	t.Setenv(keyVariable, "")
	t.Setenv(libraryVariable, "postgres://me:s3cret@nas/library")
	t.Cleanup(func() { withdrawnLibrary.Store(nil) })
	leaks := func(variable string) bool { return strings.Contains(variable, "s3cret") }
	if slices.ContainsFunc(Environ(), leaks) {
		t.Error("a child would get it")
	}
	WithdrawKey()
	if got, _ := ActiveSharedLibrary(stored); got.Password != "s3cret" || slices.ContainsFunc(os.Environ(), leaks) {
		t.Errorf("once withdrawn, it is %+v", got)
	}
}
