package search

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"steward/internal/textedit"
)

const (
	// An automaton gives up past mostStates, or when they hold mostThreads between them.
	mostStates  = 2000
	mostThreads = 1 << 18
	// mostWide is how many moves on characters beyond ASCII it remembers.
	mostWide = 1 << 16

	rowSize = 256
)

// A row is where a state's moves start in the table, or else one of the values below.
type row int32

const (
	unknown row = 0 // the move has yet to be worked out
	matched row = -1
	// lineStart is the first state. The row before it is empty, so that none is at zero.
	lineStart row = rowSize
)

// An automaton tells whether lines match, at one look-up for each byte. Package regexp follows every
// thread of an expression at every byte, which is some 30 times slower. This follows them once for each
// state and character that it meets, and remembers the move. It is for one goroutine.
type automaton struct {
	program *syntax.Prog
	table   []row
	wide    map[move]row
	states  []state
	rows    map[state]row
	threads int
	// asks is what the program asks about the place between two characters.
	asks syntax.EmptyOp
	// narrow is true if only ASCII can be part of a match. Any other byte then counts as a character.
	narrow bool
	// spent is true once there are too many states to remember. Any line may then match.
	spent bool
}

type move struct {
	from row
	on   rune
}

// A state is all that matters of the line so far.
type state struct {
	// threads are the instructions that have been reached, in order, at four bytes each.
	threads string
	// last stands for the last character: -1 for none, or one that is or is not part of a word.
	last rune
}

func newAutomaton(program *syntax.Prog) *automaton {
	a := &automaton{program: program, table: make([]row, rowSize), states: []state{{}}, wide: map[move]row{}, rows: map[state]row{}}
	a.narrow = !slices.ContainsFunc(program.Inst, takesWide)
	for _, inst := range program.Inst {
		if inst.Op == syntax.InstEmptyWidth {
			a.asks |= syntax.EmptyOp(inst.Arg)
		}
	}
	a.rowOf(state{last: -1})
	return a
}

func takesWide(inst syntax.Inst) bool {
	const longS, kelvin = 'ſ', '\u212a' // which s and k match in any case
	return len(inst.Rune) > 0 && (slices.Max(inst.Rune) >= utf8.RuneSelf || inst.MatchRune(longS) || inst.MatchRune(kelvin))
}

// find returns an offset in the first of some whole lines that may match, or -1 if none does.
// It errs only towards a match: when it is spent, and on the nothing between CR and LF or within a character.
func (a *automaton) find(text []byte) int {
	if a.spent || len(text) == 0 {
		return 0
	}
	at, table := lineStart, a.table
	for i := 0; i < len(text); i++ {
		moves := (*[rowSize]row)(table[at:])
		// Most bytes leave the state as it is. In this loop none has to wait for the look-up before it.
		for i < len(text)-1 && moves[text[i]] == at {
			i++
		}
		next := moves[text[i]]
		if next <= unknown {
			r, size := rune(text[i]), 1
			if !a.narrow {
				r, size = utf8.DecodeRune(text[i:])
			}
			if next = a.follow(at, r); next == matched {
				return i
			}
			i, table = i+size-1, a.table
		}
		at = next
	}
	if len(textedit.TrimEnding(text)) == len(text) && a.follow(at, '\n') == matched {
		return len(text) - 1
	}
	return -1
}

func (a *automaton) follow(from row, r rune) row {
	if r < utf8.RuneSelf || a.narrow {
		if a.table[int(from)+int(r)] == unknown {
			next := a.step(a.states[from/rowSize], r) // which may move the table
			a.table[int(from)+int(r)] = next
		}
		return a.table[int(from)+int(r)]
	}
	next, known := a.wide[move{from, r}]
	if !known {
		if len(a.wide) == mostWide {
			clear(a.wide)
		}
		next = a.step(a.states[from/rowSize], r)
		a.wide[move{from, r}] = next
	}
	return next
}

// step takes every thread of a state, and a new one, past a character.
func (a *automaton) step(from state, r rune) row {
	if r == '\n' || r == '\r' {
		r = -1
	}
	holds := syntax.EmptyOpContext(from.last, r)
	pending, seen := append(unpack(from.threads), uint32(a.program.Start)), map[uint32]bool{}
	var reached []uint32
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &a.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return matched
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^holds == 0 {
				pending = append(pending, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(r) {
				reached = append(reached, inst.Out)
			}
		}
	}
	switch {
	case r == -1:
		return lineStart
	case a.asks&^(syntax.EmptyEndLine|syntax.EmptyEndText) == 0: // the last character is of no account
		return a.rowOf(state{pack(reached), -1})
	case syntax.IsWordChar(r) && a.asks&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0:
		return a.rowOf(state{pack(reached), 'a'})
	}
	return a.rowOf(state{pack(reached), ' '})
}

func (a *automaton) rowOf(s state) row {
	if at, known := a.rows[s]; known {
		return at
	}
	if a.threads += len(s.threads) / 4; len(a.states) > mostStates || a.threads > mostThreads {
		a.spent = true
		return matched
	}
	at := row(len(a.table))
	a.table, a.states, a.rows[s] = append(a.table, make([]row, rowSize)...), append(a.states, s), at
	return at
}

func pack(threads []uint32) string {
	slices.Sort(threads)
	var packed []byte
	for _, pc := range slices.Compact(threads) {
		packed = binary.NativeEndian.AppendUint32(packed, pc)
	}
	return string(packed)
}

func unpack(packed string) (threads []uint32) {
	for pc := range slices.Chunk([]byte(packed), 4) {
		threads = append(threads, binary.NativeEndian.Uint32(pc))
	}
	return threads
}
