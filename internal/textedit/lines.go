package textedit

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// defaultMaxBytes bounds ReadLines when its caller does not.
const defaultMaxBytes = 1 << 20

// Lines is a run of lines from a text file.
type Lines struct {
	Text        string // with the file's own line endings
	First, Last int    // 1-based and inclusive; both 0 for an empty file
	More        bool   // line Last+1 exists
	Split       bool   // a line up to Last was too long, and counts as several
	Note        string // the Caveat on Text
}

// ReadLines returns the decoded lines of r from line offset on (0 means 1): at
// most limit of them (0 means any number), in at most maxBytes (0 means 1 MiB).
// A line longer than maxBytes counts as several, so every byte can be reached.
func ReadLines(r io.Reader, offset, limit, maxBytes int) (Lines, error) {
	if offset < 0 || limit < 0 {
		return Lines{}, i18n.Errorf("%d is not a valid offset or limit; lines count from 1", min(offset, limit))
	}
	if maxBytes <= 0 {
		maxBytes = defaultMaxBytes
	}
	offset = max(offset, 1)
	reader, err := Open(r, "")
	if err != nil {
		return Lines{}, err
	}
	scanner := reader.Scanner(maxBytes)
	var (
		lines Lines
		text  strings.Builder
		count int
		open  bool // the previous line had no ending
	)
	for scanner.Scan() {
		line := scanner.Bytes()
		lines.Split = lines.Split || open
		if count >= offset && (count-offset+1 == limit || text.Len()+len(line) > maxBytes) {
			lines.More = true
			break
		}
		count++
		open = len(TrimEnding(line)) == len(line)
		if count >= offset {
			text.Write(line)
			lines.First, lines.Last = offset, count
		}
	}
	if err := scanner.Err(); err != nil {
		return Lines{}, err
	}
	if offset > max(count, 1) {
		return Lines{}, i18n.Errorf("offset %d is past the end, as it has %s; use a smaller offset",
			offset, phrase.Counted(count, "line"))
	}
	lines.Text = text.String()
	lines.Note = reader.Caveat(lines.Text)
	return lines, nil
}

// NewScanner scans the decoded lines of r. It returns ErrBinary as NewReader does.
//
// Deprecated: Use [Open] and [Reader.Scanner], which also tell of a guessed encoding.
func NewScanner(r io.Reader, maxBytes int) (*bufio.Scanner, error) {
	text, err := Open(r, "")
	if err != nil {
		return nil, err
	}
	return text.Scanner(maxBytes), nil
}

// Scanner scans the lines of r, each with its ending. A line longer than maxBytes
// comes in pieces, cut between characters, and only the last piece has an ending.
func (r *Reader) Scanner(maxBytes int) *bufio.Scanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, math.MaxInt)
	scanner.Split(splitLines(maxBytes))
	return scanner
}

func splitLines(maxBytes int) bufio.SplitFunc {
	maxBytes = max(maxBytes, utf8.UTFMax)
	plain := 0 // leading bytes known to hold no ending, so that a long line is gone through once
	return func(data []byte, atEOF bool) (int, []byte, error) {
		window := data[:min(len(data), maxBytes)]
		plain += untilEnding(window[plain:])
		n := lineLength(data, plain, maxBytes, atEOF)
		if n == 0 {
			return 0, nil, nil
		}
		plain = 0
		return n, data[:n], nil
	}
}

// untilEnding counts the bytes before the first CR or LF, or all of them.
func untilEnding(data []byte) int {
	data, _, _ = bytes.Cut(data, []byte("\n"))
	data, _, _ = bytes.Cut(data, []byte("\r"))
	return len(data)
}

// lineLength measures the first line or piece of data, whose text stops at end.
// Zero asks for more data.
func lineLength(data []byte, end, maxBytes int, atEOF bool) int {
	switch rest := data[end:]; {
	case end == maxBytes && len(rest) > 0:
		return RuneStart(data, maxBytes)
	case !atEOF && (len(rest) == 0 || string(rest) == "\r"):
		return 0
	case !bytes.HasPrefix(rest, []byte("\r\n")):
		return min(end+1, len(data))
	case end+2 > maxBytes:
		return end // CRLF stays together, in the next piece
	default:
		return end + 2
	}
}

// TrimEnding returns a scanned line without its ending.
func TrimEnding(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
}

// RuneStart returns the start of the character that holds text[i], or i if that is the end of text.
func RuneStart[T string | []byte](text T, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}
