package gaia

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

const pointerStart = "version https://git-lfs."

var errPointer = i18n.New("it is only a Git LFS pointer; fetch the files with git lfs pull")

func isPointer(content []byte) bool { return bytes.HasPrefix(content, []byte(pointerStart)) }

// openAttachment opens a question's file. It follows a link only within the folder, or to where Hugging Face's cache keeps the data set's content.
func (s Split) openAttachment(q Question) (*os.File, error) {
	folder, folderErr := pathguard.Real(s.Folder)
	path, err := pathguard.Real(filepath.Join(s.Folder, q.File))
	if err = errors.Join(folderErr, err); err != nil {
		return nil, err
	}
	snapshots := filepath.Join(folder, "..", "..", "..") // snapshots/REVISION/2023/SPLIT
	cached := filepath.Base(snapshots) == "snapshots" && filepath.Dir(path) == filepath.Join(snapshots, "..", "blobs")
	if !cached && !pathguard.Within(folder, path) {
		return nil, i18n.New("it is a link that leads out of the data set")
	}
	file, err := pathguard.Open(path)
	if pathguard.IsAbsent(err) {
		return nil, i18n.New("there is no such file")
	}
	return file, err
}

func (s Split) checkAttachment(q Question) error {
	if q.File == "" {
		return nil
	}
	file, err := s.openAttachment(q)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(pointerStart))))
	if isPointer(start) {
		return errPointer
	}
	return err
}

// copyAttachment puts a question's file into a workspace, where the task may do with it as it likes.
func (s Split) copyAttachment(q Question, workspace string) (path string, err error) {
	from, err := s.openAttachment(q)
	if err != nil {
		return "", err
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(workspace, q.File))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(to, from)
	return to.Name(), errors.Join(err, to.Close())
}
