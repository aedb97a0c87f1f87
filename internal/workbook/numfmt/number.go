package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// significant is how many digits of a number a spreadsheet keeps.
const significant = 15

// General shows x as a cell without a format does, except that up to 15 digits are never cut to an exponent.
func General(x float64) string {
	size := math.Abs(x)
	if size >= 1e15 || size < 1e-4 && Round(x, 9) != x || math.IsNaN(x) {
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'E', 5, 64), "E")
		return strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".") + "E" + power
	}
	if x != math.Trunc(x) {
		x = Round(x, max(2, 9-int(math.Log10(max(size, 1)))))
	}
	return Plain(x)
}

// Plain shows every digit of x that a spreadsheet keeps.
func Plain(x float64) string {
	if x == 0 {
		return "0" // and not -0
	}
	if size := math.Abs(x); size >= 1e21 || size < 1e-9 {
		return strconv.FormatFloat(x, 'G', significant, 64)
	}
	return strconv.FormatFloat(Trim(x), 'f', -1, 64)
}

// Trim cuts x to the digits that a spreadsheet keeps, so that 0.1+0.2 is 0.3.
func Trim(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return x
	}
	trimmed, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', significant-1, 64), 64)
	return trimmed
}

// Round rounds as on paper: 2.675 is 2.68, although the nearest float64 is a little less.
func Round(x float64, places int) float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return x
	}
	places = max(-400, min(places, 400))
	rounded, _ := strconv.ParseFloat("0"+scaled(x, places)+"e"+strconv.Itoa(-places), 64)
	return math.Copysign(rounded, x)
}

// scaled returns the digits of |x|·10^places, rounded half up, without leading zeros.
func scaled(x float64, places int) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', significant-1, 64), "e")
	digits := mantissa[:1] + mantissa[2:]
	keep, _ := strconv.Atoi(power)
	switch keep += 1 + places; {
	case keep < 0:
		return ""
	case keep >= len(digits):
		return strings.TrimLeft(digits+strings.Repeat("0", keep-len(digits)), "0")
	}
	n, _ := strconv.ParseInt("0"+digits[:keep], 10, 64)
	if digits[keep] >= '5' {
		n++
	}
	return strings.TrimLeft(strconv.FormatInt(n, 10), "0")
}

// number shows x by a section that has no date or time in it.
func (s *section) number(x float64) string {
	var shown string
	switch size := math.Abs(x); {
	case s.has(general) || !s.has(digit):
		for _, t := range s.tokens {
			if t.kind == general {
				t.text = General(size)
			}
			shown += t.text
		}
	case s.has(exponent):
		shown = scientific(s.tokens, size)
	case fractionBar(s.tokens) > 0 && size < 1e15:
		shown = fraction(s.tokens, size)
	default:
		shown = decimal(s.tokens, size)
	}
	shown = strings.Join(strings.Fields(shown), " ")
	if x < 0 && strings.ContainsAny(shown, "123456789") {
		return "-" + shown
	}
	return shown
}

func decimal(tokens []token, x float64) string {
	whole, part, hasPoint := cut(tokens, point)
	places, shift, grouped := count(part, digit), 2*count(tokens, percent), false
	for i, t := range tokens {
		switch {
		case t.kind != comma || count(tokens[:i], digit) == 0:
		case i < len(whole) && count(whole[i:], digit) > 0:
			grouped = true
		default:
			shift -= 3
		}
	}
	digits := scaled(x, places+shift)
	digits = strings.Repeat("0", max(0, places-len(digits))) + digits
	shown := integer(whole, digits[:len(digits)-places], grouped)
	if !hasPoint {
		return shown
	}
	digits = strings.TrimRight(digits[len(digits)-places:], "0")
	shown += "."
	for _, t := range part {
		switch {
		case t.kind == digit && digits != "":
			shown, digits = shown+digits[:1], digits[1:]
		case t.kind == digit && t.text != "0", t.kind == comma:
		default:
			shown += t.text
		}
	}
	return shown
}

