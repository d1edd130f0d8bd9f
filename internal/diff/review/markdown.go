package review

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
)

// markup matches what Markdown, or GitHub's dialect of it, could read as other than text.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|#~&$@]|:[^ ]|www\\.|^[-+]|^\\d+[.)]")

// plain keeps an author's text from becoming markup, a link or a mention.
func plain(s string) string {
	return markup.ReplaceAllStringFunc(text.Safe(s), func(match string) string {
		switch {
		case match == "@":
			return "@\u2060"
		case match[0] == ':':
			return `\:` + plain(match[1:])
		}
		last := len(match) - 1
		return match[:last] + `\` + match[last:]
	})
}

var verbs = map[string]string{"added": "**Added** ", "removed": "**Removed** "}

// Markdown returns the review for a pull request. Markdown cannot hold a picture, so
// it links to files: links has the paths of each file's pictures, or is nil.
func (r *Review) Markdown(pictures [][]Picture, links [][]string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n", plain(r.Title()))
	for i, f := range r.Files {
		fmt.Fprintf(&b, "\n### %s\n\n%s\n", plain(f.Path), plain(f.Summary()))
		for _, s := range f.Sections() {
			fmt.Fprintf(&b, "\n#### %s\n\n", s.Title)
			for _, l := range s.Lines {
				fmt.Fprintf(&b, "- %s%s\n", verbs[l.Type], plain(l.Text))
			}
		}
		for j := 0; links != nil && j < len(links[i]); j++ {
			caption := pictures[i][j].Caption
			fmt.Fprintf(&b, "\n![%s](%s)\n\n%s\n", caption, url.PathEscape(links[i][j]), caption)
		}
	}
	return b.String()
}
