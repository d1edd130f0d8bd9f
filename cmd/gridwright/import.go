package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/schema"
)

func importCommand(a *app) *cobra.Command {
	var out destination
	var strict bool
	cmd := &cobra.Command{
		Use:     "import FILE...",
		GroupID: groupAuthor,
		Short:   "Make a map, deck or level from tables and other programs' files",
		Long: `Make a map, deck or level from the files that you have: CSV, plain text, xlsx,
JSON, TOML, YAML, XML, DOT, GraphML, GeoJSON, ASCII grids and Tiled maps. Several
files are joined into one map, and "-" is standard input.

The layout, separator, header and encoding are worked out; the flags settle what
is ambiguous. Every row is either read or reported. Findings go to standard
error, and if one is an error, no document is written.`,
		Example: `  gridwright import cities.csv connections.csv -o my-map.json
  gridwright import links.txt --columns cost,from,to
  gridwright import level.txt --legend S=plant,H=building`,
		Args: cobra.MinimumNArgs(1),
	}
	var opts importer.Options
	cmd.Flags().StringVar(&opts.ID, "id", "", "the document's id (default: from the file)")
	cmd.Flags().StringVar(&opts.Name, "name", "", "the document's name")
	finishOptions := importFlags(cmd, &opts)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := finishOptions(); err != nil {
			return usageError(cmd, err)
		}
		files, err := foreign.ReadFiles(args, cmd.InOrStdin())
		if err != nil {
			return err
		}
		result := importer.Import(files, opts)
		if result.Document == nil || strict && slices.ContainsFunc(result.Diagnostics, func(d schema.Diagnostic) bool { return d.Severity == schema.Warning }) {
			return schema.Invalid(result.Diagnostics)
		}
		return a.finishImport(result, out)
	}
	out.flags(cmd, "the file to write, instead of standard output")
	strictFlag(cmd, &strict)
	a.formatFlag(cmd)
	return cmd
}

// importFlags adds the flags that say how to read a file, and returns what completes and checks the options.
func importFlags(cmd *cobra.Command, o *importer.Options) func() error {
	var cost int
	var legend []string
	flags := cmd.Flags()
	choiceFlag(cmd, flags, &o.Format, "from", "the files' format", append([]string{"auto"}, importer.Formats()...)...)
	choiceFlag(cmd, flags, &o.Layout, "layout", "", append([]string{"auto"}, importer.Layouts()...)...)
	flags.Lookup("layout").Usage = "the layout to read, where several fit; the error lists them" // all are too many for the help
	flags.StringVar(&o.Encoding, "encoding", "", "the code page of files that are not Unicode, such as windows-1250")
	flags.StringVar(&o.Separator, "separator", "", `what stands between cells: any text, "tab" or "space"`)
	choiceFlag(cmd, flags, &o.Decimal, "decimal", "the decimal mark in numbers such as 1,250", "auto", "point", "comma")
	rangeFlag(cmd, &o.Skip, "skip", 0, 0, 100_000, "how many lines to ignore at the top of a table")
	flags.StringSliceVar(&o.Columns, "columns", nil, `the field in each column, or "-" for none, as in from,to,-,cost`)
	flags.StringToStringVar(&o.Fields, "field", nil, "the column or key that holds a field, as in cost=Toll")
	choiceFlag(cmd, flags, &o.Zero, "zero", "what 0 means in a matrix", "auto", "free", "none")
	choiceFlag(cmd, flags, &o.FirstIndex, "first-index", "the number of the first city, where connections count", "auto", "0", "1")
	rangeFlag(cmd, &cost, "cost", -1, 0, 10_000, "the cost of connections that have none")
	flags.Lookup("cost").DefValue = "0" // keeps the help from showing the -1 that means "not given"
	flags.StringSliceVar(&legend, "legend", nil, "what a grid's symbols or tile numbers stand for, as in S=plant,w=river")
	flags.StringVar(&o.Only, "only", "", "the one sheet or deck to read, or the number of one grid")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "leave out rows that cannot be read, each with a warning")
	return func() error {
		for _, choice := range []*string{&o.Format, &o.Layout, &o.Decimal, &o.Zero, &o.FirstIndex} {
			*choice = strings.TrimPrefix(*choice, "auto")
		}
		if cost >= 0 {
			o.Cost = &cost
		}
		o.Legend = map[string]string{}
		for _, entry := range legend {
			at := strings.LastIndexByte(entry, '=') // the symbol may be "=" itself
			if at < 1 {
				return fmt.Errorf("write the legend's entry %q as SYMBOL=CELL", entry)
			}
			o.Legend[entry[:at]] = entry[at+1:]
		}
		return o.Check()
	}
}

func (a *app) finishImport(result importer.Result, out destination) error {
	if out.isStdout() || !a.wantsJSON() {
		a.logDiagnostics(result.Diagnostics)
		for _, read := range result.Layouts {
			a.logf("read %s as %s", read.File, english.Join(read.Layouts, "and"))
		}
	}
	if out.isStdout() && a.wantsJSON() {
		doc, _ := schema.Parse("", result.Document) // a Gridwright file may bring comments along
		return a.printJSON(doc.Root)
	}
	if err := a.deliver(out, result.Document); err != nil || out.isStdout() {
		return err
	}
	if a.wantsJSON() {
		return a.printJSON(map[string]any{
			"file": out.path, "kind": result.Kind, "needs": orEmpty(result.Needs), "diagnostics": orEmpty(result.Diagnostics),
			"layouts": orEmpty(result.Layouts),
		})
	}
	a.logf("wrote %s: %s; %s", out.path, result.Summary, report.Summary(result.Diagnostics))
	a.logf(`next: gridwright check %s`, out.path)
	return nil
}
