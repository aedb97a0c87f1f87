package phrase

import (
	"math"

	"github.com/dustin/go-humanize"

	"steward/protocol"
)

// Dollars returns "$1,200.50" or "$0.0042". Less than a dollar has up to three digits that count, and so is never zero.
func Dollars(amount float64) string {
	if amount > 0 && amount < 1 {
		scale := math.Pow(10, 2-math.Floor(math.Log10(amount)))
		if text := humanize.Commaf(math.Round(amount*scale) / scale); len(text) > len("0.00") {
			return "$" + text
		}
	}
	return "$" + humanize.FormatFloat("#,###.##", amount)
}

// Usage returns "1,200 tokens (800 cached), $0.0042". It is for the terminal, and so in English.
// Without a request to a server, there is no cost to give.
func Usage(u protocol.Usage) string {
	about := ""
	if u.Estimated {
		about = "about "
	}
	text := about + English.Count(u.Tokens(), "token")
	if u.CachedTokens > 0 {
		text += " (" + humanize.Comma(int64(u.CachedTokens)) + " cached)"
	}
	switch {
	case u.Requests == 0:
		return text
	case u.Unpriced > 0 && u.Cost == 0:
		return text + ", price unknown"
	case u.Unpriced > 0:
		return text + ", " + about + Dollars(u.Cost) + " and " + English.Count(u.Unpriced, "request") + " of unknown price"
	case u.Cost == 0:
		return text + ", free"
	}
	return text + ", " + about + Dollars(u.Cost)
}
