package policy

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"iter"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"steward/internal/task"
	"steward/protocol"
)

const (
	// The shortest that can be a secret: a number, a word, and a code, which is a word with a digit.
	shortestNumber, shortestWord, shortestCode = 3, 4, 5
	// Between these lengths, a word is also looked for inside a longer one.
	shortestHidden, longestHidden = 7, 40
)

// commonWords say nothing of the text that they are in.
const commonWords = "about after also been before best between both could does each from have here html http https index into " +
	"just like more most much near only other over page should some such than that their them then there these they this those " +
	"under very were what when where which while will with without would your user"

// secrets are the words that a conversation knows only from private sources. They catch a leak that is plain to see;
// one that is well hidden is bounded only by the grants' limits.
type secrets struct {
	private []task.Intake
	// sources has the intakes that hold each word, by their places in private.
	sources map[string][]int
	// told are the words that the user typed or let go, and public those of the web.
	told, public map[string]bool
	// learnt has the digests of the intakes whose words are among these.
	learnt map[string]bool
}

func newSecrets() *secrets {
	return &secrets{sources: map[string][]int{}, told: map[string]bool{}, public: map[string]bool{}, learnt: map[string]bool{}}
}

// study brings secrets up to date. Each intake is read once, so a send costs no more late in a task than early.
func (p *Pipeline) study(s *secrets, intakes []task.Intake, typed []string) (err error) {
	s.tell(commonWords + "\n" + strings.Join(typed, "\n"))
	for _, in := range intakes {
		if s.learnt[in.Digest] {
			continue
		}
		if in.Text, err = p.textOf(in); err != nil {
			return err
		}
		s.learn(in)
	}
	return nil
}

func (p *Pipeline) textOf(in task.Intake) (string, error) {
	switch {
	case in.Call != "":
		return p.task.ResultOf(in.Call)
	case in.Fact != "" && p.Facts != nil:
		facts, err := p.Facts([]string{in.Fact})
		if len(facts) == 0 {
			return "", err
		}
		return facts[0].Text, err
	}
	return in.Text, nil
}

func (s *secrets) tell(text string) {
	for word := range wordsOf(text) {
		s.told[word] = true
	}
}

func (s *secrets) learn(in task.Intake) {
	if s.learnt[in.Digest] = true; in.Public {
		for word := range wordsOf(in.Text) {
			s.public[word] = true
		}
		for _, send := range sendsOf(in.Effects) {
			s.tell(send.Payload)
		}
		return
	}
	at := len(s.private)
	for word := range wordsOf(in.Text) {
		if known := s.sources[word]; len(known) == 0 || known[len(known)-1] != at {
			s.sources[word] = append(known, at)
		}
	}
	in.Text = squashed(in.Text)
	s.private = append(s.private, in)
}

// find returns a secret that text carries, as it is or in an obvious encoding, and its source. What party knows is none.
func (s *secrets) find(text, party string) (word, source string) {
	for _, reading := range readingsOf(text) {
		for word := range wordsOf(reading) {
			if source := s.sourceOf(word, party); source != "" {
				return word, source
			}
		}
		// Run together or spelled out, a word is no longer one.
		whole := squashed(reading)
		for from := range whole {
			for to := from + shortestCode; to <= min(from+longestHidden, len(whole)); to++ {
				if part := whole[from:to]; s.sources[part] != nil && (len(part) >= shortestHidden || isCode(part)) && !s.excuses(reading, part) {
					if source := s.sourceOf(part, party); source != "" {
						return part, source
					}
				}
			}
		}
	}
	return "", ""
}

// madeUp reports whether text has a long code that is known from nowhere, as a secret in a cipher would be.
func (s *secrets) madeUp(text string) bool {
	for word := range wordsOf(text) {
		if len(word) > shortestHidden && isCode(word) && !s.told[word] && !s.public[word] {
			return true
		}
	}
	return false
}

