package officelock

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/xuri/excelize/v2"

	"steward/internal/archive"
)

var content = append([]byte("PK\x03\x04"), make([]byte, 5004)...)

func lock(t testing.TB, password string) []byte {
	locked, err := excelize.Encrypt(content, &excelize.Options{Password: password})
	if err != nil {
		t.Fatal(err)
	}
	return locked
}

func TestUnlock(t *testing.T) {
	locked := lock(t, "pässword")
	for name, c := range map[string]struct {
		file     []byte
		password string
		want     error
	}{
		"right":               {locked, "pässword", nil},
		"wrong":               {locked, "password", ErrWrongPassword},
		"none":                {locked, "", ErrLocked},
		"protected structure": {lock(t, defaultPassword), "", nil},
		"plain":               {content, "x", ErrNotLocked},
	} {
		unlocked, err := Unlock(bytes.NewReader(c.file), int64(len(c.file)), c.password)
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		} else if err == nil {
			if got, _ := io.ReadAll(unlocked); !bytes.HasPrefix(got, content) {
				t.Errorf("%s: other content", name)
			}
		}
	}
}

// What excelize locks of less than 4 kB lacks most of its content, for any reader.
func TestABrokenStreamIsDamageAndNoUnusualCipher(t *testing.T) {
	locked, err := excelize.Encrypt(make([]byte, 2000), &excelize.Options{Password: "sesame"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Unlock(bytes.NewReader(locked), int64(len(locked)), "sesame"); !errors.Is(err, archive.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
