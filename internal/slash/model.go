package slash

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// listTime is how long /model waits for a server's list of models.
const listTime = 5 * time.Second

func nameOf(server protocol.Server) string { return cmp.Or(server.Model, filepath.Base(server.File)) }

func placeOf(server protocol.Server) string {
	if address, err := url.Parse(server.BaseURL); err == nil && address.Host != "" {
		return address.Host
	}
	return i18n.Text("this PC")
}

// server returns the one in use, or says why there is no model to tune.
func (c *call) server() (protocol.Server, error) {
	setup, err := c.Engine.Setup()
	switch {
	case err != nil:
	case c.Engine.Scripted():
		err = protocol.Errorf(protocol.CodeConflict, "A script stands in for the model, so there is none to change.")
	case !setup.Ready:
		err = protocol.Errorf(protocol.CodeSetup, "No model is set up. Choose one in the window's settings, "+
			"or set OPENAI_BASE_URL, OPENAI_MODEL and, if the server needs one, OPENAI_API_KEY.")
	}
	return setup.Server, err
}

// use makes a server the one in use, and says for how long.
func (c *call) use(server protocol.Server) error {
	stored, err := c.Engine.UseModel(server)
	if c.stored(); !stored {
		c.Note = i18n.Text("This holds until you close Steward, since environment variables set the model.")
	}
	c.noteOwnModel()
	return err
}

// noteOwnModel says so if the next request goes to another model than the one in use.
func (c *call) noteOwnModel() {
	choices, _ := assistants(c)     // /assistant reports a fault
	all, _ := c.Engine.Assistants() // likewise
	for _, a := range all {
		if a.ID == current(choices).id && a.Model != nil {
			c.Note = paragraph(c.Note, i18n.Sprintf("The assistant %s keeps its own model, %s.", a.Name, a.Model.Name))
		}
	}
}

// modelChoices returns a choice for each server, whose id is its index. A name that is on several has its place added.
func modelChoices(servers []protocol.Server, inUse protocol.Server) (choices []choice) {
	taken := map[string]int{}
	for i, server := range servers {
		o := choice{word: nameOf(server), id: strconv.Itoa(i), detail: placeOf(server), current: server == inUse}
		if taken[o.word] > 0 {
			o.word += "@" + o.detail
		}
		choices = append(choices, o.numbered(taken))
	}
	return choices
}

func savedModels(c *call) ([]choice, error) {
	inUse, err := c.server()
	if err != nil {
		return nil, err
	}
	saved, err := c.Engine.Models()
	return modelChoices(saved, inUse), err
}

// sibling returns another model on a server. It shares the address, and none of a model's tuning.
func sibling(server protocol.Server, name string) protocol.Server {
	return protocol.Server{BaseURL: server.BaseURL, API: server.API, ScreeningModel: server.ScreeningModel, Model: name}
}

// withServed adds to the saved models the others that the server in use lists.
func (c *call) withServed(saved []protocol.Server, inUse protocol.Server) ([]protocol.Server, error) {
	ctx, cancel := context.WithTimeout(c.ctx, listTime)
	defer cancel()
	names, err := c.Engine.ServedModels(ctx)
	all := slices.Clone(saved)
	for _, name := range names {
		if !slices.ContainsFunc(saved, func(s protocol.Server) bool { return s.BaseURL == inUse.BaseURL && s.Model == name }) {
			all = append(all, sibling(inUse, name))
		}
	}
	return all, err
}

func model(c *call) error {
	if c.Engine.Scripted() && c.text == "" {
		c.say("A script stands in for the model, so there is none to change.")
		return nil
	}
	setup, err := c.Engine.Setup()
	if err != nil {
		return err
	}
	servers, err := c.Engine.Models()
	if err != nil {
		return err
	}
	// Without a model in use, an address or an earlier model still gives some to choose from.
	if _, err := c.server(); err != nil && (c.Engine.Scripted() || len(servers) == 0 && setup.Server.BaseURL == "") {
		return err
	}
	inUse := setup.Server
	var unlisted error
	if _, saved := named(modelChoices(servers, inUse), c.text); !saved || c.text == "" {
		servers, unlisted = c.withServed(servers, inUse)
	}
	choices := modelChoices(servers, inUse)
	if c.text == "" || fold(c.text) == "list" {
		c.listModels(choices, unlisted)
		return nil
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	chosen, err := c.pick(choices, c.text)
	if err != nil && unlisted != nil {
		return protocol.Errorf(protocol.CodeFailed, "%v The server did not list its models: %v", err, unlisted)
	} else if err != nil {
		return err
	}
	at, _ := strconv.Atoi(chosen.id) // it is an index
	c.say("The model is now %s, at %s.", nameOf(servers[at]), placeOf(servers[at]))
	return c.use(servers[at])
}

func (c *call) listModels(choices []choice, unlisted error) {
	if c.say("No model is chosen."); slices.ContainsFunc(choices, isCurrent) {
		c.say("The model is %s, at %s.", current(choices).word, current(choices).detail)
	}
	c.offer(choices)
	c.more(len(choices))
	if c.Note = i18n.Text("/model NAME switches. A part of the name will do."); unlisted != nil {
		c.Note = phrase.Sentence(i18n.Sprintf("The server did not list its models: %v", unlisted))
	}
	c.noteOwnModel()
}

func adapterChoices(c *call) ([]choice, error) {
	server, err := c.server()
	if err != nil {
		return nil, err
	}
	return onOff(server.Adapters, i18n.Text("Malformed calls are mended, which small models need."), i18n.Text("Calls are taken as the model makes them.")), nil
}

func adapters(c *call) error {
	server, err := c.server()
	if err != nil {
		return err
	}
	on, err := c.readSwitch(adapterChoices)
	if c.say("The adapters are off for %s.", nameOf(server)); on {
		c.say("The adapters are on for %s.", nameOf(server))
	}
	if err != nil || c.text == "" {
		return err
	}
	server.Adapters = on
	return c.use(server)
}
