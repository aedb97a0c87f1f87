package textedit

import (
	"bytes"
	"unicode/utf8"

	"github.com/wlynxg/chardet/cda"
	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// leastConfidence is the detector's own threshold.
const leastConfidence = 0.2

// guess has the detector choose among the encodings that Windows saves text in.
// Offered all that it knows, it takes short Western files for Turkish and Chinese ones for Thai.
func guess(sample []byte) format {
	if utf8.Valid(sample) {
		return unmarked
	}
	detector := probe.NewCharSetGroupProbe(consts.AllLangFilter, []probe.Probe{
		probe.NewUTF8Probe(), windowsJapanese(), probe.NewGB2312Probe(), probe.NewBig5Probe(), probe.NewLatin1Probe(),
	})
	// The sample goes in twice, as fewer than four common characters are not judged.
	for line := range bytes.Lines(bytes.Repeat(sample, 2)) {
		if detector.Feed(line) != consts.DetectingProbingState {
			break
		}
	}
	name := detector.CharSetName()
	western := format{name: "Windows-1252", body: charmap.Windows1252, guessed: true}
	switch {
	case detector.GetConfidence() < leastConfidence:
		western.doubtful = true
	case name == consts.UTF8: // with some damage further on
		return unmarked
	case name == consts.ShiftJis:
		return format{name: "Shift-JIS", body: japanese.ShiftJIS, guessed: true}
	case name == consts.GB2312:
		return format{name: "GBK", body: simplifiedchinese.GB18030, guessed: true}
	case name == consts.Big5:
		return format{name: "Big5", body: traditionalchinese.Big5, guessed: true}
	}
	return western
}

// windowsJapanese is the probe for Shift-JIS, with the rows of kanji that Windows adds to it.
func windowsJapanese() probe.Probe {
	model := probe.SjisSmModel()
	for _, lead := range []byte{0xed, 0xee, 0xfa, 0xfb, 0xfc} {
		model.ClassTable[lead] = model.ClassTable[0xe0]
	}
	return new(probe.NewMultiByteCharSetProbe(consts.ShiftJis, consts.Japanese, consts.AllLangFilter,
		cda.NewSJISDistributionAnalysis(), probe.NewCodingStateMachine(model)))
}

// guessWide has the detector say whether a file that starts with head is UTF-16 without a byte order mark.
func guessWide(head []byte) (f format, ok bool) {
	detector := probe.NewUTF1632Probe()
	detector.Feed(head)
	switch detector.CharSetName() {
	case consts.UTF16Le:
		return format{name: "UTF-16 LE", body: utf16Little, guessed: true}, true
	case consts.UTF16Be:
		return format{name: "UTF-16 BE", body: utf16Big, guessed: true}, true
	}
	return format{}, false
}
