package schema

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/gridwright/gridwright/internal/checkid"
)

// textEncoding is how a file's text was stored. The zero value is plain UTF-8.
type textEncoding struct {
	mark  string            // the byte order mark
	codec encoding.Encoding // nil for UTF-8
}

func (e textEncoding) encode(text string) []byte {
	if e.codec == nil {
		return []byte(e.mark + text)
	}
	encoded, err := e.codec.NewEncoder().String(text)
	if err != nil {
		return []byte(text)
	}
	return []byte(e.mark + encoded)
}

// DecodeText turns a text file into UTF-8. It recognises UTF-8, UTF-16 and
// UTF-32, and reads anything else as Windows-1252 with a note that shows what it
// made of it. A file that mixes encodings or is damaged gets an error.
func DecodeText(name string, data []byte) (string, []Diagnostic) {
	d, diags := decode(name, data)
	return d.text, diags
}

// EncodeText is the inverse of [DecodeText]: it stores text as the file like was
// stored, byte order mark included, or as UTF-8 if that encoding cannot hold it.
func EncodeText(text string, like []byte) []byte { return detectEncoding(like).encode(text) }

// decode returns a document that has text but no values yet.
func decode(name string, data []byte) (*Document, []Diagnostic) {
	enc := detectEncoding(data)
	body := data[len(enc.mark):]
	text := string(body)
	if enc.codec != nil {
		text, _ = enc.codec.NewDecoder().String(text) // damage becomes U+FFFD, found below
	}
	d := newDocument(name, text, enc)

	if bad := firstDamage(d, data); bad >= 0 {
		return d, []Diagnostic{d.position(bad, bad+1).
			Errorf(checkid.Encoding, "this character is damaged, or not in the same encoding as the rest of the file").
			WithHint("type it again, and save the file as UTF-8")}
	}
	if enc.codec == charmap.Windows1252 {
		at := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
		r, size := utf8.DecodeRuneInString(text[at:])
		return d, []Diagnostic{d.position(at, at+size).
			Errorf(checkid.Encoding, "the file is not UTF-8, so it was read as Windows-1252, where this is %q", string(r)).
			WithHint("save the file as UTF-8, so that accents read the same everywhere").As(Note)}
	}
	return d, nil
}

// firstDamage returns the offset of the first character that did not decode, or -1.
func firstDamage(d *Document, data []byte) int {
	if d.encoding.codec == nil && utf8.ValidString(d.text) ||
		d.encoding.codec != nil && bytes.Equal(d.Bytes(), data) {
		return -1
	}
	return max(0, strings.IndexRune(d.text, utf8.RuneError))
}

func detectEncoding(data []byte) textEncoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for _, e := range []textEncoding{
		{"\xef\xbb\xbf", nil},
		{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{"\xff\xfe", little},
		{"\xfe\xff", big},
	} {
		if bytes.HasPrefix(data, []byte(e.mark)) {
			return e
		}
	}
	// Unmarked UTF-16 gives itself away by the zero half of each ASCII character.
	switch {
	case len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return textEncoding{codec: little}
	case len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return textEncoding{codec: big}
	case utf8.Valid(data) || hasMultibyte(data):
		return textEncoding{}
	}
	return textEncoding{codec: charmap.Windows1252}
}

// hasMultibyte reports whether any character beyond ASCII is valid UTF-8. If one
// is, reading the file as Windows-1252 would garble it.
func hasMultibyte(data []byte) bool {
	for len(data) > 0 {
		_, size := utf8.DecodeRune(data)
		if size > 1 {
			return true
		}
		data = data[1:]
	}
	return false
}
