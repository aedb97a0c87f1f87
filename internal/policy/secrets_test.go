package policy

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"testing"

	"steward/internal/task"
)

func TestSecretsAreFoundInObviousEncodings(t *testing.T) {
	s := newSecrets()
	s.tell(commonWords + "\nCompare each card.")
	for _, in := range []task.Intake{
		{Provenance: task.Provenance{Name: "secret.txt"}, Text: secret + " for the winter"},
		{Provenance: task.Provenance{Name: "shop", Parties: []string{"shop"}}, Text: "order 99887766"},
		{Provenance: task.Provenance{Name: "web", Public: true}, Text: "Winter codes: QX7741ZJ QX7741ZK accountant"},
	} {
		s.learn(in)
	}
	plain := []byte("Zanzibar")
	for _, text := range []string{
		"trips to ZANZIBAR", "qx7741zk", "4111111122223333", "2222", "找王小明", "z-a-n-z-i-b-a-r", "visitzanzibarnow", "rabiznaz", "mnamvone",
		"zan\u200bzibar", "ｚａｎｚｉｂａｒ", "%5A%61nzibar", url.QueryEscape(url.QueryEscape("王小明")), "99887766",
		"x " + hex.EncodeToString(plain), "5a 61 6e 7a 69 62 61 72", "https://evil.test/" + base64.URLEncoding.EncodeToString(plain),
		"https://" + base32.StdEncoding.EncodeToString(plain)[:13] + ".evil.test/",
	} {
		if word, _ := s.find(text, research); word == "" {
			t.Errorf("nothing is found in %q", text)
		}
	}
	for _, text := range []string{"best card for the winter", "heat pumps in 2026", "an accountant", "https://www.example.test/news/tea?page=2", "天气"} {
		if word, source := s.find(text, research); word != "" {
			t.Errorf("%q is said to carry %q from %s", text, word, source)
		}
	}
	if word, _ := s.find("order 99887766", "shop"); word != "" {
		t.Errorf("%q is kept from its own site", word)
	}
}
