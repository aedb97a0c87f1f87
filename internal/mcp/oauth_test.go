package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

// An authority is a server with its own sign-in. Each token that it issues ends the ones before.
type authority struct {
	url string
	// elsewhere replaces members of its metadata.
	elsewhere map[string]string

	mu              sync.Mutex
	challenge       string
	issued          int
	access, refresh string
}

func newAuthority(t *testing.T) *authority {
	a, mux, server := &authority{}, http.NewServeMux(), mcptest.New().Handler()
	reply := func(w http.ResponseWriter, status int, body map[string]any) {
		for key, address := range a.elsewhere {
			if _, ok := body[key]; ok {
				body[key] = address
			}
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		good := a.access != "" && r.Header.Get("Authorization") == "Bearer "+a.access
		a.mu.Unlock()
		if good {
			server.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+a.url+`/about", scope="notes"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
	mux.HandleFunc("/about", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]any{"resource": a.url + "/mcp", "authorization_servers": []string{cmp.Or(a.elsewhere["authority"], a.url)}})
	})
	mux.HandleFunc("/.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]any{
			"issuer": a.url, "authorization_endpoint": a.url + "/authorize", "token_endpoint": a.url + "/token",
			"registration_endpoint": a.url + "/register", "code_challenge_methods_supported": []string{"S256"},
		})
	})
	mux.HandleFunc("/register", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusCreated, map[string]any{"client_id": "steward", "token_endpoint_auth_method": "none"})
	})
	mux.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.challenge = r.FormValue("code_challenge")
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?code="+r.FormValue("scope")+"&state="+r.FormValue("state"), http.StatusFound)
	})
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		defer a.mu.Unlock()
		byCode := r.FormValue("code") == "notes" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == a.challenge
		if !byCode && (a.refresh == "" || r.FormValue("refresh_token") != a.refresh) {
			reply(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant"})
			return
		}
		a.issued++
		a.access, a.refresh = fmt.Sprint("access-token-", a.issued), fmt.Sprint("refresh-token-", a.issued)
		reply(w, http.StatusOK, map[string]any{"access_token": a.access, "refresh_token": a.refresh, "token_type": "Bearer", "expires_in": 3600})
	})
	a.url = mcptest.Serve(t, mux)
	return a
}

// revoke ends the access token, and with both the refresh token too.
func (a *authority) revoke(both bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.access = ""; both {
		a.refresh = ""
	}
}

// browse stands in for the browser of a user who agrees.
func browse(address string) error {
	response, err := http.Get(address)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestSigningInLastsAndRenewsItself(t *testing.T) {
	t.Parallel()
	a := newAuthority(t)
	b := newBench(t).with(map[string]any{"url": a.url + "/mcp"})
	expect.Equal(t, true, errors.Is(b.server().Start(t.Context()), ErrSignIn))
	expect.Equal(t, protocol.MCPNeedsSignIn, b.server().Describe().State)

	must(t, b.SignIn(t.Context(), "s", func(address string) error {
		expect.Equal(t, protocol.MCPSigningIn, b.server().Describe().State)
		page, _ := url.Parse(address)
		must(t, browse(page.Query().Get("redirect_uri")+"?code=forged&state=guessed"))
		return browse(address)
	}))
	expect.Equal(t, true, b.server().Describe().SignedIn && b.server().Running())
	expect.Equal(t, "[secret]", b.call("echo", `{"text":"access-token-1"}`))

	a.revoke(false)
	expect.Equal(t, "renewed", b.call("echo", `{"text":"renewed"}`))
	b.Close()
	a.revoke(false)
	b = openBench(t, b.options.Home)
	expect.Equal(t, "restarted", b.call("echo", `{"text":"restarted"}`))
	expect.Contains(t, b.keys(), "refresh-token-3")
	expect.Lacks(t, b.stored(), "-token-")

	a.revoke(true)
	expect.Equal(t, true, errors.Is(b.server().Start(t.Context()), ErrSignIn))
	must(t, b.SignIn(t.Context(), "s", browse))
	must(t, b.SignOut("s"))
	expect.Lacks(t, b.keys(), "-token-")
	expect.Equal(t, true, errors.Is(b.server().Start(t.Context()), ErrSignIn))
}

func TestSigningInReachesNoOtherPrivateAddress(t *testing.T) {
	t.Parallel()
	for _, member := range []string{"authority", "registration_endpoint", "authorization_endpoint", "token_endpoint"} {
		a := newAuthority(t)
		a.elsewhere = map[string]string{member: forbidden(t)}
		b := newBench(t).with(map[string]any{"url": a.url + "/mcp"})
		fails(t, b.SignIn(t.Context(), "s", browse), "on this computer or a private network")
		expect.Equal(t, false, b.server().Describe().SignedIn)
	}
}

func TestASignInCanBeRefusedOrAbandoned(t *testing.T) {
	t.Parallel()
	b := newBench(t).with(map[string]any{"url": newAuthority(t).url + "/mcp"})
	fails(t, b.SignIn(t.Context(), "s", func(address string) error {
		page, _ := url.Parse(address)
		return browse(page.Query().Get("redirect_uri") + "?error=access_denied&state=" + page.Query().Get("state"))
	}), "refused: access_denied")
	expect.Equal(t, true, errors.Is(b.SignIn(t.Context(), "s", func(string) error { return b.SignOut("s") }), context.Canceled))
	expect.Equal(t, protocol.MCPNeedsSignIn, b.server().Describe().State)
}
