package presence

import "testing"

func TestAHotkeyChangesOnlyToOneThatWorks(t *testing.T) {
	const first, second = "Win+Ctrl+Shift+F21", "Win+Ctrl+Shift+F22"
	var mine, other Hotkey
	for i, step := range []struct {
		by    *Hotkey
		keys  string
		works bool
	}{
		{&mine, first, true}, {&mine, "ctrl shift win f21", true}, {&other, second, true},
		{&mine, second, false}, {&mine, "Ctrl+Space", false}, {&other, first, false},
		{&other, "off", true}, {&mine, second, true}, {&other, first, true}, {&mine, "off", true}, {&other, "off", true},
	} {
		if _, err := step.by.Use(step.keys); (err == nil) != step.works {
			t.Errorf("step %d, %s: %v", i, step.keys, err)
		}
	}
}
