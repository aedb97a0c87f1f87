package engine

import (
	"context"

	"steward/internal/eval"
	"steward/protocol"
)

// Evaluate runs a suite with the search models in force, which it downloads if need be. It leaves the library alone.
func (e *Engine) Evaluate(ctx context.Context, suite eval.Suite, bench eval.Bench, download func(protocol.Progress)) (eval.Report, error) {
	var err error
	if bench.Models, err = e.fetchSearchModels(ctx, download); err != nil {
		return eval.Report{}, err
	}
	return suite.Run(ctx, bench)
}
