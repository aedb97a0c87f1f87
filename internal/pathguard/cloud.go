package pathguard

import "steward/internal/i18n"

// ErrOnlineOnly means that a file is a placeholder, whose content a service such as OneDrive fetches when it is read.
var ErrOnlineOnly = i18n.New("it is only in the cloud")

// isOnlineOnly is replaced in tests, since only a cloud service can make a placeholder.
var isOnlineOnly = func(real string) bool {
	if !onWindows {
		return false
	}
	info, err := Lstat(real)
	return err == nil && OnlineOnly(info)
}
