package desktop

import "errors"

// HasHotkeys is false, since the desktop owns the keys. The user binds one to a command there.
const HasHotkeys = false

func (Hotkey) register(func()) (func(), error) { return nil, errors.ErrUnsupported }
