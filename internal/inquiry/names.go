package inquiry

import (
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/words"
)

// What may stand before and after a name without changing whom it means, as [spell] writes it.
var (
	titles   = []string{"the", "mr", "mrs", "ms", "miss", "dr", "prof", "professor", "sir"}
	suffixes = []string{
		"ltd", "limited", "inc", "llc", "llp", "plc", "gmbh", "corp", "corporation", "co",
		"公 司", "有 限", "股 份", "先 生", "女 士", "博 士", "医 生", "教 授",
	}
)

// spell returns the words of a text without case, accents or punctuation. Each Chinese character is a word.
func spell(text string) string { return strings.TrimSpace(words.Index(text)) }

// holds reports whether the words of one spelling stand in a row in another.
func holds(text, name string) bool { return name != "" && strings.Contains(" "+text+" ", " "+name+" ") }

// nameKey returns what is the same for "Dr. Ada Byrne" and "ada byrne".
func nameKey(name string) string {
	key := spell(name)
	for _, title := range titles {
		key = strings.TrimPrefix(key, title+" ")
	}
	for _, suffix := range suffixes {
		key = strings.TrimSuffix(key, " "+suffix)
	}
	return key
}

// shortFor reports whether a name is the start or the end of a longer one, as a surname is.
// One character alone, such as a Chinese surname, is shared by too many.
func shortFor(short, long string) bool {
	return utf8.RuneCountInString(short) > 1 && (strings.HasPrefix(long, short+" ") || strings.HasSuffix(long, " "+short))
}

// aliases lead from the key of a name to that of another name for the same thing.
type aliases map[string]string

// aliasesOf joins the names that a document says are the same, and a short name with the only one that it can be short for.
func aliasesOf(relations []relation) aliases {
	a := aliases{}
	var keys []string
	for _, r := range relations {
		if keys = append(keys, r.from, r.to); r.isAlias() {
			a.join(r.from, r.to)
		}
	}
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
	for i, short := range keys {
		if longer := a.standFor(short, keys[:i]); len(longer) == 1 {
			a.join(short, longer[0])
		}
	}
	return a
}

// standFor returns the different things among keys that a name may be short for.
func (a aliases) standFor(short string, keys []string) (things []string) {
	for _, long := range keys {
		if shortFor(short, long) && !slices.Contains(things, a.thing(long)) {
			things = append(things, a.thing(long))
		}
	}
	return things
}

// thing returns the one key that stands for all names of a thing.
func (a aliases) thing(key string) string {
	for a[key] != "" {
		key = a[key]
	}
	return key
}

func (a aliases) join(one, other string) {
	if one, other = a.thing(one), a.thing(other); one != other {
		a[one] = other
	}
}
