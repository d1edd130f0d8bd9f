package importer

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

const layoutsUnderstood = `the layouts understood are rows of "city city cost"; rows of a city with its region and position; ` +
	`a cost matrix; a city mapped to its neighbours and costs; a pair of names mapped to a cost; ` +
	`records with two ends and a cost in JSON, TOML, YAML or XML; DOT; GraphML; GeoJSON; a table of plants; an ASCII grid; a Tiled map. ` +
	`Name unusual columns or keys with --columns or --field`

// pattern compiles a regular expression when it is first used, not when the program starts.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// file gathers the facts of one file.
func (r *reader) file(f File) {
	start := startOf(syntax.NewFile(f.Name, ""))
	facts, errors := r.facts(), r.errors
	// What stopped an earlier file is no reason to leave this one unread.
	defer func(earlier bool) { r.fatal = r.fatal || earlier }(r.fatal)
	r.fatal = false
	switch {
	case len(f.Data) > schema.MaxFileSize:
		r.errorf(start, checkid.Limit, "the file is larger than %d MiB", schema.MaxFileSize>>20).
			hint("check that this is the right file; the largest boards take well under 1 MiB")
	case hasTooManyLines(f.Data):
		r.tooMany(start, "lines", syntax.MaxValues)
	case r.Format == "xlsx" || bytes.HasPrefix(f.Data, []byte("PK\x03\x04")):
		if !r.refuseByName(start, string(f.Data[:min(len(f.Data), 100)])) {
			r.workbook(f)
		}
	case isBinary(f.Data):
		r.errorf(start, checkid.ImportLayout, "this is neither a text file nor an .xlsx workbook").
			hint("save an old .xls or a protected workbook as .xlsx or .csv; to trace over a picture, use \"gridwright studio\"")
	default:
		if source := r.decode(f); source != nil {
			start = startOf(source)
			if !r.refuseByName(start, source.Text) {
				r.text(source)
				r.remarks(source)
			}
		}
	}
	if r.facts() == facts {
		if r.errors == errors {
			r.errorf(start, checkid.ImportLayout, "found no connections, cities, plants or grid in this file").hint("%s", layoutsUnderstood)
		}
		r.fatal = true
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

var declaredEncoding = pattern(`^<\?xml[^>]{0,80}encoding=["']([\w-]+)`)

// decode returns the file as UTF-8, or nil if it is damaged or empty.
func (r *reader) decode(f File) *syntax.File {
	page := codePage(r.Encoding)
	if m := declaredEncoding().FindSubmatch(f.Data); m != nil && page == nil && !utf8.Valid(f.Data) {
		page = codePage(string(m[1]))
	}
	if page != nil {
		f.Data, _ = page.NewDecoder().Bytes(f.Data) // every byte decodes
	}
	content, diags := schema.DecodeText(f.Name, f.Data)
	for _, d := range diags {
		r.all = append(r.all, &finding{Diagnostic: d.WithHint("%s; or name its code page with --encoding", d.Hint)})
	}
	if schema.HasErrors(diags) {
		r.errors++
		return nil
	}
	source := syntax.NewFile(f.Name, strings.TrimSuffix(content, "\x1a"))
	if strings.TrimSpace(source.Text) == "" {
		r.errorf(startOf(source), checkid.ImportLayout, "the file is empty").hint("save or export it again")
		return nil
	}
	// Text pasted from a chat or a README brings its code fence along.
	source.Blank(func(_ int, line string) bool { return strings.HasPrefix(line, "```") })
	return source
}

func (r *reader) text(f *syntax.File) {
	r.decimalComma = false
	switch cmp.Or(r.Format, r.detectFormat(f)) {
	case "json":
		root, fault := syntax.JSON(f)
		switch {
		case r.fault(fault):
		case syntax.IsGeoJSON(root):
			r.geoJSON(root)
		default:
			if graph := syntax.NetworkX(root); graph != nil {
				r.graph(graph, nil)
				return
			}
			r.keepBoardOnly(root)
			r.tree(root, nil)
		}
	case "code":
		root, skipped, fault := syntax.Script(f)
		if r.tree(root, fault); len(skipped) > 0 && fault == nil {
			r.warnf(skipped[0], checkid.ImportSkipped, "skipped %s of code, starting here", english.Count(len(skipped), "line")).
				hint("only literal lists and objects are read; check that this code adds nothing to them")
		}
	case "toml":
		r.tree(syntax.TOML(f))
	case "yaml":
		r.tree(syntax.YAML(f))
	case "dot":
		r.graph(syntax.DOT(f))
	case "xml":
		root, fault := syntax.XML(f)
		if graph := root.Get("graphml"); graph != nil {
			r.graph(syntax.GraphML(graph))
			return
		}
		r.tree(root, fault)
	case "stp":
		r.steinLib(f)
	case "grid":
		r.textGrids(f)
	default:
		r.tables(f)
	}
}

var (
	leadingComments = pattern(`^(\s+|(//|#).*|(?s:/\*.*?\*/))*`)
	dotStart        = pattern(`^(?i)(strict\s+)?(di)?graph\b\s*("[^"]*"|[\pL\pN_]*)\s*\{`)
	jsonStart       = pattern(`^(\{|\(\s*["']|\[\s*([\[{("'\]/]|-?\d+\s*,|new ))`)
	codeStart       = pattern(`(?m)^(export |const |let |var |module\.exports|[\w.]+\(\s*["'])`)
	assignment      = pattern(`(?m)^\w+\s*=\s*[\[{]`)
	tomlTable       = pattern(`(?m)^\[\[[A-Za-z][\w.]*\]\]\s*$`)
)

// detectFormat trusts what a file starts with over its extension.
func (r *reader) detectFormat(f *syntax.File) string {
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
	case oneOf(extension, "json jsonc json5 jsonl ndjson"):
		return "json"
	case r.Separator == "" && r.Columns == nil && r.looksLikeGrid(head):
		return "grid"
	}
	return "table"
}
