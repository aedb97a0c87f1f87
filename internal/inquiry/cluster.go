package inquiry

import (
	"cmp"
	"slices"
)

const (
	// slack is how far over batchTokens a cluster may go, so as to keep together what belongs together.
	slack = 1.25
	// refinements is how often the two sides of a split are found anew.
	refinements = 4
)

func tokensOf(nodes []node) (tokens int) {
	for _, n := range nodes {
		tokens += n.tokens
	}
	return tokens
}

// clustersFor returns into how many clusters so many nodes with so many tokens go. It is fewer than the nodes,
// so that a tree ends, and known beforehand, so that its cost is.
func clustersFor(nodes, tokens int) int {
	return max(1, min((tokens+batchTokens-1)/batchTokens, nodes/2))
}

// cluster splits nodes into k groups of about the same size, by halving them again and again:
// by their vectors if all have one, and else between documents.
func cluster(nodes []node, k int) [][]node {
	if k = min(k, len(nodes)); k <= 1 {
		return [][]node{nodes}
	}
	var cut int
	if slices.ContainsFunc(nodes, func(n node) bool { return n.vector == nil }) {
		cut = seam(nodes)
	} else {
		cut = polarise(nodes)
	}
	total, left := tokensOf(nodes), tokensOf(nodes[:cut])
	least := max(1, k/4) // which keeps the halving shallow
	kLeft := min(max((2*k*left+total)/(2*total), least), k-least)
	if float64(left) > slack*float64(kLeft*batchTokens) || float64(total-left) > slack*float64((k-kLeft)*batchTokens) {
		cut = reach(nodes, total*kLeft/k)
	}
	cut = min(max(cut, kLeft), len(nodes)-(k-kLeft))
	return append(cluster(nodes[:cut], kLeft), cluster(nodes[cut:], k-kLeft)...)
}

// reach returns how many nodes come nearest to having so many tokens.
func reach(nodes []node, tokens int) (count int) {
	for ; count < len(nodes) && tokens > nodes[count].tokens/2; count++ {
		tokens -= nodes[count].tokens
	}
	return count
}

// seam returns the start of a document that is nearest to the middle, or with only one, the middle.
func seam(nodes []node) int {
	middle := reach(nodes, tokensOf(nodes)/2)
	for distance := range nodes {
		for _, at := range []int{middle - distance, middle + distance} {
			if 0 < at && at < len(nodes) && nodes[at-1].Documents[0] != nodes[at].Documents[0] {
				return at
			}
		}
	}
	return middle
}

// polarise sorts nodes along the line between their two means, and returns where the second side starts.
func polarise(nodes []node) (cut int) {
	farthest := func(from []float32) []float32 {
		return slices.MinFunc(nodes, func(a, b node) int { return cmp.Compare(dot(a.vector, from), dot(b.vector, from)) }).vector
	}
	first := farthest(centre(nodes))
	second := farthest(first)
	for range refinements {
		middle := (dot(second, second) - dot(first, first)) / 2
		for i := range nodes {
			nodes[i].lean = dot(nodes[i].vector, second) - dot(nodes[i].vector, first) - middle
		}
		slices.SortStableFunc(nodes, func(a, b node) int { return cmp.Compare(a.lean, b.lean) })
		if cut = slices.IndexFunc(nodes, func(n node) bool { return n.lean > 0 }); cut <= 0 {
			return len(nodes) / 2
		}
		first, second = centre(nodes[:cut]), centre(nodes[cut:])
	}
	return cut
}

func centre(nodes []node) []float32 {
	mean := make([]float32, len(nodes[0].vector))
	for _, n := range nodes {
		for i, x := range n.vector {
			mean[i] += x / float32(len(nodes))
		}
	}
	return mean
}

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
