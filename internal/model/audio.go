package model

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"steward/internal/i18n"
)

const (
	// audioTimeout allows a server on a slow computer to load its model first.
	audioTimeout = 3 * time.Minute
	// maxAudioAttempts is low, because someone is waiting to read or to hear.
	maxAudioAttempts = 2
	maxAudioBackoff  = 3 * time.Second
)

// ErrNoAudio matches the error of a server that does not know the path of an [AudioRequest].
var ErrNoAudio = i18n.New("not an audio endpoint")

// An AudioRequest is a POST to one of a server's endpoints for sound.
type AudioRequest struct {
	// Path follows the server's address, as /audio/speech does.
	Path        string
	ContentType string
	Body        []byte
	// MaxAnswer is the most bytes that the answer may have.
	MaxAnswer int64
}

// Audio returns the answer to a request. A busy or failing server is tried once more.
// Its errors are sentences for the user, apart from that of a ctx which has ended.
func (c *Client) Audio(ctx context.Context, req AudioRequest) ([]byte, error) {
	for failures := 1; ; failures++ {
		if err := Admit(ctx, c.OnThisPC); err != nil {
			return nil, err
		}
		answer, err := c.audioOnce(ctx, req)
		if err == nil {
			return answer, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		failed, pause := c.explainAudio(err, req.Path), backoff(failures, err)
		if !failed.transient || failures == maxAudioAttempts || pause > maxAudioBackoff {
			return nil, failed
		}
		if err := c.wait(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func (c *Client) audioOnce(ctx context.Context, req AudioRequest) (answer []byte, err error) {
	ctx, cancel := context.WithTimeout(addressedTo(ctx, c.base.Host), audioTimeout)
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = errStalled
		}
		cancel()
	}()
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base.String()+req.Path, bytes.NewReader(req.Body))
	if err != nil {
		return nil, err
	}
	post.Header = c.authorization()
	post.Header.Set("Content-Type", req.ContentType)
	resp, err := new(exchange).send(post)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if answer, err = io.ReadAll(io.LimitReader(resp.Body, req.MaxAnswer+1)); int64(len(answer)) > req.MaxAnswer {
		return nil, errTooLong
	}
	// whisper.cpp's server has given its errors with the status of success.
	if fields, _ := firstValue(answer).(map[string]any); fields["error"] != nil {
		return nil, refusal(http.StatusBadRequest, resp.Header, answer)
	}
	return answer, err
}

// explainAudio is [Client.explain], but for the causes whose remedy differs from that for a chat model.
func (c *Client) explainAudio(err error, path string) *userError {
	host, failed := c.base.Host, c.explain(err)
	refused, isRefusal := errors.AsType[*serverError](err)
	switch {
	case errors.Is(err, errStalled):
		return final("The server at %s gave no answer within three minutes, so try again or choose a smaller model.", host)
	case errors.Is(err, errTooLong):
		return final("The answer of the server at %s is too large, so check its address in Settings, under Voice.", host)
	case !isRefusal:
		return failed
	case c.key == "" && (refused.status == http.StatusUnauthorized || keySign().MatchString(refused.body)):
		return final("The server at %s needs an API key, so enter one in Settings, under Voice.", host)
	case refused.status == http.StatusRequestEntityTooLarge:
		return final("The server at %s finds the request too large, so try a shorter one.", host)
	case failed.wrongAddress:
		return final("Nothing for sound answers at %s, so check the address in Settings, under Voice. It usually ends in /v1.",
			c.base.String()+path).of(ErrNoAudio)
	}
	return failed
}

// IsLoopback reports whether an address is on this PC by its spelling. Unlike [Client.OnThisPC], it asks no server.
func IsLoopback(baseURL string) bool {
	base, err := parseAddress(baseURL)
	return err == nil && (&Client{base: base}).seemsOnThisPC()
}
