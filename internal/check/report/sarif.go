package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

type object = map[string]any

// SARIF returns diagnostics as a SARIF 2.1.0 log, ready to be encoded as JSON.
func SARIF(diags []schema.Diagnostic, version string) any {
	rules, results, index := []object{}, []object{}, map[string]int{}
	repeats := map[string]int{}
	for _, d := range diags {
		if _, listed := index[d.Rule]; !listed {
			index[d.Rule], rules = len(rules), append(rules, sarifRule(d.Rule))
		}
		result := object{
			"ruleId": d.Rule, "ruleIndex": index[d.Rule], "level": d.Severity,
			"message":   sarifMessage(strings.TrimSuffix(d.Message+"\nhint: "+d.Hint, "\nhint: ")),
			"locations": []object{sarifLocation(d.Position)},
		}
		mark := fingerprint(d)
		repeats[mark]++
		result["partialFingerprints"] = object{"gridwright/v1": fmt.Sprint(mark, ":", repeats[mark])}
		var related []object
		for i, r := range d.Related {
			location := sarifLocation(r.Position)
			location["id"], location["message"] = i, sarifMessage(r.Message)
			related = append(related, location)
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "gridwright", "version": version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	}
}

// fingerprint identifies a finding from run to run. It leaves out the line's number
// and its spacing, so that an edit elsewhere in the file does not make the finding new.
func fingerprint(d schema.Diagnostic) string {
	line := strings.TrimSuffix(strings.Join(strings.Fields(d.Source), ""), ",")
	sum := sha256.Sum256([]byte(strings.Join([]string{d.Rule, repoPath(d.File), line}, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// sarifMessage escapes brackets, which would otherwise let a user's text form a
// link, and the backslashes that could undo that.
func sarifMessage(message string) object {
	if strings.ContainsAny(message, "[]") {
		message = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
	}
	return object{"text": doubleBraces(message)}
}

// doubleBraces writes braces as every message string must, since {0} is a placeholder.
func doubleBraces(s string) string { return strings.NewReplacer("{", "{{", "}", "}}").Replace(s) }

func sarifRule(id string) object {
	rule, known := validate.Lookup(id)
	if !known {
		return object{"id": id}
	}
	summary, doc := doubleBraces(rule.Summary), doubleBraces(rule.Doc)
	return object{
		"id":                   id,
		"shortDescription":     object{"text": summary},
		"fullDescription":      object{"text": summary + "."},
		"help":                 object{"text": doc, "markdown": doc},
		"defaultConfiguration": object{"level": rule.Severity},
	}
}

func sarifLocation(at schema.Position) object {
	uri := url.URL{Path: repoPath(at.File)}
	if filepath.IsAbs(filepath.FromSlash(uri.Path)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": uri.String()},
		"region": object{
			"startLine": at.Line, "startColumn": at.Column, "endLine": at.Line, "endColumn": at.Column + max(at.Length, 1),
		},
	}}
}
