package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	signInTime  = 5 * time.Minute
	requestTime = 30 * time.Second
)

// credentials are a token, and what it takes to renew it. They are kept with the keys.
type credentials struct {
	Token        *oauth2.Token    `json:"token"`
	ClientID     string           `json:"client_id"`
	ClientSecret string           `json:"client_secret,omitempty"`
	TokenURL     string           `json:"token_url"`
	AuthStyle    oauth2.AuthStyle `json:"auth_style"`
}

type tokens struct {
	mu      sync.Mutex
	current *oauth2.Token
	// refused is true once the server has turned the current token down.
	refused atomic.Bool
}

// renewable reports whether a second try would come with a new token.
func (r *remote) renewable() bool { return !r.link.server.SignedIn.IsZero() && r.tokens.refused.Load() }

// token returns a good access token, or "" if the user has not signed in.
func (r *remote) token(ctx context.Context) (string, error) {
	if r.link.server.SignedIn.IsZero() {
		return "", nil
	}
	t := &r.tokens
	t.mu.Lock()
	defer t.mu.Unlock()
	refused := t.refused.Swap(false)
	if t.current.Valid() && !refused {
		return t.current.AccessToken, nil
	}
	c, err := r.storedCredentials() // another process may have renewed them
	if err != nil || c.Token == nil {
		return "", err
	}
	if !c.Token.Valid() || refused && t.current != nil && c.Token.AccessToken == t.current.AccessToken {
		if c.Token, err = r.renew(ctx, c); err != nil {
			return "", err
		}
	}
	t.current = c.Token
	return cmp.Or(t.current, &oauth2.Token{}).AccessToken, nil
}

// renew returns nil if the user must sign in again. The request then goes without a token, which gets a challenge.
func (r *remote) renew(ctx context.Context, c credentials) (*oauth2.Token, error) {
	if c.Token.RefreshToken == "" {
		return nil, nil
	}
	client := r.signInClient()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	settings := oauth2.Config{ClientID: c.ClientID, ClientSecret: c.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: c.TokenURL, AuthStyle: c.AuthStyle}}
	// The old refresh token may be spent by the request, so its answer is waited for.
	ctx = context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, client)
	token, err := settings.TokenSource(ctx, &oauth2.Token{RefreshToken: c.Token.RefreshToken}).Token()
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refused.Response.StatusCode < http.StatusInternalServerError {
		return nil, nil
	} else if err != nil {
		return nil, i18n.Errorf("its token could not be renewed: %s", r.link.bounded(err.Error(), 300))
	}
	c.Token = token
	return token, r.keep(c)
}

func (r *remote) signInClient() *http.Client {
	return &http.Client{Transport: r.guard, Timeout: requestTime}
}

func (r *remote) storedCredentials() (c credentials, err error) {
	text, err := r.launch.Secret(r.link.hub.options.Home, tokenSecret)
	if json.Unmarshal([]byte(text), &c) == nil && c.Token != nil {
		r.learn(c)
	}
	return c, err
}

func (r *remote) keep(c credentials) error {
	r.learn(c)
	text, _ := json.Marshal(c) // it has only strings, numbers and a time
	return r.launch.SaveSecret(r.link.hub.options.Home, tokenSecret, string(text))
}

func (r *remote) learn(c credentials) {
	for _, secret := range []string{c.Token.AccessToken, c.Token.RefreshToken, c.ClientSecret} {
		r.link.secrets.learn(secret)
	}
}

// SignIn has the user sign in to a server in their browser, which open shows an address in, and then starts the server.
// Only a person's own act may lead here. If the user does something else to the server meanwhile, the error is [context.Canceled].
func (h *Hub) SignIn(ctx context.Context, name string, open func(address string) error) error {
	s, err := h.Find(name)
	if err != nil {
		return err
	}
	if s.Transport == protocol.MCPStdio {
		return protocol.Errorf(protocol.CodeInvalid, "%s is a program on this computer, and has no sign-in.", name)
	}
	if err := s.Restart(ctx); err != nil && !errors.Is(err, ErrSignIn) { // which gets its challenge
		return err
	}
	if err := s.link.signIn(ctx, open); err != nil {
		return err
	}
	err = h.update(name, func(stored *config.MCPServer) error {
		stored.SignedIn = time.Now().UTC()
		return nil
	})
	if err == nil {
		s, err = h.Find(name)
	}
	if err != nil {
		return err
	}
	return s.Start(ctx)
}

