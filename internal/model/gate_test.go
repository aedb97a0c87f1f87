package model

import (
	"testing"

	"steward/protocol"
)

func TestOnlyALoopbackAddressIsThisPC(t *testing.T) {
	for _, c := range []struct {
		host, model string
		want        bool
	}{
		{"localhost:1", "m", true}, {"LOCALHOST", "m", true}, {"127.0.0.9:1", "m", true}, {"[::1]:1", "m", true},
		{"localhost", "gpt-oss:120b-cloud", false}, {"127.0.0.1", "glm:CLOUD", false},
		{"192.168.1.2", "m", false}, {"0.0.0.0", "m", false}, {"desk", "m", false}, {"desk.local", "m", false},
		{"localhost.example.com", "m", false}, {"127.0.0.1.example.com", "m", false},
	} {
		client, err := New(protocol.Server{BaseURL: "http://" + c.host + "/v1", Model: c.model}, "")
		if err != nil {
			t.Fatal(err)
		}
		if got := client.seemsOnThisPC(); got != c.want {
			t.Errorf("%s at %s: got %t", c.model, c.host, got)
		}
	}
}
