package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

// Case is the outcome for one file.
type Case struct {
	File        string
	Diagnostics []schema.Diagnostic
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns a JUnit XML report with a test for each file. A test fails if any
// of its diagnostics does; a test that passes has the others as its output.
func JUnit(cases []Case, fails func(schema.Diagnostic) bool) string {
	suite := junitSuite{junitCounts: junitCounts{Name: "gridwright", Tests: len(cases)}}
	for _, c := range cases {
		var all strings.Builder
		for _, d := range c.Diagnostics {
			fmt.Fprintf(&all, "%s: %s [%s]: %s\n", text.Safe(d.Position.String()), d.Severity, d.Rule, details(d))
		}
		name := text.Safe(repoPath(c.File))
		test := junitCase{Name: name, Class: "gridwright", File: name, Output: all.String()}
		if i := slices.IndexFunc(c.Diagnostics, fails); i >= 0 {
			test.Failure, test.Output = &junitFailure{text.Safe(c.Diagnostics[i].Message), c.Diagnostics[i].Rule, test.Output}, ""
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	encoded, _ := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ") // strings and numbers always encode
	return xml.Header + string(encoded) + "\n"
}
