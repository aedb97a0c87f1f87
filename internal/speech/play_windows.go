package speech

import (
	"context"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
)

var (
	winmm            = windows.NewLazySystemDLL("winmm.dll")
	waveOutDevices   = winmm.NewProc("waveOutGetNumDevs")
	waveOutOpen      = winmm.NewProc("waveOutOpen")
	waveOutPrepare   = winmm.NewProc("waveOutPrepareHeader")
	waveOutWrite     = winmm.NewProc("waveOutWrite")
	waveOutReset     = winmm.NewProc("waveOutReset")
	waveOutUnprepare = winmm.NewProc("waveOutUnprepareHeader")
	waveOutClose     = winmm.NewProc("waveOutClose")
)

const (
	defaultDevice = 0xFFFFFFFF // WAVE_MAPPER
	callbackEvent = 0x50000    // CALLBACK_EVENT
)

// A waveHeader is a WAVEHDR.
type waveHeader struct {
	data             *byte
	length, recorded uint32
	user             uintptr
	flags, loops     uint32
	next, reserved   uintptr
}

var errNoDevice = i18n.New("Windows has no device to play sound on, so connect speakers or headphones.")

// CanPlay returns why a server's audio could not be played, or nil.
func CanPlay() error {
	if err := waveOutDevices.Find(); err != nil {
		return err
	}
	if devices, _, _ := waveOutDevices.Call(); uint32(devices) == 0 {
		return errNoDevice
	}
	return nil
}

func play(ctx context.Context, audio Audio) error {
	if err := CanPlay(); err != nil {
		return err
	}
	done, err := windows.CreateEvent(nil, 0, 0, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(done) //nolint:errcheck // the handle is valid

	frame := 2 * audio.Channels
	format := waveFormat{
		Encoding: integers, Channels: uint16(audio.Channels), Rate: uint32(audio.Rate),
		BytesPerSecond: uint32(audio.Rate * frame), BytesPerFrame: uint16(frame), Bits: 16,
	}
	extended := struct {
		waveFormat
		extra uint16
	}{waveFormat: format}
	var device uintptr
	result, _, _ := waveOutOpen.Call(uintptr(unsafe.Pointer(&device)), defaultDevice, uintptr(unsafe.Pointer(&extended)), uintptr(done), 0, callbackEvent)
	if uint32(result) != 0 {
		return playError(result)
	}
	defer waveOutClose.Call(device) //nolint:errcheck // nothing is playing by then

	header := &waveHeader{data: &audio.Samples[0], length: uint32(len(audio.Samples))}
	var pinned runtime.Pinner // Windows holds on to both while it plays
	defer pinned.Unpin()
	pinned.Pin(header)
	pinned.Pin(header.data)
	withHeader := func(proc *windows.LazyProc) error {
		if result, _, _ := proc.Call(device, uintptr(unsafe.Pointer(header)), unsafe.Sizeof(*header)); uint32(result) != 0 {
			return playError(result)
		}
		return nil
	}
	if err := withHeader(waveOutPrepare); err != nil {
		return err
	}
	defer withHeader(waveOutUnprepare) //nolint:errcheck // as above
	_ = windows.ResetEvent(done)       // opening the device has set it
	if err := withHeader(waveOutWrite); err != nil {
		return err
	}
	return awaitEnd(ctx, device, done)
}

// awaitEnd returns when the device has given its audio back, which it does at once if ctx ends.
func awaitEnd(ctx context.Context, device uintptr, done windows.Handle) error {
	ended := make(chan error)
	go func() {
		_, err := windows.WaitForSingleObject(done, windows.INFINITE)
		ended <- err
	}()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		_, _, _ = waveOutReset.Call(device)
		_ = windows.SetEvent(done) // even if the device was unplugged
		<-ended
		return ctx.Err()
	}
}

func playError(result uintptr) error {
	return i18n.Errorf("Windows could not play the sound (error %d), so check the output device in its sound settings.", uint32(result))
}
