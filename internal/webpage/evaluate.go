package webpage

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/i18n"
)

const evaluationSeconds = 2

var (
	errHoldsPassword = i18n.Errorf("nothing is evaluated in a page that may hold a password%s",
		i18n.ForModel("; one was typed into it or a related tab, or a frame of it could not be checked. It works again once the page is left or reloaded"))
	errSideEffect = i18n.Errorf("the expression could change or send something, and only one that reads is evaluated%s",
		i18n.ForModel("; use the other tools to act on the page"))
	errSlow = i18n.Errorf("the expression took longer than the limit of %d seconds", evaluationSeconds)
)

// Evaluate returns about limit bytes of an expression's value, as JSON. It sees the page's own variables.
//
// No expression can be shown to keep away from a password, so none runs beside one. And the browser stops it
// before any side effect, so none can lie in wait for a password either, or send anything.
func (r Reader) Evaluate(ctx context.Context, expression string, limit int) (string, error) {
	if err := r.holdsNoPassword(ctx); err != nil {
		return "", err
	}
	expression = strings.TrimRight(expression, "; \t\r\n")
	allowed := cmp.Or(r.Evaluation, evaluationSeconds*time.Second)
	reply, err := cdp.Call(ctx, r.Tab, runtime.Evaluate, runtime.EvaluateParams{
		Expression:        fmt.Sprintf("(%s)(() => (%s\n), %d)", function(evaluateScript), expression, 2*limit),
		ThrowOnSideEffect: new(true), Timeout: runtime.TimeDelta(allowed.Milliseconds()), Silent: new(true),
	})
	switch {
	case refused(err) && containsAny(err.Error(), "terminated", "Internal error"):
		return "", errSlow
	case err != nil:
		return "", err
	}
	if err := r.holdsNoPassword(ctx); err != nil {
		return "", err
	}
	if reply.ExceptionDetails != nil {
		if err = thrown(reply.ExceptionDetails); strings.Contains(err.Error(), "side-effect") {
			return "", errSideEffect
		}
		return "", i18n.Errorf("it is not one JavaScript expression: %w", err)
	}
	var value string
	err = json.Unmarshal(reply.Result.Value, &value)
	if value = r.Passwords.Hide(value); len(value) > limit {
		value = strings.ToValidUTF8(value[:limit], "") + "… (cut off)"
	}
	return value, err
}

func (r Reader) holdsNoPassword(ctx context.Context) error {
	for _, tab := range append(r.Kin(), r) {
		s, err := tab.Snapshot(ctx)
		if err != nil {
			return err
		}
		if s.mayHoldPassword {
			return errHoldsPassword
		}
	}
	return nil
}
