package importer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
)

func TestIDsOfNames(t *testing.T) {
	for name, want := range map[string][2]string{ // of a city, and of a document
		"Þórshöfn":   {"thorshofn", "thorshofn"},
		"Ísafjörður": {"isafjordur", "isafjordur"},
		"São Paulo":  {"sao-paulo", "sao-paulo"},
		"Łódź":       {"lodz", "lodz"},
		"Ħamrun":     {"hamrun", "hamrun"},
		"St. John's": {"st-johns", "st-johns"},
		"東京":         {"東京", ""},
		"?":          {"", ""},
	} {
		assert.Equal(t, want, [2]string{lex.EntryID(name), lex.DocumentID(name)}, name)
	}
}
