package retail

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

type calculateArgs struct {
	Expression string `json:"expression" jsonschema:"maxLength=1000" jsonschema_description:"Numbers, + - * / and brackets"`
}

// spaced keeps the parser from taking two operators for one, or for a comment.
var spaced = strings.NewReplacer("+", "+ ", "-", "- ", "/", "/ ")

func (Database) calculate(args calculateArgs) (float64, error) {
	tree, err := parser.ParseExpr(spaced.Replace(args.Expression))
	if err == nil && strings.Trim(args.Expression, "0123456789.+-*/() ") == "" { // no other character is in it
		if value := evaluate(tree); !math.IsNaN(value) && !math.IsInf(value, 0) {
			return cents(value), nil
		}
	}
	return 0, errors.New("this has no value; use only numbers, + - * / and brackets, and do not divide by zero")
}

// evaluate returns NaN for whatever is not arithmetic.
func evaluate(tree ast.Expr) float64 {
	switch e := tree.(type) {
	case *ast.BasicLit:
		if number, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return number
		}
	case *ast.ParenExpr:
		return evaluate(e.X)
	case *ast.UnaryExpr:
		return operate(0, e.Op, evaluate(e.X))
	case *ast.BinaryExpr:
		return operate(evaluate(e.X), e.Op, evaluate(e.Y))
	}
	return math.NaN()
}

func operate(x float64, operator token.Token, y float64) float64 {
	switch {
	case operator == token.ADD:
		return x + y
	case operator == token.SUB:
		return x - y
	case operator == token.MUL:
		return x * y
	case operator == token.QUO && y != 0:
		return x / y
	}
	return math.NaN()
}
