package play

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// scanLines reads lines with any line ends, in UTF-8 or in the UTF-16 that
// PowerShell writes. It never waits for more than a line, since someone may be typing.
func scanLines(in io.Reader) *bufio.Scanner {
	buffered := bufio.NewReader(in)
	first, err := buffered.Peek(1)
	in = buffered
	switch {
	case err != nil:
		in = failed{err} // a terminal reports its end only once
	case first[0] >= 0xfe: // these start UTF-16's byte order marks, and nothing in UTF-8
		in = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
	}
	scanner := bufio.NewScanner(in)
	afterReturn := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterReturn && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		line := data[start:]
		if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
			afterReturn = line[end] == '\r'
			return start + end + 1, line[:end], nil
		}
		if atEOF && len(line) > 0 {
			return len(data), line, nil
		}
		return 0, nil, nil
	})
	return scanner
}

// failed is a reader that has only an error to give.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }
