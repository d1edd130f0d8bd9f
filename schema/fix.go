package schema

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fix is the change that a diagnostic's hint asks for. Only a hint that is certain has one.
type Fix struct {
	// Title says what the fix does, as a menu would show it.
	Title string `json:"title"`
	// Edits are in the diagnostic's file, and do not overlap.
	Edits []Edit `json:"edits"`
}

// Edit replaces the text from one place up to another. Lines and columns count as in a [Position].
type Edit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Text      string `json:"text"`
}

// WithFix returns d with a fix, or without one if fix is nil.
func (d Diagnostic) WithFix(fix *Fix) Diagnostic {
	d.Fix = fix
	return d
}

// Rewrite returns the fix that writes a string in place of n.
func (n *Node) Rewrite(text string) *Fix {
	literal, _ := plainJSON(text) // a string always encodes
	return n.replaceWith(string(literal))
}

// Respell returns the fix that writes the candidate for which n is plainly a slip, or nil if that is in doubt.
func (n *Node) Respell(candidates []string) *Fix {
	meant, certain := plainlyMeant(n.Str(), candidates)
	if !certain {
		return nil
	}
	return n.Rewrite(meant)
}

// Delete returns the fix that takes n out of its list or object, as [Document.Remove] would.
func (n *Node) Delete(title string) *Fix {
	if n.Document() == nil || n.parent == nil {
		return nil
	}
	return n.doc.fix(title, n.doc.planRemove(n)...)
}

func (n *Node) replaceWith(literal string) *Fix {
	if n.Document() == nil {
		return nil
	}
	return n.doc.fix("Write "+shorten(literal), splice{n.start, n.end, literal})
}

func (d *Document) fix(title string, changes ...splice) *Fix {
	fix := &Fix{Title: title}
	for _, c := range changes {
		edit := Edit{Text: c.text}
		edit.Line, edit.Column = d.lineAndColumn(c.start)
		edit.EndLine, edit.EndColumn = d.lineAndColumn(c.end)
		fix.Edits = append(fix.Edits, edit)
	}
	return fix
}

func (d *Document) lineAndColumn(offset int) (line, column int) {
	i := d.lineOf(offset)
	return i + 1, utf8.RuneCountInString(d.text[d.lines[i]:offset]) + 1
}

// plainlyMeant is stricter than [Nearest]. The word must differ from one candidate only in
// case, accents or punctuation, or else be a slip for that one and for no other.
func plainlyMeant(word string, candidates []string) (string, bool) {
	const shortest, long = 4, 7
	meant, found := Nearest(word, candidates)
	if !found {
		return "", false
	}
	others := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return c == meant })
	rival, rivalled := Nearest(word, others)
	typed, right := []rune(Fold(word)), []rune(Fold(meant))
	slips := editDistance(typed, right)
	if slips == 0 {
		return meant, Fold(rival) != Fold(word)
	}
	isSlight := slips == 1 && len(typed) >= shortest || slips == 2 && len(typed) >= long && typed[0] == right[0]
	return meant, isSlight && !rivalled && serial(word) == serial(meant)
}

// serial returns what tells the names of a series apart, such as "paris-2" or
// "lagos-n": the digits, and a last word of one letter.
func serial(name string) string {
	mark := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 1 && utf8.RuneCountInString(words[len(words)-1]) == 1 {
		mark += Fold(words[len(words)-1])
	}
	return mark
}

// fix returns the edit for a value of the wrong type or spelling, if it is certain.
func (f fault) fix() *Fix {
	text := strings.TrimSpace(f.value.Str())
	switch {
	case f.needlessQuotes() && isLiteral(text):
		return f.value.replaceWith(text)
	case f.keyword == "enum" && f.value.Is(String):
		var options []string
		for _, option := range f.bound().List() {
			options = append(options, option.Str())
		}
		return f.value.Respell(options)
	}
	return nil
}

// isLiteral reports whether text is true, false or a whole number as JSON writes it.
// A number with a point is in doubt, since "1.200" may mean twelve hundred.
func isLiteral(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	isWhole := digits != "" && strings.Trim(digits, "0123456789") == "" && (digits == "0" || digits[0] != '0')
	return isWhole || text == "true" || text == "false"
}

// keyFix respells an unknown key, unless the object has the right one or another slip for it.
func (f fault) keyFix(key *Node, strangers []Member) *Fix {
	known := keysOf(f.schema.Get("properties"))
	meant, certain := plainlyMeant(key.Text, known)
	if !certain || f.value.Get(meant) != nil {
		return nil
	}
	for _, other := range strangers {
		_, rival := Nearest(other.Key.Text, []string{meant})
		if rival && other.Key != key {
			return nil
		}
	}
	return key.Rewrite(meant)
}
