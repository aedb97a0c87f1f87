package document

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"steward/internal/convert"
)

func TestAConversionHasATimeLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := converted(t.Context(), Request{}, func(ctx context.Context) (convert.Text, error) {
			<-ctx.Done()
			return convert.Text{}, ctx.Err()
		})
		if !errors.Is(err, errSlowConversion) {
			t.Errorf("got %v", err)
		}
	})
}
