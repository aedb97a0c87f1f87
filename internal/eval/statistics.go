package eval

import "math"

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
