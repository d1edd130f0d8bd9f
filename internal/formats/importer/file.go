package importer

import (
	"cmp"

	"bytes"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/layouts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// readFile gathers the facts of one file.
func readFile(r *facts.Recorder, f File) {
	start := facts.StartOf(syntax.NewFile(f.Name, ""))
	before, errors := r.Len(), r.Errors
	// What stopped an earlier file is no reason to leave this one unread.
	defer func(earlier bool) { r.Fatal = r.Fatal || earlier }(r.Fatal)
	r.Fatal = false
	switch {
	case len(f.Data) > schema.MaxFileSize:
		r.Errorf(start, checkid.Limit, "the file is larger than %d MiB", schema.MaxFileSize>>20).
			Hint("check that this is the right file; the largest boards take well under 1 MiB")
	case hasTooManyLines(f.Data):
		r.TooMany(start, "lines", syntax.MaxValues)
	case r.Format == "xlsx" || bytes.HasPrefix(f.Data, []byte("PK\x03\x04")):
		if !refuseByName(r, start, string(f.Data[:min(len(f.Data), 100)])) {
			layouts.ReadWorkbook(r, f.Name, f.Data)
		}
	case isBinary(f.Data):
		r.Errorf(start, checkid.ImportLayout, "this is neither a text file nor an .xlsx workbook").
			Hint("save an old .xls or a protected workbook as .xlsx or .csv; to trace over a picture, use \"gridwright studio\"")
	default:
		source := decode(r, f)
		if source != nil {
			start = facts.StartOf(source)
			if !refuseByName(r, start, source.Text) {
				layouts.ReadText(r, source, cmp.Or(r.Format, detectFormat(r, source)))
				r.Remarks(source)
			}
		}
	}
	if r.Len() == before {
		if r.Errors == errors {
			r.Errorf(start, checkid.ImportLayout, "found no connections, cities, plants or grid in this file").
				Hint("%s", layouts.Understood)
		}
		r.Fatal = true
	}
}

// hasTooManyLines is asked before decoding, which keeps the place of every line.
func hasTooManyLines(data []byte) bool {
	return max(bytes.Count(data, []byte("\n")), bytes.Count(data, []byte("\r"))) > syntax.MaxValues
}

func isBinary(data []byte) bool {
	for _, magic := range []string{"\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff", "%PDF-", "GIF8", "\x1f\x8b", "\x7fELF"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return true
		}
	}
	return false
}

var declaredEncoding = lex.Pattern(`^<\?xml[^>]{0,80}encoding=["']([\w-]+)`)

// decode returns the file as UTF-8, or nil if it is damaged or empty.
func decode(r *facts.Recorder, f File) *syntax.File {
	page := facts.CodePage(r.Encoding)
	if m := declaredEncoding().FindSubmatch(f.Data); m != nil && page == nil && !utf8.Valid(f.Data) {
		page = facts.CodePage(string(m[1]))
	}
	if page != nil {
		f.Data, _ = page.NewDecoder().Bytes(f.Data) // every byte decodes
	}
	content, diags := schema.DecodeText(f.Name, f.Data)
	for i, d := range diags {
		diags[i] = d.WithHint("%s; or name its code page with --encoding", d.Hint)
	}
	r.Adopt(diags)
	if schema.HasErrors(diags) {
		return nil
	}
	source := syntax.NewFile(f.Name, strings.TrimSuffix(content, "\x1a"))
	if strings.TrimSpace(source.Text) == "" {
		r.Errorf(facts.StartOf(source), checkid.ImportLayout, "the file is empty").Hint("save or export it again")
		return nil
	}
	// Text pasted from a chat or a README brings its code fence along.
	source.Blank(func(_ int, line string) bool { return strings.HasPrefix(line, "```") })
	return source
}

var (
	leadingComments = lex.Pattern(`^(\s+|(//|#).*|(?s:/\*.*?\*/))*`)
	dotStart        = lex.Pattern(`^(?i)(strict\s+)?(di)?graph\b\s*("[^"]*"|[\pL\pN_]*)\s*\{`)
	jsonStart       = lex.Pattern(`^(\{|\(\s*["']|\[\s*([\[{("'\]/]|-?\d+\s*,|new ))`)
	codeStart       = lex.Pattern(`(?m)^(export |const |let |var |module\.exports|[\w.]+\(\s*["'])`)
	assignment      = lex.Pattern(`(?m)^\w+\s*=\s*[\[{]`)
	tomlTable       = lex.Pattern(`(?m)^\[\[[A-Za-z][\w.]*\]\]\s*$`)
)

// detectFormat trusts what a file starts with over its extension.
func detectFormat(r *facts.Recorder, f *syntax.File) string {
	const enough = 16 << 10
	head := f.Text[:min(len(f.Text), enough)]
	start := head[len(leadingComments().FindString(head)):]
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.Name), ".")); {
	case strings.HasPrefix(start, "<") && extension != "csv":
		return "xml"
	case dotStart().MatchString(start) || extension == "dot" || extension == "gv":
		return "dot"
	case strings.HasPrefix(strings.ToUpper(start), "33D32945") || extension == "stp" || extension == "gr":
		return "stp"
	case extension == "toml" || tomlTable().MatchString(head):
		return "toml"
	case extension == "yaml" || extension == "yml":
		return "yaml"
	case jsonStart().MatchString(start):
		return "json"
	case codeStart().MatchString(head) || assignment().MatchString(head):
		return "code"
	case lex.OneOf(extension, "json jsonc json5 jsonl ndjson"):
		return "json"
	case r.Separator == "" && r.Columns == nil && layouts.LooksLikeGrid(r, head):
		return "grid"
	}
	return "table"
}