// SignOut forgets a server's token.
func (h *Hub) SignOut(name string) error {
	s, err := h.Find(name)
	if err != nil {
		return err
	}
	s.link.abandonSignIn()
	err = h.update(name, func(stored *config.MCPServer) error {
		stored.SignedIn = time.Time{}
		return nil
	})
	return cmp.Or(err, s.SaveSecret(h.options.Home, tokenSecret, ""))
}

func (l *link) abandonSignIn() {
	l.set(func() {
		if l.signingIn != nil {
			(*l.signingIn)()
			l.signingIn = nil
		}
	})
}

func (l *link) signIn(ctx context.Context, open func(string) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, signInTime, i18n.New("no one signed in within five minutes"))
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	var asked *challenge
	l.set(func() { l.signingIn, asked = &cancel, cmp.Or(l.challenge, &challenge{status: http.StatusUnauthorized}) })
	defer l.set(func() {
		if l.signingIn == &cancel {
			l.signingIn = nil
		}
	})
	launch, err := reveal(l.hub.options.Home, l.server.MCPLaunch, l.secrets)
	if err != nil {
		return err
	}
	r, err := newRemote(l, launch)
	if err == nil {
		err = r.authorize(ctx, asked, open)
	}
	if err == nil || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	err = errors.New(l.bounded(i18n.Explain(err), 500))
	l.log.note("Signing in failed: %v.", err)
	return err
}

func (r *remote) authorize(ctx context.Context, asked *challenge, open func(string) error) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(r.launch.OAuth.Port))))
	if err != nil {
		return err
	}
	defer listener.Close()
	redirect := fmt.Sprintf("http://%s/callback", listener.Addr())
	settings := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: redirect, Client: r.signInClient(), RequestRefreshToken: true, AcceptUnadvertisedIss: true,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "Steward", RedirectURIs: []string{redirect}, TokenEndpointAuthMethod: "none",
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			return r.fetchCode(ctx, listener, args.URL, open)
		},
		NewTokenSource: func(_ context.Context, c *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			return oauth2.StaticTokenSource(token), r.keep(credentials{token, c.ClientID, c.ClientSecret, c.Endpoint.TokenURL, c.Endpoint.AuthStyle})
		},
	}
	if own := r.launch.OAuth; own.ID != "" {
		settings.PreregisteredClient = &oauthex.ClientCredentials{ClientID: own.ID}
		if own.Secret != "" {
			settings.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: own.Secret}
		}
	}
	handler, err := auth.NewAuthorizationCodeHandler(settings)
	if err != nil {
		return err
	}
	return handler.Authorize(ctx, &http.Request{URL: r.address}, &http.Response{StatusCode: asked.status, Header: asked.header, Body: http.NoBody})
}

// fetchCode opens the sign-in page, and waits for the browser to come back with that page's state.
func (r *remote) fetchCode(ctx context.Context, listener net.Listener, page string, open func(string) error) (*auth.AuthorizationResult, error) {
	address, err := netguard.Parse(page)
	if err == nil {
		err = r.guard.Check(ctx, address)
	}
	if err != nil {
		return nil, i18n.Errorf("its sign-in page cannot be opened: %w", err)
	}
	returned := make(chan url.Values, 1)
	server := &http.Server{ReadHeaderTimeout: requestTime, Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		query := request.URL.Query()
		if query.Get("state") != address.Query().Get("state") {
			http.NotFound(w, request)
			return
		}
		text := i18n.Text("You can close this page, and go back to Steward.")
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Content-Length", strconv.Itoa(len(text)))
		fmt.Fprint(w, text)
		_ = http.NewResponseController(w).Flush() // before the server closes
		select {
		case returned <- query:
		default:
		}
	})}
	defer server.Close()
	go func() { _ = server.Serve(listener) }() // it ends with an error when it is closed
	if err := open(page); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case query := <-returned:
		if query.Get("code") == "" {
			return nil, i18n.Errorf("the sign-in was refused: %s", phrase.Clip(cmp.Or(query.Get("error_description"), query.Get("error")), 200))
		}
		return &auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}, nil
	}
}
