package verify

import "testing"

func TestQuotesIgnoreTypesettingOnly(t *testing.T) {
	const page = "The “ﬁnal” STRAẞE fee—an inter-\nnational one—isn’t 5%\u00a0but co\u00advers 12 cafe\u0301s. " +
		"Pay 1500 euros, 2,300 pounds or 4.75 francs. Rows: 8 90 yen; 42,1700,7."
	for quote, found := range map[string]bool{
		`the "final" strasse fee`:    true,
		"fee - an international one": true,
		"isn't 5% but covers":        true,
		"12 cafés":                   true,
		"isn't -5%":                  false,
		"covers 1.2":                 false,
		"500 euros":                  false,
		"Pay 150":                    false,
		"300 pounds":                 false,
		"or 4":                       false,
		"75 francs":                  false,
		"1 500 euros, 2,300":         true,
		"90 yen":                     true,
		"1700":                       true,
		"12 cafes":                   false,
		"the final fee":              false,
	} {
		if fold(page).contains(fold(quote).text) != found {
			t.Errorf("%q: found should be %v", quote, found)
		}
	}
}
