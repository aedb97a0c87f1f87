package pathguard

import (
	"errors"
	"os"
)

// Spool makes a file in Steward's own folder that is gone once it is closed, or the process ends.
func Spool(real string) (*os.File, error) {
	file, err := os.OpenFile(real, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(real); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
