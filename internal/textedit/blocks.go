package textedit

import (
	"bufio"
	"bytes"
	"io"
	"math"
)

// blockSize is what one block holds at most, unless a line is longer.
const blockSize = 64 << 10

// Blocks scans one file after another in the same buffers. The zero value is ready for use.
type Blocks struct {
	file   untilEnd
	source *bufio.Reader
	buffer []byte
}

// Scanner is like [Reader.Scanner], but gives as many whole lines at once as are at hand. It ends the use of the one before.
func (b *Blocks) Scanner(r io.Reader, maxBytes int) (*bufio.Scanner, error) {
	if b.source == nil {
		b.source, b.buffer = bufio.NewReaderSize(nil, blockSize), make([]byte, blockSize)
	}
	b.file = untilEnd{r: r}
	b.source.Reset(&b.file)
	text, err := Open(b.source, "") // which takes over a buffer that is large enough
	if err != nil {
		return nil, err
	}
	scanner, line := bufio.NewScanner(text), splitLines(maxBytes)
	scanner.Buffer(b.buffer, math.MaxInt)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n, first, err := line(data, atEOF)
		if len(TrimEnding(first)) == n {
			return n, first, err
		}
		more := bytes.TrimSuffix(data[n:min(len(data), maxBytes)], []byte("\r")) // an LF may follow it
		n += bytes.LastIndexAny(more, "\r\n") + 1
		return n, data[:n], nil
	})
	return scanner, nil
}

// untilEnd spares the system the reads that a [bufio.Reader] would try after a file's end.
type untilEnd struct {
	r     io.Reader
	ended bool
}

func (u *untilEnd) Read(p []byte) (int, error) {
	if u.ended {
		return 0, io.EOF
	}
	n, err := u.r.Read(p)
	u.ended = err == io.EOF
	return n, err
}

// FirstLine returns the first line of text, with its ending.
func FirstLine(text []byte) []byte {
	return text[:lineLength(text, untilEnding(text), math.MaxInt, true)]
}

// CountEndings returns how many lines end in text.
func CountEndings(text []byte) int {
	count := bytes.Count(text, []byte("\n"))
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 {
			return count
		}
		if text = text[at+1:]; len(text) == 0 || text[0] != '\n' {
			count++
		}
	}
}
