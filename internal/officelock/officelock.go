// Package officelock opens Word, Excel and PowerPoint files that are locked with a password.
//
// Such a file is a compound file that holds the usual ZIP archive, encrypted as [MS-OFFCRYPTO] describes.
// Its errors are clauses for the user or the model, and leave out the file's name.
package officelock

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"

	"steward/internal/archive"
	"steward/internal/i18n"
)

const (
	// maxBytes bounds a locked file, which is opened in memory so that its content never reaches the disk.
	maxBytes = 200e6
	// directoryBytes is all that the library may read to list a file. Its memory grows with the square of that.
	directoryBytes = 256 << 10
	// maxSpins is five times as often as Office hashes a password.
	maxSpins = 500_000
	// defaultPassword is what Excel encrypts with when only a workbook's structure is protected, and tries unasked.
	defaultPassword = "VelvetSweatshop"
)

var (
	// ErrNotLocked reports any other kind of file.
	ErrNotLocked = errors.New("it is not a locked Office file")
	// ErrLocked reports that a password is needed and none was given.
	ErrLocked = i18n.New("it is locked with a password; open it, remove the password and save a copy")
	// ErrWrongPassword reports that the password does not open the file.
	ErrWrongPassword = i18n.New("the password does not open it")

	errUnknownLock = i18n.New("it is locked with a certificate or an unusual cipher, or is damaged; open it, remove the protection and save a copy")
)

// Unlock returns the archive inside a locked file.
func Unlock(file io.ReaderAt, size int64, password string) (unlocked *bytes.Reader, err error) {
	defer func() {
		if recover() != nil {
			unlocked, err = nil, archive.ErrDamaged
		}
	}()
	if err := check(file, size); err != nil {
		return nil, err
	}
	locked := make([]byte, size)
	if n, _ := file.ReadAt(locked, 0); n < len(locked) {
		return nil, archive.ErrDamaged
	}
	content, err := excelize.Decrypt(locked, &excelize.Options{Password: cmp.Or(password, defaultPassword)})
	switch {
	case errors.As(err, new(mscfb.Error)):
		return nil, archive.ErrDamaged
	case err != nil:
		return nil, errUnknownLock
	case bytes.HasPrefix(content, []byte("PK\x03\x04")): // a wrong password gives noise, and no error
		return bytes.NewReader(content), nil
	case password == "":
		return nil, ErrLocked
	}
	return nil, ErrWrongPassword
}

// check refuses what is not locked, or would take much time or memory to unlock.
func check(file io.ReaderAt, size int64) error {
	compound, err := mscfb.New(&rationed{file, directoryBytes})
	if err != nil {
		return ErrNotLocked
	}
	streams := slices.DeleteFunc(compound.File, func(f *mscfb.File) bool { return f.Name != "EncryptionInfo" && f.Name != "EncryptedPackage" })
	at := slices.IndexFunc(streams, func(f *mscfb.File) bool { return f.Name == "EncryptionInfo" && len(f.Path) == 0 })
	if at < 0 || len(streams) != 2 {
		return ErrNotLocked
	}
	if size > maxBytes {
		return i18n.Errorf("it is locked with a password and larger than the limit of %d MB for such files; remove the password", int(maxBytes/1e6))
	}
	const versionBytes = 8
	info, err := io.ReadAll(io.LimitReader(streams[at], directoryBytes))
	if err != nil || len(info) < versionBytes {
		return archive.ErrDamaged
	}
	var agile excelize.Encryption
	_ = xml.Unmarshal(info[versionBytes:], &agile) // the older kind has no XML, and a fixed count
	for _, key := range agile.KeyEncryptors.KeyEncryptor {
		if key.EncryptedKey.SpinCount > maxSpins {
			return errUnknownLock
		}
	}
	return nil
}

// rationed fails once it has been asked for too much.
type rationed struct {
	io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	return r.ReaderAt.ReadAt(p, offset)
}
