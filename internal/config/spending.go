package config

import (
	"steward/internal/i18n"
	"steward/protocol"
)

const maxDollars = 1_000_000

// A Price is what the user says that a model costs.
type Price struct {
	protocol.ModelID
	protocol.Price
}

// IsDollars reports whether an amount can be a price or a cap.
func IsDollars(amount float64) bool { return 0 <= amount && amount <= maxDollars }

func checkSpending(caps protocol.Caps, prices []Price) error {
	if !IsDollars(caps.Task) || !IsDollars(caps.Day) {
		return i18n.New("a spending cap must be between zero and a million dollars")
	}
	for _, p := range prices {
		if !IsDollars(p.Input) || !IsDollars(p.Output) || p.Cached != nil && !IsDollars(*p.Cached) {
			return i18n.Errorf("the prices of %s must be between zero and a million dollars", p.Model)
		}
	}
	return nil
}
