package act

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"path"
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

// upload gives files to an input, or to the one that a click on the element asks them for.
func (a *actor) upload(ctx context.Context, e *webpage.Element, files []File) (string, error) {
	contents := make([][]byte, len(files))
	for i, file := range files {
		var err error
		if contents[i], err = a.content(file); err != nil {
			return "", err
		}
	}
	f, err := inspect(ctx, e)
	if err == nil && f.Kind != file {
		f, err = a.inputBehind(ctx, e)
	}
	switch {
	case err != nil:
		return "", err
	case f.Disabled():
		return "", spot{Obstacle: "disabled"}.refusal(e)
	case len(files) > 1 && !f.Multiple:
		return "", i18n.Errorf("%s takes only one file", e.String())
	}
	const pieceBytes = 3 << 20
	var heads []map[string]string
	first := true
	for i, content := range contents {
		kind, _, _ := mime.ParseMediaType(mime.TypeByExtension(path.Ext(files[i].Name))) // "" will do
		heads = append(heads, map[string]string{"name": files[i].Name, "type": kind})
		for piece := range slices.Chunk(content, pieceBytes) {
			if err := f.Call(ctx, attachScript, nil, map[string]any{"file": i, "first": first, "base64": piece}); err != nil {
				return "", err
			}
			first = false
		}
	}
	return fmt.Sprintf("%s was given %s.", e, phrase.OneLine(Move{Files: files}.Payload())), afterInput(f.Call(ctx, attachScript, nil, nil, heads))
}

// content returns the bytes that were approved, and no others.
func (a *actor) content(file File) ([]byte, error) {
	reader, err := a.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	content, err := io.ReadAll(io.LimitReader(reader, file.Size+1))
	if err == nil && sha256.Sum256(content) != file.Digest {
		err = i18n.Errorf("%s has changed since the card was written, so it was not uploaded", file.Path)
	}
	return content, err
}

// inputBehind clicks a button, and returns the input for which the page then opens the file chooser.
func (a *actor) inputBehind(ctx context.Context, button *webpage.Element) (*field, error) {
	if err := a.click(ctx, button); err != nil {
		return nil, err
	}
	node, _ := a.guard.Chooser(ctx, a.patience)
	if node == 0 {
		const advice i18n.ForModel = "; name that, as with the selector input[type=file]"
		return nil, cmp.Or(ctx.Err(), i18n.Errorf("a click on %s opened no file input%s", button.String(), advice))
	}
	return inspect(ctx, button.Frame.Loose(node))
}
