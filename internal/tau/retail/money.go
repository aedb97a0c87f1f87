package retail

import (
	"errors"
	"fmt"
	"strconv"
)

// A wallet is a user's ways to pay, by their ids.
type wallet map[string]method

func (w wallet) method(id string) (method, error) {
	m, ok := w[id]
	if !ok {
		return m, fmt.Errorf("the user has no payment method %q", id)
	}
	return m, nil
}

// covers says why an amount cannot be paid that way.
func (w wallet) covers(id string, amount float64) error {
	m, err := w.method(id)
	if m.isGiftCard() && *m.Balance < amount {
		return errors.New("the gift card's balance is too low")
	}
	return err
}

// charge takes an amount, which is negative for a refund.
func (w wallet) charge(id string, amount float64) error {
	err := w.covers(id, amount)
	if err == nil {
		w.credit(id, -amount)
	}
	return err
}

// credit adds to a gift card. The shop keeps no account of the other methods.
func (w wallet) credit(id string, amount float64) {
	if m := w[id]; m.isGiftCard() {
		m.Balance = new(cents(*m.Balance + amount))
		w[id] = m
	}
}

// cents rounds the exact value, as the benchmark's Python does. Multiplying by 100 first would round twice.
func cents(amount float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(amount, 'f', 2, 64), 64) // it was just a number
	return rounded
}
