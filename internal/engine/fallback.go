package engine

import (
	"context"
	"errors"
	"sync"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// A failover is a model that turns to the next fallback when its server fails, and stays
// there for the rest of its task. It is safe for concurrent use.
type failover struct {
	connect  func(protocol.Server) (*link, error)
	announce func(protocol.Body) error
	// equip readies a fallback for the task.
	equip func(*link)

	mu      sync.Mutex
	current *link
	spares  []protocol.Fallback
	// private is true once a model was in use that is not surely in the cloud.
	private bool
	// passed says which fallbacks were left out, and why.
	passed string
}

func (f *failover) link() *link {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

// Reply implements [model.Model]. Even a failed reply names its model.
func (f *failover) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	for {
		current := f.link()
		reply, err := current.Reply(ctx, req, stream)
		reply.Model = current.name
		if err == nil || ctx.Err() != nil || !isOutage(err) {
			return reply, err
		}
		if err := f.leave(ctx, current, err); err != nil {
			return reply, err
		}
	}
}

// isOutage reports whether err lies with the server, and not with the request or a limit of the user's.
func isOutage(err error) bool {
	return !task.Ends(err) && !errors.Is(err, model.ErrOverflow) && !errors.Is(err, model.ErrLocalOnly)
}

// leave puts the next fallback that may be used in the place of failed. With none left, it returns cause.
func (f *failover) leave(ctx context.Context, failed *link, cause error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.current != failed { // a subtask was here first
		return nil
	}
	for len(f.spares) > 0 {
		f.private = f.private || failed.place(ctx) != model.Cloud
		spare := f.spares[0]
		next, err := f.connect(spare.Server)
		if err == nil && f.private && !spare.AllowCloud && next.place(ctx) != model.Local {
			err = i18n.New("It is not local, and may take over from a local model only if you allow that in Settings.")
		}
		if err == nil {
			err = model.Admit(ctx, next.onThisPC)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		f.spares = f.spares[1:]
		if err == nil {
			next.Model = fitted{next.Model, next.info}
			f.equip(next)
			f.current = next
			return f.announce(protocol.ModelSwitched{Model: next.name, Host: next.host, Cause: i18n.Explain(cause)})
		}
		f.passed += i18n.Sprintf(" The fallback %q was left out. %v", spare.Server.Model, err)
	}
	return i18n.Errorf("%w%s", cause, f.passed)
}

// A fitted model reports an overflow before its server can. The loop sized its
// requests for the first model, and some servers cut what is too long for them.
type fitted struct {
	model.Model
	info func(context.Context) model.Info
}

// Reply implements [model.Model].
func (f fitted) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	if window := f.info(ctx).Window; window > 0 && model.EstimateTokens(req) > window {
		return model.Reply{}, model.Overflow(window)
	}
	return f.Model.Reply(ctx, req, stream)
}
