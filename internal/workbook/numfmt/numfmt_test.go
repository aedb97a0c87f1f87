package numfmt

import "testing"

func TestNumbersAreShownAsInExcel(t *testing.T) {
	for _, c := range []struct {
		code string
		x    float64
		want string
	}{
		{"", 0.1 + 0.2, "0.3"}, {"", 1.0 / 3, "0.333333333"}, {"", 123456789012, "123456789012"}, {"", 1.5e-10, "1.5E-10"},
		{"0.00", 1.005, "1.01"}, {"0.00", -0.001, "0.00"}, {"0.000", 1.005, "1.005"}, {"0.0%", 0.256, "25.6%"}, {"00000", 42, "00042"},
		{`#,##0.00 [$€-407]`, -1234.567, "-1,234.57 €"}, {`_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)`, -5, "$(5.00)"},
		{"[>=1000]#,##0;0.00", -1234.5, "-1234.5"}, {"@", 1.5, "1.5"},
		{Builtin(14), 46085, "2026-03-04"}, {Builtin(14), -1, "-1"}, {"[$-407]d. mmmm yyyy", 46085, "4. März 2026"},
		{`yyyy"年"m"月"d"日"`, 46085, "2026年3月4日"}, {"h:mm AM/PM", 0.75, "6:00 PM"}, {"[h]:mm", -1.5, "-36:00"},
	} {
		if got := Parse(c.code).Number(c.x, From1900); got != c.want {
			t.Errorf("%v as %q is %q, want %q", c.x, c.code, got, c.want)
		}
	}
}

func TestDatesAreToldFromTimesAndNumbers(t *testing.T) {
	for code, want := range map[string][2]bool{
		"mmm": {true}, "d/m h:mm": {true}, "[$-F800]dddd": {true}, "DD.MM.YYYY": {true}, "mm:ss": {false, true}, "[mm]": {false, true},
		"h:mm AM/PM": {false, true}, `0 "days"`: {}, "[Red]0.00": {}, "0.00E+00": {}, "General": {}, `#,##0\ \m`: {},
	} {
		if f := Parse(code); [2]bool{f.IsDate(), f.IsClock()} != want {
			t.Errorf("%q: date %t, clock %t", code, f.IsDate(), f.IsClock())
		}
	}
}

func TestValid(t *testing.T) {
	for code, want := range map[string]bool{
		"$#,##0.00": true, "€#,##0.00": true, "#,##0.00 €": true, "¥#,##0": true, `0.00 "USD";[Red]-0.00`: true, "[$€-407] 0": true, "mm:ss.0": true,
		"General": true, "@": true, "yyyy-mm-dd": true, "0.00E+00": true, "h:mm AM/PM": true, "yyyy年m月d日": true, "0%": true,
		"0.00 USD": false, "0 days": false, `0 "x`: false, "[Red0": false, "euro": false, "0;0;0;0;0": false,
	} {
		if Valid(code) != want {
			t.Errorf("Valid(%q) is not %t", code, want)
		}
	}
}

func FuzzFormat(f *testing.F) {
	f.Add(`[$-409]#,##0.0?E+0 "x";[Red]# ?/??;d-mmm [h]:ss.00`, 1234.5)
	f.Fuzz(func(t *testing.T, code string, x float64) {
		Valid(code)
		if shown := Parse(code).Number(x, From1904); len(shown) > 100*MaxLength {
			t.Errorf("%d bytes", len(shown))
		}
	})
}
