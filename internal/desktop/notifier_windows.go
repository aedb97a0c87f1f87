package desktop

import (
	"context"
	"errors"
	"fmt"
	"html"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"git.sr.ht/~jackmordaunt/go-toast/v2/wintoast"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"steward/internal/i18n"
)

// activator is the COM class to which Windows hands a toast's action. The uninstaller names it too.
// Unlike a URL scheme, no web page can reach it. The library's own class is shared by all its users.
const activator = "{6F0B7C52-3D1E-4A8B-9C47-5E2A81D4B693}"

var (
	ole32                 = windows.NewLazySystemDLL("ole32.dll")
	coRegisterClassObject = ole32.NewProc("CoRegisterClassObject")
	coRevokeClassObject   = ole32.NewProc("CoRevokeClassObject")
)

type notifier struct {
	mu sync.Mutex
	// revoke ends the listening.
	revoke func()
}

func notify(ctx context.Context, title, message string) error {
	return push(ctx, Notification{Title: title, Message: message})
}

func push(ctx context.Context, note Notification) error {
	if err := canNotify(ctx); err != nil {
		return err
	}
	runtime.LockOSThread() // COM keeps its state by thread
	defer runtime.UnlockOSThread()
	err := wintoast.SetAppData(wintoast.AppData{AppID: appName})
	if err == nil {
		err = wintoast.Push(appName, toast(note))
	}
	if err != nil {
		return i18n.Errorf("the notification service refused it (%w)", err)
	}
	return nil
}

// toast writes its own XML. The library's template lets text end its CDATA
// section, and its fallback pastes the result into a PowerShell script.
func toast(note Notification) string {
	text := html.EscapeString
	var buttons strings.Builder
	for _, button := range note.Buttons {
		fmt.Fprintf(&buttons, `<action content="%s" arguments="%s"/>`, text(button.Label), text(button.Action))
	}
	stay, actions := `duration="long"`, ""
	if buttons.Len() > 0 {
		stay, actions = `scenario="reminder"`, "<actions>"+buttons.String()+"</actions>"
	}
	return fmt.Sprintf(`<toast %s launch="%s"><visual><binding template="ToastGeneric"><text>%s</text><text>%s</text></binding></visual>%s</toast>`,
		stay, text(note.Click), text(note.Title), text(note.Message), actions)
}

// canNotify reads the two switches in Settings, because Windows drops a toast without a word.
func canNotify(ctx context.Context) error {
	const settings = `Software\Microsoft\Windows\CurrentVersion\`
	if switchedOff(settings+"PushNotifications", "ToastEnabled") || switchedOff(settings+`Notifications\Settings\`+appName, "Enabled") {
		return i18n.New("notifications are switched off in Windows Settings")
	}
	return ctx.Err()
}

func switchedOff(path, name string) bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	value, _, err := key.GetIntegerValue(name)
	return err == nil && value == 0
}

func (n *Notifier) show(ctx context.Context, note Notification) error {
	if errors.Join(n.listen(), n.enrol()) != nil {
		note.Click, note.Buttons = "", nil // the words matter more than buttons that would do nothing
	}
	return push(ctx, note)
}

// enrol tells Windows whom to hand the actions, and what to start if no one listens.
// The library would keep the values of an earlier copy, and writes the second under its own class.
func (n *Notifier) enrol() error {
	return errors.Join(
		setString(`Software\Classes\AppUserModelId\`+appName, "CustomActivator", activator),
		setString(`Software\Classes\CLSID\`+activator+`\LocalServer32`, "", CommandLine(n.Command)))
}

// listen offers the library's callback as the activator. It keeps a thread, without which COM would wind down.
func (n *Notifier) listen() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.revoke != nil {
		return nil
	}
	wintoast.SetActivationCallback(func(_, action string, _ []wintoast.UserData) { go n.Act(action) })
	registered, done := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cookie, err := registerActivator()
		if registered <- err; err == nil {
			<-done
			_, _, _ = coRevokeClassObject.Call(uintptr(cookie)) // the class ends with the process anyway
			close(registered)
		}
	}()
	err := <-registered
	if err == nil {
		n.revoke = func() {
			close(done)
			<-registered
		}
	}
	return err
}

func registerActivator() (cookie uint32, err error) {
	const multipleUse, alreadyInitialised = 1, syscall.Errno(1)
	class, err := windows.GUIDFromString(activator)
	if err == nil {
		err = windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED)
	}
	if err != nil && !errors.Is(err, alreadyInitialised) {
		return 0, err
	}
	result, _, _ := coRegisterClassObject.Call(uintptr(unsafe.Pointer(&class)), uintptr(unsafe.Pointer(wintoast.ClassFactory)),
		windows.CLSCTX_LOCAL_SERVER, multipleUse, uintptr(unsafe.Pointer(&cookie)))
	if result != 0 {
		return 0, syscall.Errno(result)
	}
	return cookie, nil
}

// withdraw does nothing: the library has no way to take a toast back.
func (*Notifier) withdraw(func(string) bool) {}

// close leaves the toasts, whose buttons start Steward again.
func (n *Notifier) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.revoke != nil {
		n.revoke()
		n.revoke = nil
	}
}
