package memory

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/lazy"
)

// maxTyped is more than people type at once. Past it, a message is taken to hold a pasted document.
const maxTyped = 2000

func pattern(alternatives ...string) func() *regexp.Regexp {
	return lazy.Regexp(`(?i)` + strings.Join(alternatives, "|"))
}

const (
	secretWord = `\b(pass(word|wd|code|phrase|wort)|pin( code| number)?|cv[vc]|(api|access|secret|private|licen[cs]e|recovery)[ _-]?(key|code)|` +
		`token|(seed|recovery) phrase|(door|alarm|safe|security) code|social security number|ssn|mot de passe|contraseña|senha)\b`
	standingWords = `\b(always|never|from now on|going forward|call me|my name)\b|总是|始终|永远|以后|今后|从现在|叫我|我叫`
)

var (
	sentence = pattern(`[^\n]+?(?:[.!?]\s|[。！？\n]|$)`)
	pasted   = pattern("(?s)```.*?(```|$)", `(?m)^\s*>.*$`)

	secret = pattern(
		secretWord+`(\s*[:=]|['’]s\b|\s+(is|was|ist|est|es|é|to)([\s:]|$)|\s+(for|of|on|at|to)\b.{0,60}(\s(is|was)(\s|$)|[:=])|\s+\S*\d)`,
		`\b(is|as|was) (my|our|the) (\S+ ){0,2}`+secretWord+`\s*([.,!]|$|for\b|to\b)`,
		`(密码|口令|密钥|验证码|助记词)\s*(是|为|[:：=]|[a-z\d])`,
		`-----BEGIN [A-Z ]*PRIVATE KEY|\bAKIA[0-9A-Z]{16}\b|\b(sk|xox[abp])-[\w-]{16,}|\b(gh[pousr]|hf|[sr]k_live)_\w{16,}|\bAIza[\w-]{30,}`,
		`\beyJ[\w-]{10,}\.[\w-]{10,}|\b[a-z\d]{32,}\b|://[^\s/:]+:[^\s/@]+@|\b\d{3}-\d\d-\d{4}\b`,
	)
	openEnded  = pattern(`([:：=是为]|\s(is|was|ist|est|es|é|to))$`)
	cardNumber = pattern(`\b[2-6](?:[ -]?\d){14,18}\b`)

	// errand is the "I" of a request or a question, which says nothing of the user.
	errand = pattern(
		`\b(can|could|should|shall|may|might|will|would|do|did|have|am|are) (i|we)\b`,
		`\b(i|we)( want| need| would like|['’]d like) (you|to|an?|the|this|these|it)\b`,
		`(帮|给|替|告诉|提醒)我|我(想|要|需要)`,
	)
	personal = pattern(
		`(^|[\s(])(i|we|im)(['’]\w+)?\s`, `(^|[,;:] |\b(and|but|that|because|since|as) )(my|our)\b`, `\b(my|our) .{1,40}\b(is|are|was|has)\b`,
		`\w (is|are) (my|our)\b`, `\b(remember|keep in mind|prefer)\b`, standingWords, `我|记住|私|僕`,
		`\b(ich|mein\w*|wir|je|j['’]\w+|mon|nous|yo|mis?|soy|tengo|vivo|eu|meu|minha|sou|io|sono|mio|ik|mijn|jag|jeg|jestem|saya)\b`,
	)
	question = pattern(`^(where|what|who|which|when) (is|are) (my|our)\b`)
	private  = pattern(
		`(^|[.,:;!] *|\b(please|you|to|and|now|just) )forget\b`, `\b(do not|don['’]t|never) (remember|memori[sz]e)\b`,
		`\b(do not|don['’]t) (store|keep|save) (this|that)\b`, `\boff the record\b`, `\bfrom (your )?memory\b`, `忘掉|请忘记|^忘记|(不要|别)记`,
	)
	standing = pattern(standingWords)
)

// holdsSecret reports whether text looks as if it gives away a password, a key or a card's number.
func holdsSecret(text string) bool {
	return secret().MatchString(text) || slices.ContainsFunc(cardNumber().FindAllString(text, -1), passesLuhn)
}

func passesLuhn(number string) bool {
	sum, doubled := 0, false
	for _, r := range slices.Backward([]byte(number)) {
		if r < '0' {
			continue
		}
		digit := int(r - '0')
		if doubled {
			digit = digit*2%10 + digit*2/10
		}
		sum, doubled = sum+digit, !doubled
	}
	return sum%10 == 0
}

// sentencesOf returns those of a message that are the user's own and give away no secret.
func sentencesOf(message string, keys []string) (sentences []string) {
	message = pasted().ReplaceAllString(message, "")
	if utf8.RuneCountInString(message) > maxTyped {
		if message, _, _ = strings.Cut(message, "\n"); utf8.RuneCountInString(message) > maxTyped {
			return nil
		}
	}
	announced := false // as by "My password is:", with the value on the next line
	for _, s := range sentence().FindAllString(message, -1) {
		s = strings.TrimSpace(s)
		hasKey := slices.ContainsFunc(keys, func(key string) bool { return len(key) >= 12 && strings.Contains(s, key) })
		isSecret := hasKey || holdsSecret(s)
		if s != "" && !isSecret && !announced {
			sentences = append(sentences, s)
		}
		announced = isSecret && openEnded().MatchString(s)
	}
	return sentences
}

// Sift returns what may be remembered of the user's messages, a sentence on each line. It leaves out quoted
// and pasted text, secrets such as these keys, and the sentences of the messages that were heard before.
//
// It returns "" if the rest cannot hold a fact about the user, or if they ask that something not be remembered.
func Sift(typed, heard, keys []string) string {
	var before, sentences []string
	for _, message := range heard {
		before = append(before, sentencesOf(message, keys)...)
	}
	for _, message := range typed {
		sentences = append(sentences, sentencesOf(message, keys)...)
	}
	if slices.ContainsFunc(sentences, private().MatchString) {
		return ""
	}
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return slices.Contains(before, s) })
	if !slices.ContainsFunc(sentences, mayHoldFact) {
		return ""
	}
	return strings.Join(sentences, "\n")
}

func mayHoldFact(sentence string) bool {
	// The patterns know few languages, so a script that they do not know rules nothing out.
	unknown := func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Han) }
	sentence = errand().ReplaceAllString(question().ReplaceAllString(sentence, ""), "")
	return personal().MatchString(sentence) || strings.ContainsFunc(sentence, unknown)
}
