package pathguard

import (
	"slices"

	"golang.org/x/sys/unix"
)

func onNetwork(real string) bool {
	networked := []int64{unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC}
	var stat unix.Statfs_t
	return unix.Statfs(real, &stat) == nil && slices.Contains(networked, stat.Type)
}
