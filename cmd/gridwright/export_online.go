package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// exportOnline writes a map for boardgamers/powergrid, and lists the rules that it
// cannot carry, on standard error and at the top of the file.
func (a *app) exportOnline(ctx context.Context, ref string) ([]byte, error) {
	variant, err := gridwright.LoadMap(ctx, gridwright.Options{}, ref)
	if err != nil {
		return nil, err
	}
	module, err := boardgamers.Write(variant)
	if err != nil {
		return nil, err
	}
	lost, err := lostRules(variant, module)
	if err != nil || len(lost) == 0 {
		return []byte(module), err
	}
	notice := fmt.Sprintf("This file cannot carry %s, which that engine would need as code:", english.Count(len(lost), "rule"))
	a.logf("warning: %s", strings.Replace(notice, "This file", "the file", 1))
	header := "// " + notice + "\n"
	for _, rule := range lost {
		a.logf("  - %s", rule)
		header += "// - " + text.Safe(rule) + "\n"
	}
	return []byte(header + "\n" + module), nil
}

// lostRules reads a module back, and returns the map's rules that the result lacks.
func lostRules(variant *maps.Variant, module string) ([]string, error) {
	result := importer.Convert([]importer.File{{Name: "the exported file", Data: []byte(module)}}, importer.Options{})
	if result.Document == nil {
		return nil, schema.Invalid(result.Diagnostics)
	}
	doc, _ := schema.Parse("the exported file", result.Document)
	board, _ := maps.Decode(doc)
	carried, diags := board.With()
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	own, diags := rulesheet.New(variant, 0)
	kept, more := rulesheet.New(carried, 0)
	if err := schema.Refuse(append(diags, more...)); err != nil {
		return nil, err
	}
	there := sentences(kept)
	return slices.DeleteFunc(sentences(own.Special()), func(s string) bool { return slices.Contains(there, s) }), nil
}

// sentences lists what a sheet says about play.
func sentences(sheet *rulesheet.Sheet) (all []string) {
	for _, section := range sheet.Sections {
		if section.ID == "expansions" || section.ID == "expect" {
			continue
		}
		for _, line := range section.Lines {
			all = append(all, strings.TrimSpace(line.Text+" "+strings.Join(line.Items, " ")))
		}
		for _, table := range section.Tables {
			for _, row := range table.Rows {
				all = append(all, table.Caption+": "+strings.Join(row.Cells, ", "))
			}
		}
	}
	return all
}
