package index

import (
	"path"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"steward/internal/words"
)

const (
	// maxTermBytes holds a SHA-256 in hexadecimal. A longer word is known by its beginning.
	maxTermBytes = 64
	// maxQuestionTerms is more than a question has. The rest of a pasted page is passed over.
	maxQuestionTerms = 64
)

// stopWords say how a question is put, not what it is about. They are indexed, for a question that has no others.
const stopWords = " a about after all also am an and any are as at be because been before being between both but by" +
	" can could d did do does doing during each for from had has have having he her here hers him his how i if in into" +
	" is it its just ll m me my myself of on or other our ours please re s she should so some such t than that the their" +
	" theirs them then there these they this those through to too until ve very was we were what when where which while" +
	" who whom whose why will with would you your yours" +
	" 的 了 是 在 我 你 吗 呢 吧 啊 和 这 那 哪 么 什 怎 什么 怎么 哪里 哪儿 在哪 我的 "

// Terms returns the words of text as an index holds them: without case or accents, and with English
// endings cut off. In a script without spaces, each character and each pair is one.
// A term has no ASCII but letters and digits.
func Terms(text string) []string { return stems(wordsOf(text)) }

// wordsOf also gives each number with commas between its thousands as one word, so that 1150 finds 1,150.
func wordsOf(text string) []string {
	all := slices.Collect(words.Paired(text))
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != ',' && (r < '0' || r > '9') }) {
		first, rest, grouped := strings.Cut(strings.Trim(number, ","), ",")
		if grouped && len(first) <= 3 && !slices.ContainsFunc(strings.Split(rest, ","), func(group string) bool { return len(group) != 3 }) {
			all = append(all, strings.ReplaceAll(number, ",", ""))
		}
	}
	return all
}

// QuestionTerms returns the terms to search for, each once.
func QuestionTerms(question string) (terms []string) {
	all := wordsOf(question)
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return strings.Contains(stopWords, " "+word+" ") })
	if len(telling) == 0 {
		telling = all
	}
	for _, term := range stems(telling) {
		if len(terms) < maxQuestionTerms && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// Terms returns those that find one of the document's chunks: its content's, and the file's name's.
func (d Document) Terms(c Chunk) []string {
	if c.Text == "" {
		return nil
	}
	terms := Terms(c.Content())
	for _, term := range Terms(d.fileName()) {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// fileName is empty for what is no file. The path may be another system's.
func (d Document) fileName() string {
	name := d.Path[strings.LastIndexAny(d.Path, `/\`)+1:]
	if path.Ext(name) == "" {
		return ""
	}
	return name
}

// stems replaces each word by its term.
func stems(all []string) []string {
	stemmer := snowballstem.NewEnv("")
	for i, word := range all {
		if len(word) > maxTermBytes {
			all[i] = strings.ToValidUTF8(word[:maxTermBytes], "")
		} else if !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			stemmer.SetCurrent(word)
			english.Stem(stemmer)
			all[i] = stemmer.Current()
		}
	}
	return all
}
