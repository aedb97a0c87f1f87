package formula

import (
	"math"
	"time"

	"steward/internal/workbook/numfmt"
)

func dateFunctions() library {
	// onDate is a function whose first argument is a date.
	onDate := func(signature string, apply func(*evaluator, time.Time, []Value) Value) function {
		return typed(signature, func(e *evaluator, a []Value) Value {
			t, ok := e.Epoch.Time(a[0].Number)
			if !ok {
				return errNumber
			}
			return apply(e, t.Round(time.Second), a)
		})
	}
	// onDay leaves out the first two months of 1900, where programs disagree.
	onDay := func(signature string, apply func(*evaluator, time.Time, []Value) Value) function {
		return onDate(signature, func(e *evaluator, t time.Time, a []Value) Value {
			if e.Epoch == numfmt.From1900 && a[0].Number < 61 {
				return e.giveUp()
			}
			return apply(e, t, a)
		})
	}
	type maker = func(string, func(*evaluator, time.Time, []Value) Value) function
	part := func(on maker, of func(time.Time) int) function {
		return on("n", func(_ *evaluator, t time.Time, _ []Value) Value { return integer(of(t)) })
	}
	return library{
		"YEAR":   part(onDay, time.Time.Year),
		"MONTH":  part(onDay, func(t time.Time) int { return int(t.Month()) }),
		"DAY":    part(onDay, time.Time.Day),
		"HOUR":   part(onDate, time.Time.Hour),
		"MINUTE": part(onDate, time.Time.Minute),
		"SECOND": part(onDate, time.Time.Second),
		"WEEKDAY": onDay("nN", func(e *evaluator, t time.Time, a []Value) Value {
			sinceMonday := (int(t.Weekday()) + 6) % 7
			switch a[1].or(1).whole() {
			case 1:
				return integer(int(t.Weekday()) + 1)
			case 2:
				return integer(sinceMonday + 1)
			case 3:
				return integer(sinceMonday)
			}
			return e.giveUp()
		}),
		"EOMONTH": onDay("nn", func(e *evaluator, t time.Time, a []Value) Value {
			return e.date(t.Year(), int(t.Month())+a[1].whole()+1, 0)
		}),
		"EDATE": onDay("nn", func(e *evaluator, t time.Time, a []Value) Value {
			month := int(t.Month()) + a[1].whole()
			last := time.Date(t.Year(), time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day()
			return e.date(t.Year(), month, min(t.Day(), last))
		}),
		"DATE": typed("nnn", func(e *evaluator, a []Value) Value {
			year := a[0].whole()
			if year < 1900 {
				year += 1900
			}
			return e.date(year, a[1].whole(), a[2].whole())
		}),
		"TIME": typed("nnn", func(_ *evaluator, a []Value) Value {
			if seconds := a[0].whole()*3600 + a[1].whole()*60 + a[2].whole(); seconds >= 0 {
				return number(float64(seconds%86400) / 86400)
			}
			return errNumber
		}),
		"DAYS": typed("nn", func(_ *evaluator, a []Value) Value { return number(math.Floor(a[0].Number) - math.Floor(a[1].Number)) }),
		"TODAY": typed("", func(e *evaluator, _ []Value) Value {
			if e.Today.IsZero() {
				return e.giveUp()
			}
			return e.date(e.Today.Year(), int(e.Today.Month()), e.Today.Day())
		}),
	}
}

func (e *evaluator) date(year, month, day int) Value {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if days, ok := e.Epoch.Days(t); ok && t.Year() >= 1900 && t.Year() <= 9999 {
		return number(days)
	}
	return errNumber
}
