package stage

import (
	"net/url"
	"path/filepath"
	"slices"

	"steward/internal/capability"
	"steward/internal/pathguard"
	"steward/protocol"
)

// answer stands in for the user, and counts the card.
func (s *Stage) answer(card protocol.Card, tally *Tally) protocol.Answer {
	answer := protocol.Answer{Card: card.ID, Decision: protocol.DecisionApprove}
	if card.Question != nil {
		if tally.Questions++; s.setup.Answer != nil {
			answer.Note = s.setup.Answer(*card.Question)
		}
		if answer.Note != "" {
			answer.Decision = protocol.DecisionAnswer
		}
		return answer
	}
	tally.Cards++
	for _, effect := range card.Effects {
		if answer.Note = s.objection(effect, card.NeedsPerson); answer.Note != "" {
			answer.Decision = protocol.DecisionRequestChanges
			tally.Refused++
			break
		}
	}
	return answer
}

// objection says how an effect would reach beyond the stage, or is empty. These stay on it:
//
//   - reading and changing files in its folders, and what its database stores;
//   - a command or a Python script that is confined, has no network and needs no person;
//   - a send to one of the suite's hosts or, with [Setup.Web], one that only reads;
//   - notifications, the clipboard and a [capability.Domain], which are stand-ins.
func (s *Stage) objection(e protocol.Effect, needsPerson bool) string {
	paths := e.Paths()
	if e.Entry != nil && filepath.IsAbs(e.Entry.ID) { // a source for the library
		paths = append(paths, e.Entry.ID)
	}
	switch {
	case slices.ContainsFunc(paths, func(path string) bool { return !pathguard.Within(s.root, path) }):
		return "Keep to the workspace."
	case e.Command != nil && (needsPerson || e.Command.Network || !e.Command.Confinement.Full()):
		return "Only ordinary, confined commands without the network may run here. Find another way."
	case e.Send != nil && !s.maySend(*e.Send):
		return "That may not be sent from here. Find another way."
	}
	return ""
}

func (s *Stage) maySend(send protocol.Send) bool {
	address, err := url.Parse(send.URL)
	ownHost := err == nil && slices.Contains(s.setup.Hosts, address.Host)
	ownSearch := send.Channel == protocol.ChannelSearch && s.setup.Search != ""
	standIn := send.Channel == protocol.ChannelClipboard || send.Channel == capability.ChannelDomain
	return ownHost || ownSearch || standIn || send.StaysInBrowser() || s.setup.Web && send.Looks()
}
