package voice

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"mime/multipart"
	"net/textproto"
	"regexp"
	"strings"
	"unicode"

	"steward/internal/model"
	"steward/protocol"
)

const (
	// maxAnswer leaves room for the segments and tokens that LocalAI adds.
	maxAnswer = 2 << 20
	// whisperCppPath is where whisper.cpp's server listens, unless it is told otherwise.
	whisperCppPath = "/inference"
)

var (
	// soundTag is how Whisper notes a sound that is not speech, such as [BLANK_AUDIO].
	soundTag = regexp.MustCompile(`\[[A-Z_ ]{4,}\]`)
	// onlySounds matches a text of nothing but such notes, in any of their spellings.
	onlySounds = regexp.MustCompile(`^(?:\[[^\]]*\]|\([^)]*\)|（[^）]*）|\*[^*]*\*|[\s.♪])*$`)
)

// A Transcriber turns speech into text at one endpoint.
type Transcriber struct {
	// Client is that of the endpoint in Settings.
	Client   *model.Client
	Settings protocol.DictationSettings
}

// Transcribe returns the words in a recording, on one line. If the recording itself is at fault,
// and so another attempt is of no use, the error has the code [protocol.CodeInvalid].
func (t Transcriber) Transcribe(ctx context.Context, wav []byte) (string, error) {
	if err := check(wav); err != nil {
		return "", err
	}
	text, err := t.ask(ctx, wav)
	if err != nil {
		return "", err
	}
	if text = tidy(text); onlySounds.MatchString(text) {
		return "", protocol.Errorf(protocol.CodeInvalid, "No words were recognised. Try again, closer to the microphone.")
	}
	return text, nil
}

// Test sends a second of a tone, and checks that the answer is a transcription.
func (t Transcriber) Test(ctx context.Context) error {
	_, err := t.ask(ctx, tone())
	return err
}

func (t Transcriber) ask(ctx context.Context, wav []byte) (string, error) {
	answer, err := t.Client.Audio(ctx, t.request(wav))
	if err != nil {
		return "", err
	}
	var transcription struct{ Text *string }
	if json.Unmarshal(answer, &transcription) != nil || transcription.Text == nil {
		return "", protocol.Errorf(protocol.CodeSetup,
			"What answers at %s gives no transcription, so check the address in Settings, under Voice.", t.Settings.Endpoint.BaseURL)
	}
	return *transcription.Text, nil
}

func (t Transcriber) request(wav []byte) model.AudioRequest {
	path, language := "/audio/transcriptions", t.Settings.Language
	if strings.HasSuffix(t.Settings.Endpoint.BaseURL, whisperCppPath) {
		// It takes all speech for English unless it is told "auto", which is no language to the others.
		path, language = "", cmp.Or(language, "auto")
	}
	// Writing to a buffer cannot fail.
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, field := range [][2]string{{"model", t.Settings.Endpoint.Model}, {"language", language}, {"response_format", "json"}} {
		if name, value := field[0], field[1]; value != "" {
			_ = form.WriteField(name, value)
		}
	}
	file, _ := form.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition("file", "speech.wav")}, "Content-Type": {"audio/wav"},
	})
	_, _ = file.Write(wav)
	_ = form.Close()
	return model.AudioRequest{Path: path, ContentType: form.FormDataContentType(), Body: body.Bytes(), MaxAnswer: maxAnswer}
}

func tidy(text string) string {
	// whisper.cpp ends each segment with a line break, even within a word. A new word brings its own space.
	if strings.HasSuffix(text, "\n") && (strings.HasPrefix(text, " ") || strings.ContainsFunc(text, isHan)) {
		text = strings.ReplaceAll(text, "\n", "")
	}
	// The words count as the user's own once they are sent, so none may be invisible. Some scripts need the joiners.
	apart := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) && !unicode.Is(unicode.Join_Control, r)
	}
	return strings.Join(strings.FieldsFunc(soundTag.ReplaceAllString(text, " "), apart), " ")
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }
