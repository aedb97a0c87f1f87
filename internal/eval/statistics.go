package eval

import (
	"math"
	"math/rand/v2"
	"slices"
)

// mean is NaN for no values.
func mean(values []float64) float64 { return meanOf(values, func(v float64) float64 { return v }) }

func meanOf[E any](items []E, figure func(E) float64) (sum float64) {
	for _, item := range items {
		sum += figure(item)
	}
	return sum / float64(len(items))
}

// standardError is that of the mean, and NaN for fewer than two values.
func standardError(values []float64) float64 {
	middle := mean(values)
	variance := meanOf(values, func(v float64) float64 { return (v - middle) * (v - middle) })
	return math.Sqrt(variance / float64(len(values)-1))
}

// allAmong is the chance that k of n tries, drawn without replacement, are all among c of them: C(c,k) / C(n,k).
func allAmong(n, c, k int) float64 {
	chance := 1.0
	for i := range k {
		chance *= float64(max(c-i, 0)) / float64(n-i)
	}
	return chance
}

// passAny is pass@k for a case that passed c of n tries: the unbiased estimator of Chen et al. (2021).
func passAny(n, c, k int) float64 { return 1 - allAmong(n, n-c, k) }

// passAll is pass^k: the unbiased estimator of Yao et al. (2024).
func passAll(n, c, k int) float64 { return allAmong(n, c, k) }

// z95 is the number of standard deviations that hold 95% of a normal distribution.
const z95 = 1.959963984540054

// wilson is the 95% score interval of a share of n cases.
func wilson(share float64, cases int) (low, high float64) {
	n := float64(cases)
	middle := (share + z95*z95/(2*n)) / (1 + z95*z95/n)
	reach := z95 * math.Sqrt(share*(1-share)/n+z95*z95/(4*n*n)) / (1 + z95*z95/n)
	return max(middle-reach, 0), min(middle+reach, 1)
}

// mcNemar is the exact two-sided chance of so uneven a split, if each case that changed was as likely to go up as down.
func mcNemar(up, down int) float64 {
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	n, tail := up+down, 0.0
	for k := range min(up, down) + 1 {
		tail += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return min(2*tail, 1)
}

// bonettPrice is the 95% interval of the change in a share of paired cases: Wald's, with a case added each way.
func bonettPrice(up, down, cases int) (low, high float64) {
	n := float64(cases + 2)
	rose, fell := float64(up+1)/n, float64(down+1)/n
	change := rose - fell
	reach := z95 * math.Sqrt((rose+fell-change*change)/n)
	return max(change-reach, -1), min(change+reach, 1)
}

// negligible is a difference between two shares or scores that only rounding makes.
const negligible = 1e-9

// permute is the paired permutation test of the mean of changes, each from -1 to 1, with the 95% interval that agrees with it.
//
// To swap the two runs in some of the cases gives as high a mean only if their changes add up to zero or less.
// So the means of random subsets give both the chance and the interval. The draws are the same every time.
func permute(changes []float64) (p, low, high float64) {
	const draws = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	lows, highs := make([]float64, draws), make([]float64, draws)
	atMostZero, atLeastZero := 1.0, 1.0 // the runs as they are count too
	for draw := range draws {
		var sum, size float64
		for some := range slices.Chunk(changes, 64) {
			picks := random.Uint64()
			for i, change := range some {
				picked := float64(picks >> i & 1)
				sum, size = sum+picked*change, size+picked
			}
		}
		if lows[draw], highs[draw] = sum/size, sum/size; size == 0 { // which rules nothing out
			lows[draw], highs[draw] = -1, 1
		}
		if sum < negligible {
			atMostZero++
		}
		if sum > -negligible {
			atLeastZero++
		}
	}
	slices.Sort(lows)
	slices.Sort(highs)
	return min(2*min(atMostZero, atLeastZero)/(draws+1), 1), lows[draws/40-1], highs[draws-draws/40]
}
