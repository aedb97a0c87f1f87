package convert

import (
	"fmt"
	"strconv"
	"strings"
)

// numeral writes n in the system whose first number is given, which is how ODF and HTML name them.
// A system that is not known, or that has no such number, gives digits.
func numeral(n int, first string) string {
	if n < 1 || n >= 4000 {
		return strconv.Itoa(n)
	}
	switch first {
	case "01":
		return fmt.Sprintf("%02d", n)
	case "1st":
		return ordinal(n)
	case "A", "I", "А":
		return strings.ToUpper(numeral(n, strings.ToLower(first)))
	case "a":
		return letters(n, "abcdefghijklmnopqrstuvwxyz")
	case "а":
		return letters(n, "абвгдежзиклмнопрстуфхцчшщыэюя")
	case "i":
		return roman(n)
	case "一":
		return chinese(n)
	}
	for _, series := range []string{
		"①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", "甲乙丙丁戊己庚辛壬癸", "壹贰叁肆伍陆柒捌玖拾",
		"アイウエオカキクケコ", "가나다라마바사아자차",
	} {
		if signs := []rune(series); string(signs[0]) == first && n <= len(signs) {
			return string(signs[n-1])
		}
	}
	return strconv.Itoa(n)
}

// letters goes on after z with aa, bb and cc, as Word does.
func letters(n int, alphabet string) string {
	signs := []rune(alphabet)
	return strings.Repeat(string(signs[(n-1)%len(signs)]), (n-1)/len(signs)+1)
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + "th"
}

func roman(n int) string {
	signs := []string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
	var text strings.Builder
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text.WriteString(strings.Repeat(signs[i], n/value))
		n %= value
	}
	return text.String()
}

func chinese(n int) string {
	digits, units := []rune("零一二三四五六七八九"), []string{"千", "百", "十", ""}
	text, skipped := "", false
	for i, value := range []int{1000, 100, 10, 1} {
		digit := n / value % 10
		if digit == 0 {
			skipped = text != ""
			continue
		}
		if skipped {
			text += "零"
		}
		if n/10 != 1 || value != 10 { // eleven is 十一, not 一十一
			text += string(digits[digit])
		}
		text, skipped = text+units[i], false
	}
	return text
}

// counters are the numbers that the levels of a list have reached.
type counters struct {
	value   [maxListLevel + 1]int
	started [maxListLevel + 1]bool
}

// count counts an item at a level. A level above it that has had no item takes its first number.
func (c *counters) count(level int, start func(level int) int) {
	if c.started[level] {
		c.value[level]++
	}
	for above := range level + 1 {
		if !c.started[above] {
			c.set(above, start(above))
		}
	}
}

func (c *counters) set(level, value int) { c.value[level], c.started[level] = value, true }

// restartBelow makes the deeper levels start again.
func (c *counters) restartBelow(level int) { clear(c.started[level+1:]) }
