package policy

import "steward/internal/capability"

// Memories implements [capability.Rememberer].
func (v *view) Memories() capability.Memories { return v.pipeline.Memories }

// Memories implements [capability.Rememberer].
func (h handles) Memories() capability.Memories { return h.pipeline.Memories }