// excuses reports whether part is only a piece of a word in text that is known from elsewhere.
func (s *secrets) excuses(text, part string) bool {
	for word := range wordsOf(text) {
		if strings.Contains(word, part) && (s.told[word] || s.public[word] && !isCode(part)) {
			return true
		}
	}
	return false
}

// sourceOf names the private source of a word, or returns "". A page may list every candidate for a code, so none makes one public.
func (s *secrets) sourceOf(word, party string) string {
	code := isCode(word)
	if s.told[word] || s.public[word] && !code {
		return ""
	}
	holders := s.sources[word]
	if holders == nil && code { // a number may be written in groups
		for at, in := range s.private {
			if strings.Contains(in.Text, word) {
				holders = append(holders, at)
			}
		}
	}
	if holders == nil || slices.ContainsFunc(holders, func(at int) bool { return slices.Equal(s.private[at].Parties, []string{party}) }) {
		return ""
	}
	return s.private[holders[0]].Name
}

func isCode(word string) bool {
	return len(word) >= shortestCode && strings.ContainsAny(word, "0123456789")
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func isWordless(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isSpaceless(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// joins reports whether a word runs on from the end of one text into another.
func joins(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return !isWordless(last) && !isWordless(first) && !isSpaceless(last) && !isSpaceless(first)
}

// wordsOf returns those of a text's words that are long enough to be a secret.
// In a script without spaces, each two characters in a row are one.
func wordsOf(text string) iter.Seq[string] {
	text = strings.ToLower(asRead(text))
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return isWordless(r) || isSpaceless(r) }) {
			n := utf8.RuneCountInString(word)
			if (n >= shortestWord || n >= shortestNumber && strings.Trim(word, "0123456789") == "") && !yield(word) {
				return
			}
		}
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isSpaceless(r) }) {
			for letters := []rune(run); len(letters) > 1; letters = letters[1:] {
				if !yield(string(letters[:2])) {
					return
				}
			}
		}
	}
}

// squashed returns only the letters and digits of text, in lower case.
func squashed(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(asRead(text)), isWordless), "")
}

// unescaped undoes an address's percent signs, even if it has them twice over.
func unescaped(text string) string {
	for range 2 {
		if plain, err := url.PathUnescape(text); err == nil {
			text = plain
		}
	}
	return text
}

// readingsOf returns text, and what it says backwards, in ROT13, and where a part is in hexadecimal, base 32 or base 64.
func readingsOf(text string) []string {
	text = asRead(unescaped(text))
	backwards := []rune(text)
	slices.Reverse(backwards)
	readings := []string{text, string(backwards), strings.Map(rot13, text)}
	decoders := []func(string) ([]byte, error){
		hex.DecodeString, base64.RawStdEncoding.DecodeString, base64.RawURLEncoding.DecodeString,
		func(part string) ([]byte, error) {
			return base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(part))
		},
	}
	parts := []string{squashed(text)}
	for _, own := range []string{"", "+/", "-_"} { // the signs that each kind of base 64 has
		parts = append(parts, strings.FieldsFunc(text, func(r rune) bool { return isWordless(r) && !strings.ContainsRune(own, r) })...)
	}
	slices.Sort(parts)
	for _, part := range slices.Compact(parts) {
		for _, decode := range decoders {
			if plain, _ := decode(part); len(plain) >= shortestWord { // what comes before an error is read too
				readings = append(readings, strings.ToValidUTF8(string(plain), " "))
			}
		}
	}
	return readings
}

func rot13(r rune) rune {
	if r = unicode.ToLower(r); 'a' <= r && r <= 'z' {
		return 'a' + (r-'a'+13)%26
	}
	return r
}

// domainOf returns the part of a send's host that its owner registered. Any name below it is free to make.
func domainOf(send protocol.Send) string {
	host := strings.ToLower((&url.URL{Host: send.Recipient()}).Hostname())
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(strings.TrimSuffix(host, ".")); err == nil {
		return domain
	}
	return host
}
