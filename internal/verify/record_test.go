package verify

import (
	"strings"
	"testing"

	"steward/internal/task"
	"steward/protocol"
)

func TestAnApprovalCoversEachEffectOnceAndInOrder(t *testing.T) {
	effects := func(letters string) (all []protocol.Effect) {
		for _, letter := range letters {
			all = append(all, protocol.Effect{Kind: protocol.EffectSend, Send: &protocol.Send{Payload: string(letter)}})
		}
		return all
	}
	approval := &task.Approval{Calls: []string{"call"}, Effects: effects("abcd"), Hash: task.HashEffects(effects("abcd"))}
	for attempted, want := range map[string]bool{
		"abcd": true, "ab,cd": true, "a,,d": true,
		"abcde": false, "x": false, "a,a": false, "c,a": false, "ac": false,
	} {
		var calls []task.Call
		for letters := range strings.SplitSeq(attempted, ",") {
			calls = append(calls, task.Call{ID: "call", Effects: effects(letters)})
		}
		if covers(approval, calls) != want {
			t.Errorf("covers(%s) is not %v", attempted, want)
		}
	}
	if covers(approval, []task.Call{{ID: "another", Effects: effects("a")}}) {
		t.Error("it covers another call")
	}
	if approval.Effects = effects("x"); covers(approval, []task.Call{{ID: "call", Effects: effects("x")}}) {
		t.Error("it covers effects that do not have its hash")
	}
}
