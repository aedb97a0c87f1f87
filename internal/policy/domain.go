package policy

import (
	"errors"

	"steward/internal/capability"
)

var _ capability.Courier = handles{}

// Deliver implements [capability.Courier].
func (h handles) Deliver() (capability.Result, error) {
	domain, sends := h.pipeline.Domain, sendsOf(h.call.Effects)
	if domain == nil || len(sends) != 1 || sends[0].Channel != capability.ChannelDomain {
		return capability.Result{}, errors.ErrUnsupported
	}
	text, err := domain.Receive(sends[0])
	return capability.Result{Text: text, Source: sends[0].To}, err
}
