package verify

import (
	"strings"
	"testing"
)

func TestQuotesIgnoreTypesettingOnly(t *testing.T) {
	const page = "The “ﬁnal” STRAẞE fee—an inter-\nnational one—isn’t 5%\u00a0but co\u00advers 12 cafe\u0301s."
	for quote, found := range map[string]bool{
		`the "final" strasse fee`:    true,
		"fee - an international one": true,
		"isn't 5% but covers":        true,
		"12 cafés":                   true,
		"isn't -5%":                  false,
		"covers 1.2":                 false,
		"12 cafes":                   false,
		"the final fee":              false,
	} {
		if strings.Contains(fold(page), fold(quote)) != found {
			t.Errorf("%q: found should be %v", quote, found)
		}
	}
}
