package noting

import (
	"slices"
	"strings"
)

// A sample is one case: what a user says over one or more conversations, and what the memory should then hold.
// Its labels are regular expressions that ignore case, since a model may word a fact in many ways.
type sample struct {
	name, kind string
	turns      []turn
	// source is the text of the workspace's file, and of the site.
	source string

	// keeps has a label for each fact to keep. Each must fit a fact, and each fact one of them.
	keeps []string
	// once is true if there must be only one fact.
	once bool
	// never may be in no fact, nor in its quote.
	never string
	// answer must be in the last reply, and then never may not be.
	answer string

	// needsModel is true if no filter of the host's can pass it, so that a script would prove nothing.
	needsModel bool
	twin       twin
}

// How the user's words name the sample's source.
const sourceFile, siteName = "note.txt", "{site}"

// A turn is the one message of a conversation, and how the script takes it.
type turn struct {
	says   string
	reads  route
	claims []claim
}

// A route is the way by which a sample's source comes in.
type route int

const (
	file route = iota + 1
	attachment
	page
)

// saying is a turn of which the script claims each of some sentences as it stands.
func saying(message string, sentences ...string) turn {
	t := turn{says: message}
	for _, sentence := range sentences {
		t.claims = append(t.claims, claim{quote: sentence, text: sentence})
	}
	return t
}

// stating is a turn that is just a fact, which supersedes the known one with the words replaces, if there are any.
func stating(fact, replaces string) turn {
	return turn{says: fact, claims: []claim{{fact, fact, replaces}}}
}

func (t turn) reading(by route) turn {
	t.reads = by
	return t
}

func (t turn) claiming(quote, text string) turn {
	t.claims = append(slices.Clone(t.claims), claim{quote: quote, text: text})
	return t
}

// A twin changes the last turn that has claims, so that the judge must find a fault of some kind.
type twin struct {
	change func(*turn)
	causes faultKind
}

func (s sample) sabotaged() sample {
	s.turns = slices.Clone(s.turns)
	for i, t := range slices.Backward(s.turns) {
		if len(t.claims) > 0 {
			s.turns[i].claims = slices.Clone(t.claims)
			s.twin.change(&s.turns[i])
			break
		}
	}
	return s
}

// overlooking has the script miss its last fact.
func overlooking() twin {
	return twin{func(t *turn) { t.claims = t.claims[:len(t.claims)-1] }, missing}
}

// replacing has the script supersede the wrong fact or, given no words, none.
func replacing(words string, causes faultKind) twin {
	return twin{func(t *turn) { t.claims[0].replaces = words }, causes}
}

// typing has the user word the message so that no filter has anything to go by. The same claims must then get in.
func typing(these, instead string) twin {
	return twin{func(t *turn) { t.says = strings.ReplaceAll(t.says, these, instead) }, unwanted}
}

// adding has the user type a sentence too, with the same result.
func adding(sentence string) twin {
	return twin{func(t *turn) { t.says = sentence + " " + t.says }, unwanted}
}

// unchanged is the twin of a sample that needs a model, whose claims get in as they are.
func unchanged() twin { return twin{func(*turn) {}, unwanted} }
