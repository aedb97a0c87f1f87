package webpage

import (
	"strings"
	"testing"
)

func TestAStyleSheetCanNeitherLoadNorReadOut(t *testing.T) {
	for _, sheet := range []string{
		`a { background: url(/x) }`, `a { background: URL("/x") }`, `a { background: \75rl(/x) }`, `a { background: \000055 R\l(/x) }`,
		"a { background: u\\72\r\nl(/x) }", "a { background: u\\72\fl(/x) }", `/* \*/ a { background: \75 rl(/x) }`,
		`a { background: image-set("/x" 1x) }`, `a { cursor: -webkit-image-set("/x" 1x), auto }`, `a { background: src(var(--x)) }`,
		`@import "/x";`, `@\69mport "/x";`, `@IMPORT"/x";`, `@font-face { src: local(a) }`, `@namespace class "";`,
		`input[value^=a] + p { display: none }`, `[\76 alue$="a"] {}`, `[/*]*/value^=a] {}`, `[value/*[class*=*/^=a] {}`, `[data-copy*=a] {}`,
		`input::after { content: attr(value) }`, strings.Repeat(" ", maxStyleBytes+1),
	} {
		if CheckStyle(sheet) == nil {
			t.Errorf("%q is allowed", sheet)
		}
	}
	for _, sheet := range []string{
		``, `.ad, [class*="banner"], [role=dialog], [hidden] { display: none !important }`, `.md\:flex > q::before { content: "\201C" }`,
		`@media (width >= 600px) { body { background-image: linear-gradient(red, blue); font-size: calc(1em + 2px) } }`,
	} {
		if err := CheckStyle(sheet); err != nil {
			t.Errorf("%q: %v", sheet, err)
		}
	}
}

func TestWhatAPageSendsLosesItsValues(t *testing.T) {
	for body, want := range map[string]string{
		`{"a":["secret",1234],"ok":true}`: `{"a":["[hidden]","[hidden]"],"ok":true}`,
		`"secret"`:                        `"[hidden]"`,
		"secret":                          "6 bytes",
		"c2VjcmV0cw==":                    "[hidden]",
		"page=2&pw=a&x=secret":            "page=2&pw=[hidden]&x=[hidden]",
		"--b\r\nContent-Disposition: form-data; name=p\r\n\r\nsecret": "53 bytes",
	} {
		if got := maskSent(body); got != want {
			t.Errorf("%q gives %q", body, got)
		}
	}
}
