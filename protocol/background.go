package protocol

// A Login is what the system does about Steward when the user logs in.
type Login string

// The states of the system's entry for Steward.
const (
	LoginOff Login = "off"
	LoginOn  Login = "on"
	// LoginDisabled is an entry that the user switched off in the system's own list.
	LoginDisabled Login = "disabled"
	// LoginOther is an entry that starts another copy of Steward, or another data folder.
	LoginOther Login = "other"
)

// HotkeyOff stands in place of a combination of keys.
const HotkeyOff = "off"

// Background is how Steward stays at hand, as the system has it now.
type Background struct {
	// Tray is true while the desktop shows Steward's icon. Without one, closing the window quits.
	Tray        bool  `json:"tray"`
	CloseToTray bool  `json:"close_to_tray"`
	Login       Login `json:"login"`
	// LoginProblem says why the system could not be asked.
	LoginProblem string `json:"login_problem,omitempty"`
	// Hotkey is such as "Ctrl+Alt+Space", or "off". It is empty where the desktop owns the keys.
	Hotkey string `json:"hotkey,omitempty"`
	// HotkeyProblem says why the keys do not work.
	HotkeyProblem string `json:"hotkey_problem,omitempty"`
	// Command does what the hotkey does.
	Command string `json:"command"`
}

// A Summons is what the window should show as it comes to the front.
type Summons struct {
	// Conversation is opened, unless it is empty.
	Conversation string `json:"conversation,omitempty"`
	// Compose puts the focus in the composer, and NewChat in that of a new conversation.
	Compose bool `json:"compose,omitempty"`
	NewChat bool `json:"new_chat,omitempty"`
}
