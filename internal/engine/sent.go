package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// Sent returns a page of what was sent to whom. It comes from the tasks' own records, and so goes with their conversations.
func (e *Engine) Sent(query protocol.SentQuery) (protocol.Sent, error) {
	if query.Offset < 0 || query.Limit < 1 {
		return protocol.Sent{}, protocol.Errorf(protocol.CodeInvalid, "A page of the history holds at least one task, and skips none or more.")
	}
	to := strings.TrimSpace(query.To)
	tasks, tasksErr := e.ledger.Senders(to, query.Offset, query.Limit+1)
	ongoing, ongoingErr := e.ongoingSends()
	if err := errors.Join(tasksErr, ongoingErr); err != nil {
		return protocol.Sent{}, err
	}
	sent := protocol.Sent{Tasks: []protocol.SentTask{}, More: len(tasks) > query.Limit, Ongoing: ongoing}
	for _, t := range tasks[:min(query.Limit, len(tasks))] {
		recipients, err := recipientsOf(t)
		if err != nil {
			return protocol.Sent{}, err
		}
		other := func(r protocol.Recipient) bool {
			return !strings.Contains(strings.ToLower(r.Name), strings.ToLower(to))
		}
		sent.Tasks = append(sent.Tasks, protocol.SentTask{
			Task: t.ID, Conversation: t.Conversation, Request: t.Started.Request, At: t.At, Recipients: slices.DeleteFunc(recipients, other),
		})
	}
	return sent, nil
}

func recipientsOf(t *task.Task) ([]protocol.Recipient, error) {
	names, namesErr := t.Recipients()
	calls, callsErr := t.OwnCalls()
	shares, sharesErr := t.Shares()
	redirects, redirectsErr := t.Redirects()
	items := sentItems(calls, redirects)
	if items[""] != nil {
		names = append(names, "")
	}
	recipients := []protocol.Recipient{}
	for _, name := range names {
		recipient := protocol.Recipient{Name: name, Items: items[name]}
		var sentences []string
		for _, share := range shares {
			if share.Host == name {
				recipient.Read = readBy(calls)
				sentences = append(sentences, i18n.Sprintf("The model %s got the conversation, or parts of it, in %s.",
					share.Model, phrase.Count(share.Usage.Requests, "request")))
			}
		}
		switch {
		case name == "":
			sentences = []string{i18n.Text("Steward cannot see what a command sends, or where.")}
		case recipient.Items != nil:
			sentences = append(sentences, i18n.Sprintf("It was sent %s.", phrase.Count(len(recipient.Items), "request")))
		case sentences == nil: // a model that never answered, an encoder, or a shared library
			sentences = []string{i18n.Text("It was sent the conversation, or text to search for or to store.")}
		}
		recipient.Summary = phrase.Paragraph(sentences...)
		recipients = append(recipients, recipient)
	}
	return recipients, errors.Join(namesErr, callsErr, sharesErr, redirectsErr)
}

// sentItems returns what calls attempted to send, by recipient.
func sentItems(calls []task.Call, redirects map[string][]string) map[string][]protocol.SentItem {
	items := map[string][]protocol.SentItem{}
	for _, c := range calls {
		for _, e := range c.Effects {
			item, to := protocol.SentItem{Failed: !c.Outcome.Succeeded()}, ""
			switch {
			case !c.Attempted, e.Send != nil && (e.Send.ReadsClipboard() || e.Send.StaysInBrowser()):
				continue
			case e.Send != nil:
				item.Address, item.Payload, to = e.Send.URL, e.Send.Masked().Payload, e.Send.Recipient()
			case e.Command != nil && e.Command.Network:
				item.Payload = e.Command.Text
			default:
				continue
			}
			item.Summary = phrase.Heading(phrase.Clip(phrase.Row(e, phrase.Done, func(path string) string { return path }), 200))
			items[to] = append(items[to], item)
		}
		for _, address := range redirects[c.ID] {
			to := protocol.Send{URL: address}.Recipient()
			summary := phrase.Clip(i18n.Sprintf("Followed a redirect to %s", address), 200)
			items[to] = append(items[to], protocol.SentItem{Summary: summary, Address: address, Failed: !c.Outcome.Succeeded()})
		}
	}
	return items
}

// readBy names what calls showed the model from outside the host.
func readBy(calls []task.Call) (sources []string) {
	seen := map[string]bool{"": true}
	add := func(source string) {
		if !seen[source] {
			seen[source], sources = true, append(sources, source)
		}
	}
	for _, c := range calls {
		reads := slices.DeleteFunc(slices.Clone(c.Effects), func(e protocol.Effect) bool { return e.Kind != protocol.EffectRead })
		for _, e := range reads {
			add(cmp.Or(e.Address, e.Path))
		}
		if len(reads) == 0 {
			add(c.Source)
		}
	}
	return sources
}

func (e *Engine) ongoingSends() (sentences []string, err error) {
	collections, err := e.library.Defined()
	if host := e.encoderHost(); host != "" {
		sentences = append(sentences, i18n.Sprintf("The text of your library, memory and wiki goes to %s, which makes its vectors.", host))
	}
	if host := e.sharedHost(); host != "" {
		sentences = append(sentences, i18n.Sprintf("The text and paths of your collections go to the shared library on %s.", host))
	}
	for _, c := range collections {
		if c.Extras.Host != "" && (c.Extras.Summaries || c.Extras.Graph) {
			sentences = append(sentences, i18n.Sprintf("The text of the collection “%s” goes to %s, for its summaries or its graph.", c.Name, c.Extras.Host))
		}
	}
	return append(sentences, e.voiceSends()...), err
}