// integer puts digits in the places of tokens from the right. The first place takes all that are left over.
func integer(tokens []token, digits string, grouped bool) string {
	var reversed []string
	written := 0
	put := func(digit string) {
		if grouped && written > 0 && written%3 == 0 {
			reversed = append(reversed, ",")
		}
		reversed = append(reversed, digit)
		written++
	}
	take := func(n int) {
		for ; n > 0; n-- {
			put(digits[len(digits)-1:])
			digits = digits[:len(digits)-1]
		}
	}
	places := count(tokens, digit)
	if places == 0 {
		take(len(digits))
	}
	for _, t := range slices.Backward(tokens) {
		switch t.kind {
		case digit:
			switch places--; {
			case digits == "" && t.text == "0":
				put("0")
			case places == 0:
				take(len(digits))
			default:
				take(min(1, len(digits)))
			}
		case comma:
		default:
			reversed = append(reversed, t.text)
		}
	}
	slices.Reverse(reversed)
	return strings.Join(reversed, "")
}

func scientific(tokens []token, x float64) string {
	mantissa, tail, _ := cut(tokens, exponent)
	whole, part, _ := cut(mantissa, point)
	step, power := max(1, count(whole, digit)), 0 // ##0.0E+0 goes by thousands
	if x >= 1e-300 {
		power = int(math.Floor(math.Log10(x)/float64(step))) * step
		if Round(x/math.Pow10(power), count(part, digit)) >= math.Pow10(step) {
			power += step
		}
	}
	mark := tokens[len(mantissa)].text
	sign := strings.TrimSuffix(mark[1:], "-")
	if power < 0 {
		sign = "-"
	}
	if x /= math.Pow10(power); math.IsInf(x, 0) || math.IsNaN(x) {
		x = 0
	}
	return decimal(mantissa, x) + mark[:1] + sign + integer(tail, scaled(float64(power), 0), false)
}

// fractionBar returns the index of a slash that follows a digit's place, or -1.
func fractionBar(tokens []token) int {
	bar := slices.IndexFunc(tokens, func(t token) bool { return t.kind == slash })
	if bar < 1 || tokens[bar-1].kind != digit {
		return -1
	}
	return bar
}

func fraction(tokens []token, x float64) string {
	bar := fractionBar(tokens)
	start, end, below := bar, bar+1, ""
	for start > 0 && tokens[start-1].kind == digit {
		start--
	}
	for ; end < len(tokens) && strings.Trim(tokens[end].text, "0123456789#?") == ""; end++ {
		below += tokens[end].text
	}
	var whole float64
	if count(tokens[:start], digit) > 0 {
		whole, x = math.Modf(x)
	}
	denominator, _ := strconv.ParseFloat(below, 64)
	if denominator < 1 {
		denominator = nearestDenominator(x, math.Pow10(min(len(below), 3)))
	}
	numerator := math.Round(x * denominator)
	if count(tokens[:start], digit) > 0 && numerator == denominator {
		whole, numerator = whole+1, 0
	}
	suffix := integer(tokens[end:], "", false)
	if numerator == 0 {
		return integer(tokens[:start], Plain(whole), false) + suffix
	}
	return integer(tokens[:start], scaled(whole, 0), false) + Plain(numerator) + "/" + Plain(denominator) + suffix
}

func nearestDenominator(x, limit float64) float64 {
	best, least := 1.0, math.Inf(1)
	for d := 1.0; d < limit; d++ {
		if miss := math.Abs(x - math.Round(x*d)/d); miss < least-1e-12 {
			best, least = d, miss
		}
	}
	return best
}

func cut(tokens []token, at kind) (before, after []token, found bool) {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == at }); i >= 0 {
		return tokens[:i], tokens[i+1:], true
	}
	return tokens, nil, false
}

func count(tokens []token, of kind) (n int) {
	for _, t := range tokens {
		if t.kind == of {
			n++
		}
	}
	return n
}
