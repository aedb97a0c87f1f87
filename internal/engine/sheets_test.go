package engine

import (
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/protocol"
)

func TestASheetIsCreatedEditedAndReadBack(t *testing.T) {
	sheet := args{"columns": []string{"Item", "Cost"}, "rows": [][]any{{"Tea", 2.5}, {"=B2*2", args{"formula": "B2*2"}}}, "totals": []string{"Cost"}}
	edit := args{"path": "a.xlsx", "cells": []args{{"cell": "B2", "value": 10}, {"cell": "A3", "value": nil}}, "append": [][]any{{"Pen", 1}}}
	w := newWorld(t, files{})
	r := w.serve(calls("sheet_create", args{"path": "a.xlsx", "sheets": []args{sheet}}), calls("sheet_edit", edit),
		calls("read_document", args{"path": "a.xlsx"}), say("Done.")).ask(approve, approve)
	contains(t, strings.Join(r.cards[0].Notes, "\n"), "B4 = 7.50")
	equal(t, []string{"The text in A3 starts with = and stays text."}, r.cards[0].Warnings)
	contains(t, r.calls[1].Result, "B5 = 31.00")
	contains(t, r.calls[2].Result, "[2] | Tea | 10.00 |\n[3] | | 20.00 |\n[4] | Pen | 1.00 |\n[5] | Total | 31.00 |")

	before := disktest.Snapshot(t, w.work)
	r = w.serve(calls("sheet_edit", edit)).ask(answer(protocol.DecisionReject))
	equal(t, "Not done: the user did not approve this", r.calls[0].Result)
	equal(t, before, disktest.Snapshot(t, w.work))
}
