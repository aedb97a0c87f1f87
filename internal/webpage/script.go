package webpage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/phrase"
)

// worldName names the isolated world, which shares a page's elements but none of its variables or prototypes.
const worldName = "steward"

// function returns the function that a file of script exports.
func function(script string) string {
	if _, exported, ok := strings.Cut(script, "export default "); ok {
		return strings.TrimSpace(exported)
	}
	return script
}

func (f *Frame) world(ctx context.Context) (runtime.ExecutionContextID, error) {
	world, err := ask(ctx, f.patience, f.Session, page.CreateIsolatedWorld,
		page.CreateIsolatedWorldParams{FrameID: f.ID, WorldName: worldName})
	return world.ExecutionContextID, err
}

// run calls a script in the frame's isolated world. Unless params has an object, it has no this.
func (f *Frame) run(ctx context.Context, script string, params runtime.CallFunctionOnParams) (*runtime.RemoteObject, error) {
	if params.ObjectID == "" {
		var err error
		if params.ExecutionContextID, err = f.world(ctx); err != nil {
			return nil, err
		}
	}
	params.FunctionDeclaration, params.AwaitPromise = function(script), new(true)
	reply, err := ask(ctx, f.patience, f.Session, runtime.CallFunctionOn, params)
	if err == nil && reply.ExceptionDetails != nil {
		err = thrown(reply.ExceptionDetails)
	}
	return reply.Result, err
}

func thrown(details *runtime.ExceptionDetails) error {
	text := details.Text
	if e := details.Exception; e != nil {
		text, _, _ = strings.Cut(e.Description+string(e.Value), "\n    at ")
	}
	return errors.New(phrase.Clip(text, 300))
}

// nodeObjects is the group of the handles that a snapshot's elements have taken. The browser drops it with the document.
const nodeObjects = "steward"

// Object returns the element's handle in the isolated world. Its error is [ErrStale] if the element has left the page.
func (e *Element) Object(ctx context.Context) (runtime.RemoteObjectID, error) {
	id, err := e.resolve(ctx)
	if refused(err) {
		err = stale(e.Ref())
	}
	return id, err
}

// Loose returns a node of the frame that need not be in its document, such as a file input that a script has made.
// Scripts can be called on it, and nothing else is known of it.
func (f *Frame) Loose(node cdp.BackendNodeID) *Element { return &Element{Frame: f, Node: node} }

func (e *Element) resolve(ctx context.Context) (_ runtime.RemoteObjectID, err error) {
	if e.object == "" {
		if e.object, err = e.lookUp(ctx); err != nil {
			return "", err
		}
	}
	if e.snapshot == nil {
		return e.object, nil
	}
	connected, err := e.Frame.run(ctx, connectedScript, runtime.CallFunctionOnParams{ObjectID: e.object})
	if err == nil && string(connected.Value) != "true" {
		err = stale(e.Ref())
	}
	return e.object, err
}

func (e *Element) lookUp(ctx context.Context) (runtime.RemoteObjectID, error) {
	f := e.Frame
	world, err := f.world(ctx)
	if err != nil {
		return "", err
	}
	node, err := ask(ctx, f.patience, f.Session, dom.ResolveNode,
		dom.ResolveNodeParams{BackendNodeID: e.Node, ExecutionContextID: world, ObjectGroup: nodeObjects})
	if err != nil {
		return "", err
	}
	// Another process numbers its nodes anew, so the number alone may name an element of the next document.
	now, err := f.tags(ctx)
	if err != nil {
		return "", err
	}
	if now[f.ID] != f.tag || node.Object.ObjectID == "" {
		return "", stale(e.Ref())
	}
	return node.Object.ObjectID, nil
}

// Call runs a function in the isolated world, with the element as this, and decodes what it returns or promises
// into result, unless that is nil. The function may be a whole file's default export. An argument is JSON,
// or an *Element of the same frame. The error is [ErrStale] if the element has left the page.
func (e *Element) Call(ctx context.Context, script string, result any, args ...any) error {
	id, err := e.Object(ctx)
	if err != nil {
		return err
	}
	params := runtime.CallFunctionOnParams{ObjectID: id, ReturnByValue: new(true)}
	for _, arg := range args {
		var argument runtime.CallArgument
		if other, ok := arg.(*Element); ok {
			argument.ObjectID, err = other.Object(ctx)
		} else {
			argument.Value, err = json.Marshal(arg)
		}
		if err != nil {
			return err
		}
		params.Arguments = append(params.Arguments, &argument)
	}
	value, err := e.Frame.run(ctx, script, params)
	if err != nil || result == nil || len(value.Value) == 0 {
		return err
	}
	return json.Unmarshal(value.Value, result)
}

// A listed is an item of a list that a script returned: a string or a node.
type listed struct {
	text string
	node cdp.BackendNodeID
}

// list runs a script that returns a list of strings and nodes.
func (f *Frame) list(ctx context.Context, script string, on runtime.RemoteObjectID) ([]listed, error) {
	value, err := f.run(ctx, script, runtime.CallFunctionOnParams{
		ObjectID: on, ObjectGroup: nodeObjects,
		SerializationOptions: &runtime.SerializationOptions{Serialization: "deep", MaxDepth: new(int64(1))},
	})
	if err != nil {
		return nil, err
	}
	var items []struct{ Value any }
	if err := json.Unmarshal(value.DeepSerializedValue.Value, &items); err != nil {
		return nil, fmt.Errorf("reading a script's list: %w", err)
	}
	list := make([]listed, len(items))
	for i, item := range items {
		switch value := item.Value.(type) {
		case string:
			list[i].text = value
		case map[string]any:
			id, _ := value["backendNodeId"].(float64)
			list[i].node = cdp.BackendNodeID(id)
		}
	}
	return list, nil
}
