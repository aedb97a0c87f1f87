package quote

import "testing"

func TestQuotesIgnoreTypesettingOnly(t *testing.T) {
	const page = "The “ﬁnal” STRAẞE fee—an inter-\nnational one—isn’t 5%\u00a0but co\u00advers 12 cafe\u0301s. " +
		"Pay 1500 euros, 2,300 pounds or 4.75 francs. Rows: 8 90 yen; 42,1700,7.\n| Total | 3 | 640 |"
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
		"Total 3 640":                true,
		"Total | 3":                  true,
		"Total 640":                  false,
		"12 cafes":                   false,
		"the final fee":              false,
	} {
		if Fold(page).Contains(Fold(quote)) != found {
			t.Errorf("%q: found should be %v", quote, found)
		}
	}
}

func TestFindGivesTheTextAsItStands(t *testing.T) {
	const page = "The “ﬁnal” STRAẞE fee—an inter-\nnational one. It was -5 at 12 cafe\u0301s. \xff 营业收入\n增长了１２％。Pay 1500, or 500"
	for quote, want := range map[string]string{
		`the "final" strasse`: "The “ﬁnal” STRAẞE",
		"inal":                "ﬁnal",
		" an international ":  "an inter-\nnational",
		"-5 at 12 café":       "-5 at 12 cafe\u0301",
		"收入增长了12%":            "收入\n增长了１２％",
		"or 500":              "or 500",
		"500,":                "",
		" - ":                 "",
	} {
		if start, end := Find(page, quote); page[start:end] != want {
			t.Errorf("%q: found %q, want %q", quote, page[start:end], want)
		}
	}
}
