package fix

import (
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// Layout returns a document's text in the standard layout. It keeps Windows line
// ends, which are the business of the author's editor and of Git.
func Layout(doc *schema.Document) string {
	formatted := string(doc.Format())
	if 2*strings.Count(doc.Text(), "\r\n") > strings.Count(doc.Text(), "\n") {
		return strings.ReplaceAll(formatted, "\n", "\r\n")
	}
	return formatted
}
