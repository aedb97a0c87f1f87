package pathguard

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows chooses for each program whether it sees that a synced file is a reparse point, which Go
// would call irregular. Disguised, a placeholder still has RECALL_ON_DATA_ACCESS.
func init() {
	const disguise = 1 // PHCM_DISGUISE_PLACEHOLDER
	if set := windows.NewLazySystemDLL("ntdll.dll").NewProc("RtlSetProcessPlaceholderCompatibilityMode"); set.Find() == nil {
		_, _, _ = set.Call(disguise)
	}
}

// OnlineOnly reports whether some or all of a file's content is not on this computer.
// RECALL_ON_OPEN is not asked for: outside a listing, its bit means "has extended attributes".
func OnlineOnly(info fs.FileInfo) bool {
	const marks = windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS | windows.FILE_ATTRIBUTE_OFFLINE
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && !info.IsDir() && data.FileAttributes&marks != 0
}

var (
	syncRootInfo  = windows.NewLazySystemDLL("cldapi.dll").NewProc("CfGetSyncRootInfoByPath")
	hasCloudFiles = sync.OnceValue(func() bool { return syncRootInfo.Find() == nil })
)

// SyncRoot returns what tells the cloud-synced folder that holds real from others, or "" if none does.
func SyncRoot(real string) string {
	const basicInfo = 0 // CF_SYNC_ROOT_INFO_BASIC, which is the root's file id
	if !hasCloudFiles() {
		return ""
	}
	var id int64
	result, _, _ := syncRootInfo.Call(uintptr(unsafe.Pointer(wide(real))), basicInfo, uintptr(unsafe.Pointer(&id)), unsafe.Sizeof(id), 0)
	if uint32(result) != uint32(windows.S_OK) {
		return ""
	}
	return fmt.Sprint(Key(filepath.VolumeName(real)), id)
}
