package document

import (
	"errors"

	"steward/internal/officelock"
)

// unlock returns the archive inside a locked Office file, and any other compound file as it is.
func unlock(src source) (source, error) {
	unlocked, err := officelock.Unlock(src.File, src.Size, src.Password)
	switch {
	case errors.Is(err, officelock.ErrNotLocked):
		return src, nil
	case errors.Is(err, officelock.ErrLocked):
		return src, ErrLocked
	case errors.Is(err, officelock.ErrWrongPassword):
		return src, ErrWrongPassword
	case err != nil:
		return src, err
	}
	src.File, src.Size = unlocked, unlocked.Size()
	src.head, err = src.bytes(0, headBytes)
	return src, err
}
