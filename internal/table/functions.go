package table

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"zombiezen.com/go/sqlite"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// defineFunctions replaces the functions of SQLite that go wrong in silence on an office's data:
// sums and roundings that are off by a binary fraction, sums that take text for 0, and letter case beyond ASCII.
func (db *database) defineFunctions() error {
	errs := []error{db.conn.SetCollation("ANYCASE", compareFolded), db.conn.SetCollation("DIGITS", compareCodes)}
	define := func(name string, impl sqlite.FunctionImpl) {
		impl.Deterministic, impl.AllowIndirect = true, true
		errs = append(errs, db.conn.CreateFunction(name, &impl))
	}
	for _, name := range []string{"sum", "total", "avg"} {
		define(name, sqlite.FunctionImpl{NArgs: 1, MakeAggregate: func(sqlite.Context) (sqlite.AggregateFunction, error) {
			return &decimalSum{db: db, name: name}, nil
		}})
	}
	define("round", sqlite.FunctionImpl{NArgs: 1, Scalar: round})
	define("round", sqlite.FunctionImpl{NArgs: 2, Scalar: round})
	define("lower", onText(strings.ToLower))
	define("upper", onText(strings.ToUpper))
	define("regexp", db.matcher(func(pattern string) string { return pattern }))
	if db.find(func(c *column) bool { return c.beyondCase }) != nil { // SQLite's own is quicker
		define("like", db.matcher(likePattern))
	}
	return errors.Join(errs...)
}

func compareFolded(a, b string) int {
	for a != "" && b != "" {
		x, n := utf8.DecodeRuneInString(a)
		y, m := utf8.DecodeRuneInString(b)
		if order := cmp.Compare(unicode.ToLower(x), unicode.ToLower(y)); order != 0 {
			return order
		}
		a, b = a[n:], b[m:]
	}
	return cmp.Compare(len(a), len(b))
}

// round takes 2.675 to 2.68 as spreadsheets do, though its float is a little less.
func round(_ sqlite.Context, args []sqlite.Value) (sqlite.Value, error) {
	x, places := args[0], args[len(args)-1]
	if x.Type() == sqlite.TypeNull || places.Type() == sqlite.TypeNull {
		return sqlite.Value{}, nil
	}
	scale := 1.0
	if len(args) > 1 {
		scale = math.Pow10(min(max(places.Int(), -maxDigits), maxDigits))
	}
	if scaled := x.Float() * scale; math.Abs(scaled) < 1e15 {
		return sqlite.FloatValue(significant(math.Round(significant(scaled)) / scale)), nil
	}
	return sqlite.FloatValue(x.Float()), nil
}

func onText(change func(string) string) sqlite.FunctionImpl {
	return sqlite.FunctionImpl{NArgs: 1, Scalar: func(_ sqlite.Context, args []sqlite.Value) (sqlite.Value, error) {
		if args[0].Type() == sqlite.TypeNull {
			return sqlite.Value{}, nil
		}
		return sqlite.TextValue(change(args[0].Text())), nil
	}}
}

// matcher is a function of a pattern and a text. Like the others here, it fails by stopping
// the query, since the binding hands a returned error to SQLite as the function's value.
func (db *database) matcher(translate func(pattern string) string) sqlite.FunctionImpl {
	const mostKept = 256
	compiled := map[string]*regexp.Regexp{}
	return sqlite.FunctionImpl{NArgs: 2, Scalar: func(_ sqlite.Context, args []sqlite.Value) (sqlite.Value, error) {
		if args[0].Type() == sqlite.TypeNull || args[1].Type() == sqlite.TypeNull {
			return sqlite.Value{}, nil
		}
		pattern := args[0].Text()
		if compiled[pattern] == nil {
			if len(compiled) == mostKept {
				clear(compiled)
			}
			var err error
			if compiled[pattern], err = compile(pattern, translate); err != nil {
				db.stop(i18n.Errorf("the pattern %q is wrong: %w", phrase.Clip(pattern, 60), err))
				return sqlite.Value{}, nil
			}
		}
		if db.ctx.Err() == nil && compiled[pattern].MatchString(args[1].Text()) {
			return sqlite.IntegerValue(1), nil
		}
		return sqlite.IntegerValue(0), nil
	}}
}

// compile bounds a pattern also with its repeats written out, which is what its time and memory go by.
func compile(pattern string, translate func(string) string) (*regexp.Regexp, error) {
	tooLong := i18n.Errorf("it is longer than %d bytes", maxPattern)
	if len(pattern) > maxPattern {
		return nil, tooLong
	}
	pattern = translate(pattern)
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > 3*maxPattern {
		return nil, tooLong
	}
	return regexp.Compile(pattern)
}

func likePattern(pattern string) string {
	return "(?is)^" + strings.NewReplacer("%", ".*", "_", ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "_"))) + "$"
}

// A decimalSum adds amounts exactly, so that 0.1 and 0.2 compare equal to 0.3.
type decimalSum struct {
	db           *database
	name         string
	count, reals int64
	// The sum is wholes + parts/partsInOne + rest - lost.
	wholes, parts int64
	rest, lost    float64 // of values with more places, by Kahan's method
}

const partsInOne = 10_000

func (s *decimalSum) Step(_ sqlite.Context, args []sqlite.Value) error { return s.add(args[0], 1) }

func (s *decimalSum) WindowInverse(_ sqlite.Context, args []sqlite.Value) error {
	return s.add(args[0], -1)
}

func (s *decimalSum) add(value sqlite.Value, sign int64) error {
	var x float64
	switch value.Type() {
	case sqlite.TypeNull:
		return nil
	case sqlite.TypeInteger, sqlite.TypeFloat:
		x = value.Float()
	default:
		var err error
		if x, err = strconv.ParseFloat(value.Text(), 64); err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			s.db.stop(i18n.Errorf("%s() met the text %q, which is no number; leave such rows out with WHERE", s.name, phrase.Clip(value.Text(), 60)))
			return nil
		}
	}
	s.count += sign
	if value.Type() != sqlite.TypeInteger {
		s.reals += sign
	}
	const safe = 1 << 61
	switch parts := math.Round(x * partsInOne); {
	case value.Type() == sqlite.TypeInteger && math.Abs(x) < safe && -safe < s.wholes && s.wholes < safe:
		s.wholes += sign * value.Int64()
	case math.Abs(x) < 1e11 && math.Abs(parts/partsInOne-x) <= math.Abs(x)*4e-16 && -safe < s.parts && s.parts < safe:
		s.parts += sign * int64(parts)
	default:
		step := float64(sign)*x - s.lost
		sum := s.rest + step
		s.rest, s.lost = sum, sum-s.rest-step
	}
	return nil
}

func (s *decimalSum) WindowValue(sqlite.Context) (sqlite.Value, error) {
	sum := (float64(s.wholes)*partsInOne+float64(s.parts))/partsInOne + s.rest
	switch {
	case s.name == "total":
		return sqlite.FloatValue(sum), nil
	case s.count == 0:
		return sqlite.Value{}, nil
	case s.name == "avg":
		return sqlite.FloatValue(sum / float64(s.count)), nil
	case s.reals == 0 && s.parts == 0 && s.rest == 0:
		return sqlite.IntegerValue(s.wholes), nil
	}
	return sqlite.FloatValue(sum), nil
}

func (*decimalSum) Finalize(sqlite.Context) {}
