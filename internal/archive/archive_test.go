package archive

import (
	"encoding/binary"
	"strings"
	"testing"
)

// A hugeDirectory is an archive of nothing but a directory, each entry with a long name.
type hugeDirectory struct {
	entries, read int64
}

const longEntryBytes = 46 + 60_000

func (d *hugeDirectory) ReadAt(p []byte, offset int64) (int, error) {
	d.read += int64(len(p))
	clear(p)
	put := func(at int64, data []byte) {
		for i, b := range data {
			if place := at + int64(i) - offset; place >= 0 && place < int64(len(p)) {
				p[place] = b
			}
		}
	}
	size := d.entries * longEntryBytes
	for at := offset - offset%longEntryBytes; at < min(offset+int64(len(p)), size); at += longEntryBytes {
		put(at, []byte("PK\x01\x02"))
		put(at+28, binary.LittleEndian.AppendUint16(nil, longEntryBytes-46))
	}
	put(size, []byte("PK\x05\x06"))
	put(size+10, binary.LittleEndian.AppendUint16(nil, uint16(d.entries)))
	put(size+12, binary.LittleEndian.AppendUint32(nil, uint32(size)))
	return len(p), nil
}

func TestAHugeDirectoryIsNotReadToItsEnd(t *testing.T) {
	file := &hugeDirectory{entries: 10_000}
	_, err := Open(file, file.entries*longEntryBytes+22)
	if err == nil || !strings.Contains(err.Error(), "limit") || file.read > maxDirectoryBytes {
		t.Errorf("got %v after %d bytes", err, file.read)
	}
}
