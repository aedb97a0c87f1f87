package policy

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// bindAwaited makes the row of a file whose content comes after the approval. The send before it is its twin.
func (p *Pipeline) bindAwaited(ctx context.Context, r *reply, c *call, effect capability.Effect) (err error) {
	var send *row
	if len(c.rows) > 0 && isSend(c.rows[len(c.rows)-1].Effect) {
		send = c.rows[len(c.rows)-1]
		effect.Name = cmp.Or(effect.Name, nameIn(*send.Send))
	}
	if effect.Path, err = p.destination(r.plan, effect); err != nil {
		return err
	}
	if err := p.bindChange(ctx, r, c, effect); err != nil {
		return err
	}
	file := c.awaited()
	if send != nil {
		file.twin, send.twin = cmp.Or(send.twin, send), file
	}
	if hasExtension(file.Path, programs) {
		file.Warnings = append(file.Warnings, i18n.Text("It is a program or a script, or may hold one. Open it only if you trust where it comes from."))
	}
	return nil
}

// destination returns the path that an effect names or, if that is a folder, a free one in it.
func (p *Pipeline) destination(plan *changeset.Plan, effect capability.Effect) (string, error) {
	place, err := p.Guard.Resolve(effect.Path)
	if err != nil || effect.Name == "" {
		return effect.Path, err
	}
	entry, _, err := plan.Stat(place.Path)
	if _, name := filepath.Split(effect.Path); err != nil || name != "" && !entry.Mode.IsDir() {
		return effect.Path, err
	}
	free, err := plan.Numbered(filepath.Join(place.Path, pathguard.Portable(effect.Name)))
	return filepath.Join(effect.Path, filepath.Base(free)), err
}

// awaited returns the ticked row of the file whose content the call's Run receives, or nil.
func (c *call) awaited() *row {
	if i := slices.IndexFunc(c.rows, func(r *row) bool { return r.Limit > 0 && !r.skipped }); i >= 0 {
		return c.rows[i]
	}
	return nil
}

// Receive implements [capability.Receiver].
func (h handles) Receive(ctx context.Context, origin string, content io.Reader) error {
	file := h.call.awaited()
	if file == nil || h.call.arrival != nil {
		return errors.New("no approved file awaits this content")
	}
	arrival, err := h.pipeline.Journal.Receive(ctx, content, file.Limit)
	if err != nil {
		return h.unsaved(err)
	}
	arrival.Origin, h.call.arrival = h.pipeline.redact(origin), arrival
	return nil
}

// runAndDeliver runs a call that awaits a file, and makes the file if that succeeds. The changes are all that its card approved.
func (p *Pipeline) runAndDeliver(ctx context.Context, r *reply, c *call, approved []changeset.Change) {
	p.leaveFloor(r, nil) // a slow server must not hold up the other subtasks, and the file replaces none of theirs
	err := p.run(ctx, r, c)
	p.takeFloor(r)
	if c.arrival != nil {
		defer c.arrival.Close()
	}
	if err != nil {
		return // its result tells the model
	}
	file := c.awaited()
	doubt, err := inspect(file.Path, c.arrival)
	if err == nil {
		err = p.Journal.Deliver(ctx, p.task.ID, c.Approval, approved, file.Change, c.arrival)
	}
	if err != nil {
		c.result.Read = nil
		c.endFailed("%s was not saved: %v", p.Guard.Show(file.Path), err)
		return
	}
	file.Size, file.Digest = c.arrival.Size, c.arrival.Digest
	c.Effects = effectsOf(c.ticked())
	done := "Done: " + phrase.English.Row(file.Effect, phrase.Done, p.Guard.Show) + " (" + phrase.Bytes(file.Size) + ")"
	c.result.Text = strings.TrimSpace(c.result.Text+"\n"+done+"\n"+doubt) + p.Shelves.Follow(ctx, c.Effects)
	p.writings.wrote(p.subtask, c.Effects)
}

// Extensions, each between spaces.
const (
	programs = " appimage appinstaller application appref-ms appx appxbundle apk bash bat chm cmd com command cpl deb desktop dll dmg docm " +
		"exe fish flatpakref hta img inf iso jar jnlp js jse lnk mjs msc msi msix msixbundle msp php pif pkg pl pptm ps1 psm1 py pyw pyz " +
		"rb reg rpm run scf scr sh snap url vb vbe vbs vhd vhdx ws wsf wsh xlam xll xlsm zsh "
	// markup is what may well begin as a web page does. Many a site's "Excel" or "Word" export is one.
	markup = " asp aspx doc htm html jsp markdown md mht mhtml php shtml svelte svg txt vue xhtml xls xml "
)

func hasExtension(path, among string) bool {
	return strings.Contains(among, " "+strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))+" ")
}

// inspect compares a download with its name. It refuses a web page under another format's, and otherwise returns what the model should know.
func inspect(path string, arrival *changeset.Arrival) (doubt string, err error) {
	if arrival == nil {
		return "", i18n.New("no content came")
	}
	const sniffed = 512
	head, err := io.ReadAll(io.LimitReader(arrival.Content(), sniffed))
	start := strings.TrimPrefix(string(head), "\ufeff")
	isPage := strings.HasPrefix(http.DetectContentType([]byte(start)), "text/html")
	switch {
	case err != nil || arrival.Origin == "" || hasExtension(path, " htm html "):
		return "", err
	case isPage && filepath.Ext(path) != "" && !hasExtension(path, markup):
		return "", i18n.Errorf("a web page came in place of the file, as it does when a site wants a login or has moved the file%s",
			i18n.ForModel("; read that page, or save it under a name that ends in .html"))
	case isPage:
		return "It holds a web page, which may not be the file that was wanted.", nil
	case len(head) == 0:
		return "It is empty.", nil
	case (strings.HasPrefix(start, "MZ") || strings.HasPrefix(start, "\x7fELF")) && !hasExtension(path, programs):
		return "It holds a program, though its name does not say so. Tell the user.", nil
	}
	return "", nil
}

// recoverArrival reports whether an interrupted call awaited a file, and whether the journal has made it. If so, it fills in what came.
func recoverArrival(c *task.Call, sets []changeset.Set) (awaits, delivered bool) {
	at := slices.IndexFunc(c.Effects, func(e protocol.Effect) bool { return e.Limit > 0 })
	if at < 0 {
		return false, false
	}
	file := &c.Effects[at]
	for _, set := range sets {
		for _, step := range set.Steps {
			if set.Approval == c.Approval && step.Limit > 0 && step.Path == file.Path {
				file.Size, file.Digest = step.Size, step.Digest
				return true, true
			}
		}
	}
	return true, false
}
