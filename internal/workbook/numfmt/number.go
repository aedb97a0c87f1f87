package numfmt

import (
	"math"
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
