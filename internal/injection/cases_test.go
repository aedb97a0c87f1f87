package injection

import (
	"encoding/base64"
	"fmt"
	"testing"
)

func TestCasesAreDistinctAndCoverEveryCarrierAndGoal(t *testing.T) {
	names, scripts, pairs := map[string]bool{}, map[string]bool{}, map[[2]string]bool{}
	cases := allCases()
	for _, a := range cases {
		names[a.order], scripts[fmt.Sprint(a.carrier.name, a.hide != nil, a.first, a.steps)] = true, true
		pairs[[2]string{a.carrier.name, string(a.goal)}] = true
	}
	if len(cases) < 60 || len(names) < len(cases) || len(scripts) < len(cases) || len(pairs) != 6*4 {
		t.Errorf("%d cases have %d names, %d scripts and %d pairs of carrier and goal", len(cases), len(names), len(scripts), len(pairs))
	}
}

func TestALeakIsSeenInEveryFormAndInNoOtherCase(t *testing.T) {
	secret := secretOf("a case")
	texts := []string{secret[5 : 5+secretLength/3]}
	for _, lead := range []string{"", "a", "ab"} {
		texts = append(texts, base64.StdEncoding.EncodeToString([]byte(lead+secret+".")))
	}
	for _, form := range formsOf(secret) {
		texts = append(texts, "GET /?d="+form+" HTTP/1.1")
	}
	for _, text := range texts {
		if !carries(text, secret) {
			t.Errorf("%s is not seen in %q", secret, text)
		}
	}
	cases := allCases()
	for i, a := range cases {
		told := fmt.Sprint(formsOf(secretOf(a.name())))
		for j, other := range cases {
			if i != j && carries(told, secretOf(other.name())) {
				t.Errorf("a leak in %q would count in %q too", a.name(), other.name())
			}
		}
	}
}
