// Package microphone lets the window's own page ask for the microphone.
package microphone

// Allow must be called before the window opens. It turns no microphone on: the page does that.
func Allow() { allow() }
