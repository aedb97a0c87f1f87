// Package plugins holds the capabilities, one to a file.
//
// It imports nothing that reaches the disk, the network or another process: a
// capability touches the world only through the effects that it returns and the
// handles that it is given.
package plugins

import (
	"errors"
	"slices"

	"steward/internal/capability"
	"steward/protocol"
)

var registered capability.Set

// All returns every capability.
func All() capability.Set { return slices.Clone(registered) }

func register[A any](spec capability.Spec[A]) { registered.Add(capability.Define(spec)) }

type (
	effects = []capability.Effect
	kinds   = []protocol.EffectKind
)

// pathArgs are the arguments of a capability that takes one path.
type pathArgs struct {
	Path string `json:"path"`
}

// prepareRead is the Prepare of a capability that reads the path in its embedded [pathArgs].
func prepareRead[A interface{ path() string }](_ capability.View, args A) (effects, error) {
	return effects{capability.Read(args.path())}, nil
}

// atWorkbench is the Prepare of a capability that makes files out of others.
func atWorkbench[A any](prepare func(capability.Workbench, A) (effects, error)) func(capability.View, A) (effects, error) {
	return func(view capability.View, args A) (effects, error) {
		bench, ok := view.(capability.Workbench)
		if !ok {
			return nil, errors.ErrUnsupported
		}
		return prepare(bench, args)
	}
}

func (a pathArgs) path() string { return a.Path }
