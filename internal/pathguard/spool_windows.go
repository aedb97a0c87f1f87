package pathguard

import (
	"os"

	"golang.org/x/sys/windows"
)

// Spool makes a file in Steward's own folder that is gone once it is closed, or the process ends.
func Spool(real string) (*os.File, error) {
	return os.OpenFile(literal(real), os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
