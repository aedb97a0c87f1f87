package websearch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// Tavily has statuses of its own for a plan's limit, and for that of paying as you go.
const statusPlanLimit, statusSpendingLimit = 432, 433

func explain(search protocol.WebSearch, page netguard.Page) error {
	code, words := excuse(page.Body)
	if search.Key != "" {
		words = strings.ReplaceAll(words, search.Key, "[API key]")
	}
	name, status := Name(search.Service), page.Status
	said := fmt.Sprint(status)
	if words != "" {
		said += ": " + phrase.Clip(phrase.OneLine(words), 200)
	}
	switch searxng := search.Service == protocol.SearchSearXNG; {
	case searxng && status == http.StatusForbidden:
		return i18n.Errorf("this SearXNG gives no JSON (%s); its owner must add json to search.formats in settings.yml", said)
	case searxng && status == http.StatusTooManyRequests:
		return i18n.Errorf("this SearXNG turns programs away (%s); its owner must let this computer past its limiter, or use an instance of your own", said)
	case searxng && status == http.StatusUnauthorized:
		return i18n.Errorf("this SearXNG wants a login (%s), which Steward cannot give; use an address that needs none", said)
	case status == http.StatusUnauthorized, code == "SUBSCRIPTION_TOKEN_INVALID":
		return i18n.Errorf("%s refused the key (%s); enter a valid one in Settings, under Web", name, said)
	case status == http.StatusForbidden, code == "OPTION_NOT_IN_PLAN":
		return i18n.Errorf("%s does not let this key search (%s); check its plan in your account there", name, said)
	case status == statusPlanLimit, status == http.StatusPaymentRequired, code == "QUOTA_LIMITED":
		return i18n.Errorf("your plan at %s is used up (%s); wait for its next period, or raise it in your account there", name, said)
	case status == statusSpendingLimit:
		return i18n.Errorf("your spending limit at %s is reached (%s); raise it in your account there", name, said)
	case status == http.StatusTooManyRequests:
		return i18n.Errorf("%s gets too many searches from this key (%s); wait a minute", name, said)
	case status == http.StatusBadRequest, status == http.StatusUnprocessableEntity:
		return i18n.Errorf("%s did not accept the query (%s); try fewer and plainer words", name, said)
	case status >= http.StatusInternalServerError:
		return i18n.Errorf("%s has a fault of its own (%s); try again later", name, said)
	}
	return i18n.Errorf("%s is not at %s (%s); check its address in Settings, under Web", name, search.URL, said)
}

// excuse returns the code and the words of an error, in the form of any of the services.
func excuse(body []byte) (code, words string) {
	var (
		tavily  struct{ Detail struct{ Error string } }
		brave   struct{ Error struct{ Code, Detail string } }
		searxng struct{ Error string }
	)
	for _, form := range []any{&tavily, &brave, &searxng} {
		_ = json.Unmarshal(body, form) // at most one fits
	}
	return brave.Error.Code, cmp.Or(tavily.Detail.Error, brave.Error.Detail, searxng.Error)
}

func (a answer) unresponsive() error {
	var troubles []string
	for _, engine := range a.Unresponsive {
		troubles = append(troubles, phrase.OneLine(fmt.Sprintln(engine...)))
	}
	return i18n.Errorf("SearXNG found nothing, and some of its engines failed (%s); try other words, or again later",
		phrase.Clip(strings.Join(troubles, ", "), 300))
}
