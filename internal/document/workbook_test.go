package document

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"steward/internal/workbook"
)

func TestALockedWorkbookIsReadInPartsWithItsPassword(t *testing.T) {
	var plain bytes.Buffer
	err := workbook.Write(t.Context(), &plain, workbook.NewSheet{Name: "Log", Header: []string{"N"}, Rows: func(yield func([]workbook.Cell, error) bool) {
		for i := 0; i < 1000 && yield([]workbook.Cell{{Kind: workbook.Number, Number: float64(i)}}, nil); i++ {
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	locked, err := excelize.Encrypt(plain.Bytes(), &excelize.Options{Password: "open"})
	if err != nil {
		t.Fatal(err)
	}
	req := Request{Name: "log.xlsx", File: bytes.NewReader(locked), Size: int64(len(locked)), MaxBytes: 6000}
	if _, err := new(Reader).Read(t.Context(), req); !errors.Is(err, ErrLocked) {
		t.Error(err)
	}
	req.Password = "open"
	doc, err := new(Reader).Read(t.Context(), req)
	if err != nil || len(doc.Pages) != 2 || doc.Rest != "3-5" {
		t.Fatal(len(doc.Pages), doc.Rest, err)
	}
	if page := doc.Pages[1]; page.Label != "Log" || !strings.Contains(page.Text, "[row] | A |\n[1] | N |\n[212] | 210 |") {
		t.Error(page)
	}
}
