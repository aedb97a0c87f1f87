package cli

import (
	"fmt"
	"os"
	"slices"

	"steward/internal/a2ui"
	"steward/internal/phrase"
	"steward/protocol"
)

// keep remembers the latest state of a surface, to be printed once, before the answer.
func (p *printer) keep(surface protocol.Surface) {
	p.surfaces = append(slices.DeleteFunc(p.surfaces, func(s protocol.Surface) bool { return s.ID == surface.ID }), surface)
}

func (p *printer) outlines() {
	for _, surface := range p.surfaces {
		if outline := a2ui.Outline(surface); outline != "" {
			line(os.Stderr, "\nThe model made this. Use it in the window, or answer in words with --continue.")
			for _, warning := range surface.Warnings {
				line(os.Stderr, "! %s", warning)
			}
			fmt.Print(phrase.Printable(outline), "\n\n")
		}
	}
	p.surfaces = nil
}
