package task

import (
	"database/sql"
	"errors"
	"slices"
	"time"

	"steward/internal/store"
	"steward/protocol"
)

// Book enters one request in the account of today and its model, and of t unless that is nil.
// It is reported if the server charged for it.
func (l *Ledger) Book(t *Task, share protocol.Share, reported bool) error {
	now, id := time.Now(), ""
	if t != nil {
		id = t.ID
	}
	key := []any{now.Format(time.DateOnly), id, share.Host, share.Model}
	return l.db.Write(func(tx *sql.Tx) error {
		var before protocol.Usage
		err := tx.QueryRow(`SELECT usage FROM spending WHERE day = ? AND task = ? AND host = ? AND model = ?`, key...).
			Scan(store.JSON{V: &before})
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		_, err = tx.Exec(`REPLACE INTO spending (day, task, host, model, usage, reported, at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			append(key, store.JSON{V: before.Plus(share.Usage)}, reported, now.UnixMilli())...)
		return err
	})
}

// Shares returns what the task has spent on each model.
func (t *Task) Shares() ([]protocol.Share, error) {
	days, err := t.ledger.days(`task = ?`, t.ID)
	var shares []protocol.Share
	for _, day := range days {
		for _, share := range day.Models {
			shares = addShare(shares, share)
		}
	}
	return shares, err
}

// Spent returns what a conversation's own tasks have spent, with their requests on the side.
func (l *Ledger) Spent(conversation string) (spent protocol.Usage, err error) {
	err = l.db.QueryRow(`SELECT total(usage ->> 'cost'), coalesce(sum(usage ->> 'input_tokens'), 0),
		coalesce(sum(usage ->> 'output_tokens'), 0), coalesce(sum(usage ->> 'requests'), 0),
		coalesce(sum(usage ->> 'unpriced'), 0), coalesce(max(usage ->> 'estimated'), 0)
		FROM spending WHERE task IN (SELECT id FROM tasks WHERE conversation = ?)`, conversation).
		Scan(&spent.Cost, &spent.InputTokens, &spent.OutputTokens, &spent.Requests, &spent.Unpriced, &spent.Estimated)
	return spent, err
}

// CostToday returns what the tasks of all processes have spent today, in US dollars.
func (l *Ledger) CostToday() (cost float64, err error) {
	err = l.db.QueryRow(`SELECT total(usage ->> 'cost') FROM spending WHERE day = ?`, time.Now().Format(time.DateOnly)).Scan(&cost)
	return cost, err
}

// Days returns today's spending, and then that of the days with a request among the count that end with it.
func (l *Ledger) Days(count int) ([]protocol.Day, error) {
	now := time.Now()
	today := now.Format(time.DateOnly)
	days, err := l.days(`day BETWEEN ? AND ?`, now.AddDate(0, 0, 1-count).Format(time.DateOnly), today)
	if len(days) == 0 || days[0].Date != today {
		days = slices.Insert(days, 0, protocol.Day{Date: today, Models: []protocol.Share{}})
	}
	return days, err
}

// ReportsCost reports whether a model's server charged for its last request.
func (l *Ledger) ReportsCost(id protocol.ModelID) (bool, error) {
	last, err := store.All(l.db, store.One[bool],
		`SELECT reported FROM spending WHERE host = ? AND model = ? ORDER BY at DESC LIMIT 1`, id.Host, id.Model)
	return slices.Contains(last, true), err
}

func (l *Ledger) days(where string, args ...any) ([]protocol.Day, error) {
	type row struct {
		date string
		protocol.Share
	}
	columns := func(r *row) []any { return []any{&r.date, &r.Host, &r.Model, store.JSON{V: &r.Usage}} }
	rows, err := store.All(l.db, columns,
		`SELECT day, host, model, usage FROM spending WHERE `+where+` ORDER BY day DESC, model, host`, args...)
	var days []protocol.Day
	for i, r := range rows {
		if i == 0 || r.date != rows[i-1].date {
			days = append(days, protocol.Day{Date: r.date})
		}
		day := &days[len(days)-1]
		day.Usage, day.Models = day.Usage.Plus(r.Usage), addShare(day.Models, r.Share)
	}
	return days, err
}

func addShare(shares []protocol.Share, more protocol.Share) []protocol.Share {
	at := slices.IndexFunc(shares, func(s protocol.Share) bool { return s.ModelID == more.ModelID })
	if at < 0 {
		return append(shares, more)
	}
	shares[at].Usage = shares[at].Usage.Plus(more.Usage)
	return shares
}
