package gaia

import (
	"testing"

	"steward/internal/expect"
)

func TestMatches(t *testing.T) {
	for gold, c := range map[string]struct{ right, wrong []string }{
		"1200":      {[]string{"1200", " 1200.00 ", "$1,200", "1200%", "1.2e3", "+1200.", "1_200", "１２００"}, []string{"1200 km", "1 200", "1200.01", "0x4b0p0", "€1200", ""}},
		"-0.5":      {[]string{"-.50"}, []string{"0.5", "−0.5", "-1/2"}},
		"Sea gull":  {[]string{"seagull", "SEA-GULL.", "sea\u00a0gull"}, []string{"a sea gull", "“sea gull”", "sea gulls"}},
		"St. Émile": {[]string{"st émile"}, []string{"St. Emile", "Saint Émile"}},
		"ΟΔΟΣ":      {[]string{"οδος"}, []string{"οδοσ"}},
		"b, a-1; 3": {[]string{"B;a-1,3.0", "b , A - 1 , $3"}, []string{"a-1, b, 3", "b, a1, 3", "b, a-1", "b, a-1, 3,", "b, a-1, three"}},
		"1,200":     {[]string{"1, 200"}, []string{"1200"}}, // a list, as published
		"3 km":      {[]string{"3km"}, []string{"3", "3.00 km"}},
		"NaN":       {nil, []string{"NaN"}},
	} {
		for _, answer := range c.right {
			if !matches(answer, gold) {
				t.Errorf("%q does not match %q", answer, gold)
			}
		}
		for _, answer := range c.wrong {
			if matches(answer, gold) {
				t.Errorf("%q matches %q", answer, gold)
			}
		}
	}
}

func TestFinalAnswer(t *testing.T) {
	for reply, want := range map[string]string{
		"Six times seven.\nFINAL ANSWER: 42":              "42",
		"**Final Answer:** `a, b`\r\n\r\nAnything else?":  "a, b",
		"**FINAL ANSWER**:\n\n  *snake_case*":             "snake_case",
		"FINAL ANSWER: 41\nNo, wait.\nFINAL ANSWER: 4:20": "4:20",
		"FINAL ANSWER：北京":                                 "北京",
		"FINAL ANSWER:":                                   "",
		" 42\n":                                           "42",
	} {
		expect.Equal(t, want, finalAnswer(reply))
	}
}
