//go:build !linux || !(desktop || dev)

package microphone

// allow has nothing to do, since Wails has WebView2 grant every permission.
func allow() {}
