//go:build desktop || dev

package main

import (
	"context"
	_ "embed"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"fyne.io/systray"

	"steward/internal/desktop"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

//go:embed build/windows/icon.ico
var windowsIcon []byte

// maxInMenu is how much of a reminder's text the menu shows.
const maxInMenu = 40

// A tray is Steward's icon, with its menu. A process has one, which appears once the desktop can show it.
type tray struct {
	summon  func(protocol.Summons)
	quit    func()
	present func(bool)

	// ready is true from when the menu is built until the icon is removed.
	ready atomic.Bool
	// waiting is the conversation of the first card.
	waiting                          atomic.Pointer[string]
	open, newChat, cards, next, exit *systray.MenuItem
	shown                            []string
}

// run keeps the icon on the desktop until ctx ends.
func (t *tray) run(ctx context.Context) {
	var hosted atomic.Bool
	report := func() { t.present(hosted.Load() && t.ready.Load()) }
	// Windows sends an icon's messages to the thread that made it, so it has one beside that of Wails.
	start := sync.OnceFunc(func() {
		go func() {
			runtime.LockOSThread()
			if runtime.GOOS == "linux" {
				systray.SetTitle("Steward") // before the start, to be its id too
				systray.SetIcon(icon)
			}
			systray.SetOnTapped(func() { go t.summon(protocol.Summons{}) })
			systray.Run(func() { t.build(); go report() }, func() { t.ready.Store(false); go report() })
		}()
	})
	desktop.WatchTray(ctx, func(present bool) {
		if was := hosted.Swap(present); present && !was && t.ready.Load() {
			desktop.OfferTrayIcon(ctx)
		} else if present {
			start()
		}
		report()
	})
}

func (t *tray) build() {
	if runtime.GOOS == "windows" {
		systray.SetIcon(windowsIcon)
	}
	add := func(clicked func()) *systray.MenuItem {
		item := systray.AddMenuItem("", "")
		go func() {
			for range item.ClickedCh {
				clicked()
			}
		}()
		return item
	}
	t.open = add(func() { t.summon(protocol.Summons{}) })
	t.newChat = add(func() { t.summon(protocol.Summons{NewChat: true}) })
	systray.AddSeparator()
	t.cards = add(func() { t.summon(protocol.Summons{Conversation: *t.waiting.Load()}) })
	t.next = systray.AddMenuItem("", "")
	t.next.Disable()
	systray.AddSeparator()
	t.exit = add(t.quit)
	t.waiting.Store(new(""))
	t.ready.Store(true)
}

// label writes the menu in the window's language. One goroutine calls it.
func (t *tray) label(cards []protocol.Card, next string) {
	if !t.ready.Load() {
		return
	}
	waiting, tip := "", "Steward"
	if len(cards) > 0 {
		t.waiting.Store(&cards[0].Conversation)
		waiting = i18n.Sprintf("Waiting for you: %s", phrase.Count(len(cards), "card"))
		tip += "\n" + waiting
	}
	titles := []string{i18n.Text("Open Steward"), i18n.Text("New chat"), waiting, next, i18n.Text("Quit")}
	if slices.Equal(titles, t.shown) {
		return
	}
	t.shown = titles
	systray.SetTooltip(tip)
	for i, item := range []*systray.MenuItem{t.open, t.newChat, t.cards, t.next, t.exit} {
		if item.SetTitle(desktop.MenuText(titles[i])); titles[i] == "" {
			item.Hide()
		} else {
			item.Show()
		}
	}
}

// remove takes the icon down, which Windows would leave until the pointer crosses it.
func (t *tray) remove() {
	if runtime.GOOS == "windows" && t.ready.Load() {
		systray.Quit()
	}
}
