//go:build desktop || dev

package main

// steadyCaret does nothing: in WebView2, the page's style stops the blinking when the user rests.
func steadyCaret() {}
