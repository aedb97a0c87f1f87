package changeset

import (
	"path/filepath"

	"steward/internal/i18n"
)

// An onlineOnlyError names a placeholder that would leave the folder in which its service can fill it.
type onlineOnlyError struct{ path string }

func (e *onlineOnlyError) Error() string { return e.In(i18n.Language{}) }

func (e *onlineOnlyError) In(l i18n.Language) string {
	return l.Sprintf(`%s is only in the cloud, so it would arrive empty; `+
		`the user can first choose "Always keep on this device" for it`, e.path)
}

// checkMayGo refuses to take placeholders out of their synced folder. Within it they move freely.
func (n *node) checkMayGo(to string) error {
	switch {
	case n.info == nil: // a planned folder may hold what was moved there
		for _, child := range n.children {
			if err := child.checkMayGo(to); err != nil {
				return err
			}
		}
		return nil
	case !n.mode.IsDir() && !n.disk.OnlineOnly(n.info):
		return nil
	}
	root := n.disk.SyncRoot(filepath.Dir(n.origin))
	if root == "" && n.mode.IsDir() || root != "" && root == n.disk.syncRootAbove(to) {
		return nil
	}
	return n.walk(".", func(_ string, below *node) error {
		if below.info != nil && n.disk.OnlineOnly(below.info) {
			return &onlineOnlyError{below.origin}
		}
		return nil
	})
}

// checkStillMayGo looks once more, since a service may empty a file at any time and leaves its stamp as it was.
func (d *disk) checkStillMayGo(from, to string) error {
	if d.SyncRoot(filepath.Dir(from)) == "" {
		return nil
	}
	n, err := d.find(from)
	if err != nil {
		return err
	}
	return n.checkMayGo(to)
}

// syncRootAbove allows for folders that are yet to be made.
func (d *disk) syncRootAbove(path string) string {
	existing, _ := d.volumeOf(filepath.Dir(path))
	if existing.folder == "" {
		return ""
	}
	return d.SyncRoot(existing.folder)
}
