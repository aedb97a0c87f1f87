package bert

import (
	"math"
	"testing"
)

func TestHalvesAreWidenedExactly(t *testing.T) {
	for half, want := range map[uint16]float64{
		0x0000: 0, 0x0001: 0x1p-24, 0x03ff: 1023 * 0x1p-24, 0x0400: 0x1p-14, 0x3c00: 1, 0xc100: -2.5, 0x7bff: 65504, 0xfc00: math.Inf(-1),
	} {
		if got := fromHalf(half); float64(got) != want {
			t.Errorf("%#04x is %g, want %g", half, got, want)
		}
	}
}
