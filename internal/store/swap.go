package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// A swap sets data aside, and may put other data in its place. It is written down first,
// so that after a crash the next process can finish it before it opens the database.
type swap struct {
	// Aside and the moves are relative to the data folder, which may have moved by then.
	Aside string `json:"aside"`
	Moves []move `json:"moves"`
	// Story is what the user is told afterwards. The path of Aside ends it.
	Story   string `json:"story"`
	Warning bool   `json:"warning"`
}

type move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// rename is replaced by the tests that make it fail.
var rename = os.Rename

// newSwap plans to set aside the chosen names, in a new folder that is named for now and the reason.
func (d *door) newSwap(reason string, chosen func(name string) bool) (swap, error) {
	stem := filepath.Join(asideName, time.Now().Format("2006-01-02-150405-")+reason)
	s := swap{Aside: stem}
	taken, err := SetAside(d.home)
	if err != nil {
		return s, err
	}
	for n := 2; slices.Contains(taken, d.path(s.Aside)); n++ {
		s.Aside = fmt.Sprint(stem, "-", n)
	}
	leaving, err := names(d.home, chosen)
	for _, name := range leaving {
		s.Moves = append(s.Moves, move{name, filepath.Join(s.Aside, name)})
	}
	return s, err
}

func (d *door) setDamagedAside() error {
	s, err := d.newSwap("damaged", func(name string) bool { return name == Vault || IsDatabaseFile(name) })
	if err != nil {
		return err
	}
	s.Warning = true
	s.Story = i18n.Text("Steward's database was damaged or missing, so Steward has started a new one, " +
		"without your conversations and reminders. Restoring a backup brings them back. " +
		"Your files and settings are as they were. The old database, and the files that were in the vault, are in")
	return d.begin(s)
}

func (d *door) begin(s swap) error {
	if err := config.WriteJSON(d.path(swapName), s); err != nil {
		return err
	}
	return d.finish(s)
}

func (d *door) resumeSwap() error {
	data, err := os.ReadFile(d.path(swapName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var s swap
	if err := json.Unmarshal(data, &s); err != nil {
		return i18n.Errorf("%s is damaged: %w", d.path(swapName), err)
	}
	return d.finish(s)
}

// finish makes the moves that are left or, if one fails, takes all of them back.
func (d *door) finish(s swap) error {
	err := os.MkdirAll(d.path(s.Aside), 0o700)
	if err == nil {
		err = errors.Join(SyncFolder(d.path(asideName)), SyncFolder(d.home))
	}
	for _, m := range s.Moves {
		if err == nil {
			err = d.move(m.From, m.To)
		}
	}
	if err != nil {
		return errors.Join(err, d.takeBack(s))
	}
	aside := d.path(s.Aside)
	notice := protocol.Notice{Text: i18n.Sprintf("%s %s.", s.Story, aside), Folder: aside, Warning: s.Warning}
	d.noticed = append(d.noticed, notice)
	_ = Post(d.home, notice) // a full disk must not leave the swap unfinished
	return d.forgetSwap()
}

func (d *door) takeBack(s swap) error {
	for _, m := range slices.Backward(s.Moves) {
		if err := d.move(m.To, m.From); err != nil {
			return i18n.Errorf("Steward will try again when it next starts: %w", err)
		}
	}
	_ = os.Remove(d.path(s.Aside)) // if it is empty
	return d.forgetSwap()
}

func (d *door) forgetSwap() error {
	return errors.Join(os.Remove(d.path(swapName)), SyncFolder(d.home))
}

// move does nothing if the move was made before, which the disk alone tells.
func (d *door) move(from, to string) error {
	if from, to = d.path(from), d.path(to); !exists(from) || exists(to) {
		return nil
	}
	if err := rename(from, to); err != nil {
		return i18n.Errorf("cannot move %s, which another program may have open: %w", from, errors.Unwrap(err))
	}
	return errors.Join(SyncFolder(filepath.Dir(to)), SyncFolder(filepath.Dir(from)))
}

// SyncFolder makes the changes to a folder's entries survive a power cut.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil // NTFS journals its folders
	}
	real, err := pathguard.Real(path)
	if err != nil {
		return err
	}
	return pathguard.SyncFolder(real)
}
