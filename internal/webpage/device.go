package webpage

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"steward/internal/i18n"
)

const minSide, maxSide = 100, 4000

// A Device is what a tab pretends to be on. The zero Device is the real one.
type Device struct {
	Width, Height int64
	// agent is what a handheld browser says after its version.
	agent string
}

// ParseDevice takes "phone", "tablet", "off", or a window's size such as "1280x720".
func ParseDevice(name string) (d Device, err error) {
	switch name = strings.ToLower(strings.TrimSpace(name)); name {
	case "off":
		return Device{}, nil
	case "phone":
		return Device{390, 844, "Mobile Safari/537.36"}, nil
	case "tablet":
		return Device{820, 1180, "Safari/537.36"}, nil
	}
	if _, err := fmt.Sscanf(name, "%dx%d", &d.Width, &d.Height); err != nil || min(d.Width, d.Height) < minSide || max(d.Width, d.Height) > maxSide {
		return Device{}, i18n.Errorf("the device is phone, tablet, off, or a size such as 1280x720 with sides of %d to %d", minSide, maxSide)
	}
	return d, nil
}

// Emulate has the tab pretend, until it is told otherwise or closed.
func (r Reader) Emulate(ctx context.Context, d Device) error {
	handheld, agent := d.agent != "", ""
	if handheld {
		version, err := cdp.Call(ctx, r.Tab, browser.GetVersion, cdp.Empty{})
		if err != nil {
			return err
		}
		_, number, _ := strings.Cut(version.Product, "/")
		agent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + number + " " + d.agent
	}
	var err error
	if d == (Device{}) {
		_, err = ask(ctx, r.patience(), r.Tab, emulation.ClearDeviceMetricsOverride, cdp.Empty{})
	} else {
		_, err = ask(ctx, r.patience(), r.Tab, emulation.SetDeviceMetricsOverride,
			emulation.SetDeviceMetricsOverrideParams{Width: d.Width, Height: d.Height, Mobile: handheld})
	}
	if err == nil {
		_, err = cdp.Call(ctx, r.Tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: handheld})
	}
	if err == nil {
		_, err = cdp.Call(ctx, r.Tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: agent})
	}
	return err
}
