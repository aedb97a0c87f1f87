package pathguard

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
)

// keptAttributes are those that a person sets. Read-only goes by the permissions.
const keptAttributes = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM |
	windows.FILE_ATTRIBUTE_ARCHIVE | windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED

// Inherit gives the new file or folder at to the read-only mark of perm, and the named streams, ACL,
// attributes and creation time of the one at from. What the volume of to cannot store is left out.
func Inherit(from, to string, perm fs.FileMode) error {
	// Both folders stay open, and so in their places, until this is done.
	sourceFolder, heirFolder, err := openParents(from, to)
	if err != nil {
		return err
	}
	defer sourceFolder.close()
	defer heirFolder.close()
	source, err := openEntry(from, windows.READ_CONTROL|windows.FILE_READ_ATTRIBUTES, shareAll)
	if err != nil {
		return err
	}
	defer source.Close()
	bothHave := abilities(sourceFolder) & abilities(heirFolder)
	if bothHave&windows.FILE_NAMED_STREAMS != 0 {
		if err := copyStreams(source, from, to); err != nil {
			return err
		}
	}
	heir, err := openEntry(to, windows.FILE_READ_ATTRIBUTES|windows.FILE_WRITE_ATTRIBUTES, shareAll) // while no ACL forbids it
	if err != nil {
		return err
	}
	defer heir.Close()
	if bothHave&windows.FILE_PERSISTENT_ACLS != 0 {
		if err := copyACL(source, to); err != nil {
			return about(to, err)
		}
	}
	return about(to, copyAttributes(source, heir, perm))
}

// abilities returns the flags of a folder's file system. One that will not say is taken to have them all.
func abilities(f *folder) (flags uint32) {
	if windows.GetVolumeInformationByHandle(handleOf(f.file), nil, 0, nil, nil, &flags, nil, 0) != nil {
		return ^uint32(0)
	}
	return flags
}

func copyAttributes(source, heir *os.File, perm fs.FileMode) error {
	var info, heirs windows.ByHandleFileInformation
	err := errors.Join(windows.GetFileInformationByHandle(handleOf(source), &info), windows.GetFileInformationByHandle(handleOf(heir), &heirs))
	if err != nil {
		return err
	}
	if info.FileAttributes&^heirs.FileAttributes&windows.FILE_ATTRIBUTE_ENCRYPTED != 0 {
		return i18n.New("it is encrypted, and would not be in its new place")
	}
	// FILE_BASIC_INFO, in which a time of zero changes nothing.
	basic := struct {
		created    windows.Filetime
		_          [3]int64
		attributes uint32
	}{created: info.CreationTime, attributes: info.FileAttributes & keptAttributes}
	if perm&0o200 == 0 {
		basic.attributes |= windows.FILE_ATTRIBUTE_READONLY
	}
	return windows.SetFileInformationByHandle(handleOf(heir), windows.FileBasicInfo,
		(*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
}

// copyACL carries over what was set on the file itself. Unless that shut out
// its folder's entries, Windows adds those of the new folder.
func copyACL(source *os.File, to string) error {
	descriptor, err := windows.GetSecurityInfo(handleOf(source), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	acl, _, err := descriptor.DACL()
	if acl == nil || errors.Is(err, windows.ERROR_OBJECT_NOT_FOUND) {
		return nil // setting none would open the file to everyone
	}
	control, _, err := descriptor.Control()
	if err != nil {
		return err
	}
	what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION | windows.UNPROTECTED_DACL_SECURITY_INFORMATION)
	if control&windows.SE_DACL_PROTECTED != 0 {
		what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	} else if !hasOwnEntry(acl) {
		return nil // and a share that does not let its users set ACLs is not asked to
	}
	return windows.SetNamedSecurityInfo(literal(to), windows.SE_FILE_OBJECT, what, nil, nil, acl, nil)
}

func hasOwnEntry(acl *windows.ACL) bool {
	for i := range uint32(acl.AceCount) {
		var entry *windows.ACCESS_ALLOWED_ACE
		if windows.GetAce(acl, i, &entry) != nil || entry.Header.AceFlags&windows.INHERITED_ACE == 0 {
			return true
		}
	}
	return false
}

func copyStreams(source *os.File, from, to string) error {
	names, err := streamsOf(source)
	if err != nil {
		return about(from, err)
	}
	for _, name := range names {
		if err := copyStream(from+name, to+name); err != nil {
			return about(to, i18n.Errorf("its stream %s: %w", name, Cause(err)))
		}
	}
	return nil
}

func copyStream(from, to string) error {
	source, err := open(from, windows.GENERIC_READ, shareAll, 0)
	if err != nil {
		return err
	}
	defer source.Close()
	heir, err := os.Create(literal(to))
	if err != nil {
		return err
	}
	_, err = io.Copy(heir, source)
	return errors.Join(err, heir.Sync(), heir.Close())
}

// streamsOf returns the names of the streams beside a file's content, each as ":name:$DATA".
func streamsOf(file *os.File) ([]string, error) {
	for size := 4 << 10; ; size *= 4 {
		buffer := make([]byte, size)
		switch err := windows.GetFileInformationByHandleEx(handleOf(file), windows.FileStreamInfo, &buffer[0], uint32(size)); {
		case err == nil:
			return parseStreams(buffer), nil
		case errors.Is(err, windows.ERROR_HANDLE_EOF) || isUnsupported(err):
			return nil, nil
		case !errors.Is(err, windows.ERROR_MORE_DATA) && !errors.Is(err, windows.ERROR_INSUFFICIENT_BUFFER):
			return nil, err
		}
	}
}

// parseStreams reads a chain of FILE_STREAM_INFO: the offset of the next, the name's length in bytes, two sizes, the name.
func parseStreams(buffer []byte) (names []string) {
	const nameOffset = 24
	for {
		next, name := binary.LittleEndian.Uint32(buffer), make([]uint16, binary.LittleEndian.Uint32(buffer[4:])/2)
		_, _ = binary.Decode(buffer[nameOffset:], binary.LittleEndian, name) // Windows wrote it whole
		if name := string(utf16.Decode(name)); name != "" && name != "::$DATA" {
			names = append(names, name)
		}
		if next == 0 {
			return names
		}
		buffer = buffer[next:]
	}
}
