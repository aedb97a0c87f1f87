package desktop

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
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
		for _, err := os.Stat(first.knock(Show)); err != nil; _, err = os.Stat(first.knock(Show)) {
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
	expect.Error(t, err, "does not answer")
}

func TestRequestsReachTheHolder(t *testing.T) {
	home := t.TempDir()
	stale := (&Instance{home: home}).knock(Quit)
	disktest.Must(t, os.WriteFile(stale, nil, 0o600))
	first, served := claim(t, home), make(chan Request, 9)
	go first.Serve(t.Context(), func(request Request) {
		if served <- request; request == Quit {
			first.Close()
		}
	})
	for _, request := range []Request{Compose, Hidden} {
		if _, err := ClaimFor(t.Context(), home, request); !errors.Is(err, ErrAlreadyOpen) {
			t.Fatalf("got %v", err)
		}
	}
	last, err := ClaimFor(t.Context(), home, Quit)
	disktest.Must(t, err)
	disktest.Must(t, last.Close())
	wantNext(t, served, Compose, Hidden, Quit)
}
