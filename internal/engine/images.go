package engine

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"steward/internal/agent"
	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/picture"
	"steward/internal/spend"
	"steward/internal/store"
	"steward/internal/task"
	"steward/internal/vision"
	"steward/protocol"
)

const maxImageName = 100

// An attachment is an image that waits for its request. Until then it is only in memory.
type attachment struct {
	protocol.Image
	picture.Picture
	// path is the real one of its file, if that is known.
	path string
}

// attachments are safe for concurrent use.
type attachments struct {
	// decoding keeps a handful of photos from filling the memory together.
	decoding sync.Mutex
	byID     sync.Map
}

func (a *attachments) find(id string) (attachment, bool) {
	value, _ := a.byID.Load(id)
	found, ok := value.(attachment)
	return found, ok
}

// Attach gets an image ready for a request.
func (e *Engine) Attach(name string, content io.Reader) (protocol.Image, error) {
	return e.attach(name, "", content)
}

func (e *Engine) attach(name, path string, content io.Reader) (protocol.Image, error) {
	image := protocol.Image{ID: store.NewID(), Name: cmp.Or(phrase.Clip(name, maxImageName), "image")}
	e.attachments.decoding.Lock()
	defer e.attachments.decoding.Unlock()
	var read picture.Picture
	err := agent.Survive(func() (err error) {
		read, err = picture.Read(content)
		return err
	})
	if err != nil {
		return protocol.Image{}, unattached(image.Name, err)
	}
	e.attachments.byID.Store(image.ID, attachment{image, read, path})
	return image, nil
}

// AttachFile is [Engine.Attach] for a file. Only a person's own choice may lead here, since it needs no grant.
func (e *Engine) AttachFile(path string) (protocol.Image, error) {
	name := filepath.Base(path)
	if info, err := os.Stat(path); os.IsNotExist(err) {
		return protocol.Image{}, unattached(path, i18n.New("there is no such file"))
	} else if err == nil && !info.Mode().IsRegular() {
		return protocol.Image{}, unattached(name, i18n.New("it is not a file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return protocol.Image{}, unattached(name, err)
	}
	defer file.Close()
	real, err := pathguard.Real(path)
	if err != nil {
		return protocol.Image{}, unattached(name, err)
	}
	return e.attach(name, real, file)
}

func unattached(name string, cause error) error {
	return protocol.Errorf(protocol.CodeInvalid, "Cannot attach %s: %v.", name, cause)
}

// Detach forgets an image that no request will have.
func (e *Engine) Detach(id string) { e.attachments.byID.Delete(id) }

// Preview returns a small JPEG of an image that is attached, or was sent.
func (e *Engine) Preview(id string) ([]byte, error) {
	if waiting, ok := e.attachments.find(id); ok {
		return waiting.Preview, nil
	}
	return e.ledger.Preview(id)
}

// SaveDescriber stores the vision model and, if one is given, its key. With nil, there is none.
func (e *Engine) SaveDescriber(connection *protocol.Connection) (protocol.Setup, error) {
	if connection == nil {
		return e.update(func(s *config.Settings) { s.Vision.Server = nil })
	}
	if err := e.admit(*connection); err != nil {
		return protocol.Setup{}, err
	}
	return e.update(func(s *config.Settings) { s.Vision.Server = &connection.Server })
}

// SetBlind stores whether a model sees no images, whatever its server says.
func (e *Engine) SetBlind(name string, blind bool) (protocol.Setup, error) {
	return e.update(func(s *config.Settings) {
		s.Vision.Blind = slices.DeleteFunc(s.Vision.Blind, func(other string) bool { return other == name })
		if blind {
			s.Vision.Blind = append(s.Vision.Blind, name)
		}
	})
}

// startWithImages starts an order with the attached images that have these ids.
func (e *Engine) startWithImages(o order, ids []string) (protocol.Started, error) {
	if len(ids) > protocol.MaxImages {
		return protocol.Started{}, protocol.Errorf(protocol.CodeInvalid, "A request can have %d images at most.", protocol.MaxImages)
	}
	var names []string
	for i, id := range ids {
		found, ok := e.attachments.find(id)
		if !ok || slices.Contains(ids[:i], id) {
			return protocol.Started{}, protocol.Errorf(protocol.CodeNotFound, "An image is no longer attached. Attach it again.")
		}
		o.images, o.started.Images = append(o.images, found), append(o.started.Images, found.Image)
		names = append(names, vision.Quote(found.Name))
	}
	if names != nil {
		o.prompt += "\n\n" + agent.Note("the attached images are named "+strings.Join(names, ", ")).Text
	}
	return e.startWithSettings(o)
}

// request returns the message that a task begins with, and moves its images into the record.
func (e *Engine) request(t *task.Task, o order) (model.Message, error) {
	message := model.Message{Role: model.User, Text: o.prompt, Images: o.inherited}
	if t.Started.Resumes != "" && len(t.Started.Images) > 0 { // compaction may drop the message that brought them
		history, err := t.History()
		for _, earlier := range history {
			if len(earlier.Images) > 0 && earlier.Images[0].ID == t.Started.Images[0].ID {
				message.Images = earlier.Images
			}
		}
		return message, err
	}
	for _, a := range o.images {
		if err := t.KeepImage(a.Image, a.Preview); err != nil {
			return message, i18n.Errorf("cannot store %s: %w", a.Name, err)
		}
		e.Detach(a.ID)
		message.Images = append(message.Images, model.Image{ID: a.ID, MediaType: a.MediaType, Data: a.Data})
	}
	return message, nil
}

// giveEyes makes each model of an order take images. A fallback may be blind where the first model sees.
func (e *Engine) giveEyes(t *task.Task, o order) {
	servers := o.brain.servers
	if servers == nil {
		return
	}
	describer := func() (model.Model, error) {
		active, err := e.activeServer(o.settings)
		server := active.Describer(o.settings)
		if err != nil || !isReady(server) {
			return nil, err
		}
		l, err := servers.connect(server)
		return spend.Aside(l), err
	}
	servers.equip = func(l *link) {
		l.Model = &vision.Eyes{Task: t, Model: l.Model, Name: l.name, Describer: describer, Blind: func(ctx context.Context) bool {
			sees := l.info(ctx).Vision
			return slices.Contains(o.settings.Vision.Blind, l.name) || sees != nil && !*sees
		}}
	}
	servers.equip(servers.link())
}

// look returns what shows a screenshot to the eyes of the model that is then in use, or nil for a script.
func (b brain) look() func(context.Context, []byte, string) (capability.Sight, error) {
	if b.servers == nil {
		return nil
	}
	return func(ctx context.Context, screenshot []byte, question string) (capability.Sight, error) {
		return b.servers.link().Model.(*vision.Eyes).Look(ctx, screenshot, question) // giveEyes has made it one
	}
}
