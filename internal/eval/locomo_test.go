package eval

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEachStageOfTheMemoryFindsWhatOnlyItCan(t *testing.T) {
	const data = `[{"sample_id":"one","conversation":{
		"session_1_date_time":"1:56 pm on 8 May, 2023",
		"session_1":[{"speaker":"A","dia_id":"D1:1","text":"Which sport?"},{"speaker":"B","dia_id":"D1:2","text":"Fencing."}],
		"session_2_date_time":"9:00 am on 2 June, 2023",
		"session_2":[{"speaker":"B","dia_id":"D2:1","text":"Sold the automobile."}]},
	"qa":[{"question":"fencing","evidence":["D1:2; D2:1"],"category":1},{"question":"June","evidence":["D2:1"],"category":2},
		{"question":"sport","evidence":["D1:2"],"category":4},{"question":"car","evidence":["D2:1"],"category":4},
		{"question":"sport","evidence":["D1:1"],"category":5},{"question":"sport","evidence":[],"category":3}]}]`
	b := tiny(t, nil)
	if err := os.WriteFile(filepath.Join(b.Data, "conversations.json"), []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	report, err := runSuite(t, "locomo", b)
	if err != nil {
		t.Fatal(err)
	}
	var recalls []float64
	for _, row := range report.Rows[:4] {
		recalls = append(recalls, row.Figures["one"])
	}
	if diff := cmp.Diff([]float64{0.125, 0.125, 0.375, 0.625}, recalls); diff != "" {
		t.Error(diff)
	}
	if len(report.Attempts) != 4 || !near(attempts(report.Attempts).mean(Attempt.score), report.Rows[5].Figures["recall"]) {
		t.Errorf("the attempts are not the last stage's: %+v", report.Attempts)
	}
	wantPrinted(t, report.Print, "Temporal 1 1 0 0 1.000", "Single-hop 2", "one #2: June 1")
	if vectors := report.Rows[4].Figures; vectors["recall"] < 0.875 || vectors["gain"] != vectors["recall"]-0.625 {
		t.Errorf("with vectors: %v", vectors)
	}
}
