package vision

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"strings"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
)

// Test checks that a model can tell the colour of an image. Some servers drop images without a word.
func Test(ctx context.Context, m model.Model) error {
	var green bytes.Buffer
	if err := png.Encode(&green, image.NewPaletted(image.Rect(0, 0, 128, 128), color.Palette{color.RGBA{G: 160, A: 255}})); err != nil {
		return err
	}
	reply, err := m.Reply(ctx, model.Request{Messages: []model.Message{{
		Role: model.User, Text: "What colour is this image? Answer with one English word.",
		Images: []model.Image{{MediaType: "image/png", Data: green.Bytes()}},
	}}}, nil)
	if err == nil && !strings.Contains(strings.ToLower(reply.Message.Text), "green") {
		err = i18n.Errorf("The model was shown a green square and answered %q, so choose one that sees images.", phrase.Clip(reply.Message.Text, 100))
	}
	return err
}
