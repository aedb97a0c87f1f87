package desktop

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func claim(t *testing.T, home string) *Instance {
	t.Helper()
	in, err := Claim(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { in.Close() })
	return in
}

func TestASecondStartRaisesTheFirst(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	raised := make(chan bool)
	go claim(t, home).Answer(t.Context(), func() { raised <- true })
	for range 2 {
		if _, err := Claim(t.Context(), home); !errors.Is(err, ErrAlreadyOpen) {
			t.Fatalf("got %v", err)
		}
		<-raised
	}
	claim(t, t.TempDir()) // another data folder has a window of its own
}

func TestAStartTakesOverFromAWindowThatCloses(t *testing.T) {
	home := t.TempDir()
	first := claim(t, home)
	go func() {
		defer first.Close()
		for _, err := os.Stat(first.knock); err != nil; _, err = os.Stat(first.knock) {
			runtime.Gosched()
		}
	}()
	claim(t, home)
}

func TestAWindowThatHangsIsNamed(t *testing.T) {
	home := t.TempDir()
	claim(t, home)
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Claim(impatient, home)
	wantError(t, err, "does not answer")
}
