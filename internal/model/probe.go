package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"steward/protocol"
)

const (
	listTimeout  = 20 * time.Second
	localTimeout = 1500 * time.Millisecond
	// testTimeout leaves a local model time to load.
	testTimeout = 3 * time.Minute
)

// Models returns the names of the server's models, sorted.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	bounded, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	list, err := c.sdk(&exchange{}).ListModels(bounded)
	if err != nil {
		_, notJSON := errors.AsType[*json.SyntaxError](err)
		_, otherJSON := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case bounded.Err() != nil:
			err = errStalled
		case notJSON || otherJSON || errors.Is(err, io.EOF):
			err = errNotModelServer
		}
		return nil, c.explain(err)
	}
	names := []string{}
	for _, model := range list.Models {
		if model.ID != "" {
			names = append(names, model.ID)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Test checks that the model answers and can call a tool, without which Steward can do nothing.
func (c *Client) Test(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	reply, err := c.Reply(bounded, Request{
		Messages: []Message{{Role: User, Text: "Call the ping tool now."}},
		Tools:    []Tool{{Name: "ping", Description: "Checks the connection."}},
	}, nil)
	switch {
	case err != nil && ctx.Err() == nil && bounded.Err() != nil:
		return c.explain(errStalled)
	case err != nil:
		return err
	case !slices.ContainsFunc(reply.Message.Calls, func(call Call) bool { return call.Name == "ping" }):
		return final("The model %q answered but did not call the test tool, so choose one that can use tools.", c.model)
	}
	return nil
}

// candidates returns the servers that [FindLocal] asks.
func candidates(baseURLs []string) []protocol.LocalServer {
	if baseURLs == nil {
		list, set := os.LookupEnv("STEWARD_LOCAL_SERVERS")
		if !set {
			return []protocol.LocalServer{
				{Name: "Ollama", BaseURL: "http://127.0.0.1:11434/v1"},
				{Name: "LM Studio", BaseURL: "http://127.0.0.1:1234/v1"},
				{Name: "llama.cpp", BaseURL: "http://127.0.0.1:8080/v1"},
			}
		}
		baseURLs = strings.Fields(strings.ReplaceAll(list, ",", " "))
	}
	servers := make([]protocol.LocalServer, len(baseURLs))
	for i, baseURL := range baseURLs {
		servers[i].BaseURL = baseURL
	}
	return servers
}

// FindLocal returns those of baseURLs at which a model server answers promptly, in order.
//
// With nil baseURLs it tries the usual addresses of Ollama, LM Studio and llama.cpp, or, if
// STEWARD_LOCAL_SERVERS is set at all, only the comma-separated addresses in that.
func FindLocal(ctx context.Context, baseURLs []string) []protocol.LocalServer {
	servers := candidates(baseURLs)
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	var probes sync.WaitGroup
	for i := range servers {
		server := &servers[i]
		probes.Go(func() {
			if client, err := New(protocol.Server{BaseURL: server.BaseURL}, ""); err == nil {
				server.Name = cmp.Or(server.Name, client.base.Host)
				server.Models, _ = client.Models(ctx)
			}
		})
	}
	probes.Wait()
	return slices.DeleteFunc(servers, func(server protocol.LocalServer) bool { return server.Models == nil })
}
