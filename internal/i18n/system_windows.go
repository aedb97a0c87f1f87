package i18n

import "golang.org/x/sys/windows"

func systemLanguages() []string {
	languages, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // none means English
	return languages
}

var systemCauses = []cause{
	{windows.ERROR_FILE_NOT_FOUND, "no such file or directory"},
	{windows.ERROR_PATH_NOT_FOUND, "no such file or directory"}, // Go also calls this one ENOTDIR
	{windows.ERROR_DIR_NOT_EMPTY, "directory not empty"},
	{windows.ERROR_DIRECTORY, "not a directory"},
	{windows.ERROR_DISK_FULL, "no space left on device"},
	{windows.ERROR_HANDLE_DISK_FULL, "no space left on device"},
	{windows.ERROR_WRITE_PROTECT, "read-only file system"},
	{windows.ERROR_CRC, "input/output error"},
	{windows.ERROR_NOT_READY, "input/output error"},
	{windows.ERROR_SHARING_VIOLATION, "in use by another program"},
	{windows.ERROR_LOCK_VIOLATION, "in use by another program"},
	{windows.ERROR_FILENAME_EXCED_RANGE, "file name too long"},
	{windows.WSAECONNREFUSED, "connection refused"},
	{windows.WSAECONNRESET, "connection reset by peer"},
	{windows.WSAENETUNREACH, "network is unreachable"},
}
