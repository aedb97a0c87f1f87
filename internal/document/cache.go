package document

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	maxCacheBytes   = 64 << 20
	maxCacheEntries = 2000
	maxEntryBytes   = 4 << 20
)

// A key is a digest of all that decides a result, the file's content included, so an entry is never stale.
type key [sha256.Size]byte

func (k key) with(parts ...any) key {
	return sha256.Sum256(fmt.Appendf(k[:], "%#v", parts))
}

// A cache keeps results in a folder, where the next process finds them too. Each is encrypted with
// its key, which is stored nowhere: without the file, its text cannot be had from here.
//
// It does its best, and reports nothing. The zero cache keeps nothing.
type cache struct {
	dir string
}

// thisBuild sets entries apart from those of another build, which may read differently.
var thisBuild = sync.OnceValue(func() string {
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil {
		return thisProcess()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

var thisProcess = sync.OnceValue(rand.Text)

// keyOf returns the key of some content. With a password it holds for this process alone,
// since a lasting entry would be a quick way to try passwords.
func keyOf(content []byte, password string) key {
	k := key(sha256.Sum256(content)).with(thisBuild())
	if password != "" {
		k = k.with(password, thisProcess())
	}
	return k
}

func (c cache) entry(k key) (path string, lock cipher.AEAD) {
	name := k.with("name")
	block, _ := aes.NewCipher(k[:])               // fails only for another length
	lock, _ = cipher.NewGCMWithRandomNonce(block) // fails only for another cipher
	return filepath.Join(c.dir, hex.EncodeToString(name[:16])), lock
}

// load reports whether it found a whole entry. One that is half written fails its authentication.
func (c cache) load(k key, value any) bool {
	if c.dir == "" {
		return false
	}
	path, lock := c.entry(k)
	sealed, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	plain, err := lock.Open(nil, nil, sealed, nil)
	return err == nil && json.Unmarshal(plain, value) == nil
}

func (c cache) store(k key, value any) {
	if c.dir == "" {
		return
	}
	plain, err := json.Marshal(value)
	if err != nil || len(plain) > maxEntryBytes || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	path, lock := c.entry(k)
	_ = os.WriteFile(path, lock.Seal(nil, nil, plain, nil), 0o600)
	c.trim(maxCacheEntries, maxCacheBytes)
}

// trim keeps the entries that were used last.
func (c cache) trim(count int, size int64) {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		if size -= file.Size(); size < 0 || i >= count {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
