package speech

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-ole/go-ole"
	"github.com/go-ole/go-ole/oleutil"

	"steward/internal/i18n"
)

// The flags of SpVoice.Speak.
const (
	speakAsync  = 1
	speakPurge  = 2
	speakNotXML = 16
)

// stopMillis is how often a sentence that sounds is checked for having been stopped.
const stopMillis = 20

// voiceLists are where Windows lists its voices. Those that are added in its Settings may be only in the second.
var voiceLists = []string{
	`HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices`,
	`HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices`,
}

var errNoVoice = i18n.New("Windows has no voice for this language, so add one in its Settings, under Time & language and Speech, or choose a speech server.")

// SystemVoice returns the name of the voice that needs no set-up.
func SystemVoice() (name string, err error) {
	err = withSAPI(func(s *sapi, voice *ole.IDispatch) error {
		token := s.object(voice.GetProperty("Voice"))
		if token == nil {
			return errNoVoice
		}
		name = textOf(token.CallMethod("GetDescription", 0))
		return CanPlay()
	})
	return name, err
}

// prepare speaks through SAPI, within this process.
func (v systemVoice) prepare(_ context.Context, sentence Sentence) (Sound, error) {
	return func(ctx context.Context) error {
		return withSAPI(func(s *sapi, voice *ole.IDispatch) error {
			// Any voice makes something of Latin letters, but it passes over a script that it does not know.
			if !s.choose(voice, sentence.Language) && count(sentence.Text, unicode.Latin) == 0 && count(sentence.Text, unicode.L) > 0 {
				return errNoVoice
			}
			if err := CanPlay(); err != nil {
				return err
			}
			if v.speed != 1 { // or else the user's own rate holds. Its ten steps to either side reach a factor of three.
				_, _ = voice.PutProperty("Rate", int(min(max(math.Round(10*math.Log(v.speed)/math.Log(3)), -10), 10)))
			}
			return speak(ctx, voice, sentence.Text)
		})
	}, nil
}

func speak(ctx context.Context, voice *ole.IDispatch, text string) error {
	if _, err := voice.CallMethod("Speak", text, speakAsync|speakNotXML); err != nil {
		return sapiError(err)
	}
	for ctx.Err() == nil {
		done, err := voice.CallMethod("WaitUntilDone", stopMillis)
		if err != nil {
			return sapiError(err)
		}
		if done.Value() == true {
			return nil
		}
	}
	_, _ = voice.CallMethod("Speak", "", speakAsync|speakPurge) // releasing the voice ends its speech too
	return ctx.Err()
}

func sapiError(err error) error {
	cause := strings.TrimSpace(err.Error())
	if failure, ok := errors.AsType[*ole.OleError](err); ok {
		// Of SAPI's own errors Windows has no text, and only their number can be looked up.
		if exception, ok := failure.SubError().(ole.EXCEPINFO); ok && exception.SCODE() != 0 { //nolint:errorlint // it wraps nothing
			cause = fmt.Sprintf("0x%08X", exception.SCODE())
		}
	}
	return i18n.Errorf("The voice of Windows failed (%s), so try it in Windows' Settings, under Speech, or choose a speech server.", cause)
}

// A sapi holds the COM objects of one thread, to release them together.
type sapi struct{ objects []*ole.IDispatch }

// withSAPI calls use with an SpVoice, on a thread that is set up for COM.
func withSAPI(use func(s *sapi, voice *ole.IDispatch) error) error {
	const alreadySetUp = 1 // S_FALSE
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := ole.CoInitializeEx(0, ole.COINIT_MULTITHREADED)
	// Any other error means that the thread is in an apartment of its own, which serves as well.
	if failure, failed := errors.AsType[*ole.OleError](err); !failed || failure.Code() == alreadySetUp {
		defer ole.CoUninitialize()
	}
	s := &sapi{}
	defer func() {
		for _, object := range slices.Backward(s.objects) {
			object.Release()
		}
	}()
	voice, err := s.create("SAPI.SpVoice")
	if err != nil {
		return sapiError(err)
	}
	return use(s, voice)
}

func (s *sapi) create(class string) (*ole.IDispatch, error) {
	unknown, err := oleutil.CreateObject(class)
	if err != nil {
		return nil, err
	}
	defer unknown.Release()
	object, err := unknown.QueryInterface(ole.IID_IDispatch)
	if err == nil {
		s.objects = append(s.objects, object)
	}
	return object, err
}

// object returns the result of a call, or nil if that is no object.
func (s *sapi) object(result *ole.VARIANT, err error) *ole.IDispatch {
	if err != nil || result.ToIDispatch() == nil {
		return nil
	}
	s.objects = append(s.objects, result.ToIDispatch())
	return result.ToIDispatch()
}

// textOf returns the result of a call, or "" if that is no text.
func textOf(result *ole.VARIANT, err error) string {
	if err != nil {
		return ""
	}
	defer result.Clear() //nolint:errcheck // it only frees the text
	return result.ToString()
}

// choose gives voice one that speaks a language, the user's own if that does, and reports whether there is any.
func (s *sapi) choose(voice *ole.IDispatch, code string) bool {
	fits := func(token *ole.IDispatch) bool {
		return token != nil && speaks(textOf(token.CallMethod("GetAttribute", "Language")), code)
	}
	if fits(s.object(voice.GetProperty("Voice"))) {
		return true
	}
	for _, list := range voiceLists {
		if tokens := s.tokens(list); slices.ContainsFunc(tokens, fits) {
			_, err := oleutil.PutPropertyRef(voice, "Voice", tokens[slices.IndexFunc(tokens, fits)])
			return err == nil
		}
	}
	return false
}

// tokens returns the voices in a list, or none if Windows does not have that list.
func (s *sapi) tokens(list string) (tokens []*ole.IDispatch) {
	category, err := s.create("SAPI.SpObjectTokenCategory")
	if err == nil {
		_, err = category.CallMethod("SetId", list, false)
	}
	if err != nil {
		return nil
	}
	all := s.object(category.CallMethod("EnumerateTokens", "", ""))
	for all != nil {
		token := s.object(all.CallMethod("Item", len(tokens))) // which fails past the last
		if token == nil {
			break
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// speaks reports whether the first of a voice's languages, which are written like "804;409", is the one with a code.
func speaks(attribute, code string) bool {
	const withoutRegion = 0x3ff
	first, _, _ := strings.Cut(attribute, ";")
	id, _ := strconv.ParseUint(first, 16, 16) // zero is no language
	return slices.ContainsFunc(languages, func(l language) bool { return l.code == code && l.windows == uint16(id)&withoutRegion })
}
