package eval

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 5e-5 }

func TestTheEstimatorsCountEveryDraw(t *testing.T) {
	for n := 1; n <= 9; n++ {
		for c := range n + 1 {
			for k := 1; k <= n; k++ {
				var draws, some, all float64
				for draw := range uint(1) << n {
					if passes := bits.OnesCount(draw & (1<<c - 1)); bits.OnesCount(draw) == k {
						draws, some, all = draws+1, some+float64(min(passes, 1)), all+float64(passes/k)
					}
				}
				if !near(passAny(n, c, k), some/draws) || !near(passAll(n, c, k), all/draws) {
					t.Errorf("%d of %d, k = %d: got %v and %v, want %v and %v", c, n, k, passAny(n, c, k), passAll(n, c, k), some/draws, all/draws)
				}
			}
		}
	}
}

// At each bound, the share that was seen lies 1.96 standard errors away.
func TestWilsonsBoundsSolveTheScoreTest(t *testing.T) {
	for passed := range 21 {
		share := float64(passed) / 20
		low, high := wilson(share, 20)
		for _, bound := range []float64{low, high} {
			if low >= high || !near(math.Abs(share-bound), 1.96*math.Sqrt(bound*(1-bound)/20)) {
				t.Errorf("%d of 20 gives %v to %v", passed, low, high)
			}
		}
	}
}

// everySwap is the share of all ways to swap the runs, case by case, that give as large a change.
func everySwap(changes []float64) (p float64) {
	for swaps := range 1 << len(changes) {
		var seen, swapped float64
		for i, change := range changes {
			seen, swapped = seen+change, swapped+change*float64(1-swaps>>i&1*2)
		}
		if math.Abs(swapped) >= math.Abs(seen)-negligible {
			p++
		}
	}
	return p / float64(int(1)<<len(changes))
}

func TestMcNemarCountsEverySwap(t *testing.T) {
	for up := range 8 {
		for down := range 6 {
			changes := make([]float64, up+down)
			for i := range changes {
				changes[i] = math.Copysign(1, float64(i-down))
			}
			if got, want := mcNemar(up, down), everySwap(changes); !near(got, want) {
				t.Errorf("%d up and %d down: got %v, want %v", up, down, got, want)
			}
		}
	}
	if got := mcNemar(2562, 2438); math.Abs(got-0.082) > 0.001 { // as the normal curve has it
		t.Errorf("of 5,000 cases: %v", got)
	}
}

func TestThePermutationTestComesNearEverySwap(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for n := 1; n <= 12; n++ {
		changes := make([]float64, n)
		for i := range changes {
			changes[i] = float64(random.IntN(6)-1) / 4
		}
		p, low, high := permute(changes)
		if math.Abs(p-everySwap(changes)) > 0.02 || (p < 0.05) != (low > 0 || high < 0) || low > mean(changes) || high < mean(changes) {
			t.Errorf("%v: p is %v, not %v, from %v to %v", changes, p, everySwap(changes), low, high)
		}
	}
}

func TestThePairedIntervalsHoldTheTruth(t *testing.T) {
	random, held := rand.New(rand.NewPCG(7, 7)), 0
	for range 2000 { // of 30 cases, each rises with a chance of 0.2 and falls with one of 0.05
		var moved [20]int
		for range 30 {
			moved[random.IntN(20)]++
		}
		if low, high := bonettPrice(moved[0]+moved[1]+moved[2]+moved[3], moved[4], 30); low < 0.15 && 0.15 < high {
			held++
		}
	}
	if held < 1880 || held > 1960 {
		t.Errorf("%d of 2,000 intervals held it", held)
	}
	changes := make([]float64, 200)
	for i := range changes {
		changes[i] = 0.05 + 0.1*random.NormFloat64()
	}
	_, low, high := permute(changes)
	if reach := 1.972 * standardError(changes); math.Abs(low-mean(changes)+reach) > 5e-4 || math.Abs(high-mean(changes)-reach) > 5e-4 {
		t.Errorf("got %v to %v, and Student's is %v ± %v", low, high, mean(changes), reach)
	}
}
