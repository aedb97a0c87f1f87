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

func TestAPastedScanIsReportedAsOne(t *testing.T) {
	for page, scan := range map[string]bool{`<img src="a.png">`: true, `<img alt="Logo">Invoice`: false, "<p>[Picture]": false} {
		doc, err := reader.Read(t.Context(), request(t, "a.html", page, ""))
		if err != nil || doc.Pages[0].Scan != scan || (doc.Note != "") != scan {
			t.Errorf("%s: got %+v, %v", page, doc, err)
		}
	}
}
