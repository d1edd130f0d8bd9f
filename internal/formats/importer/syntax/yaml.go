package syntax

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/gridwright/gridwright/schema"
)

// YAML reads a YAML file. Several documents come back as a list.
func YAML(f *File) (*Value, *Fault) {
	if len(f.Text) > MaxYAMLSize {
		return nil, &Fault{f.At(0, 0), true, fmt.Sprintf("the file is larger than %d KiB, the limit for YAML", MaxYAMLSize>>10),
			"save it as JSON or CSV"}
	}
	y := yamlReader{file: f}
	all := &Value{Place: f.At(0, 0), Kind: List}
	for decoder := yaml.NewDecoder(strings.NewReader(f.Text)); y.fault == nil; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, yamlFault(f, err)
		}
		for _, n := range document.Content {
			all.Items = append(all.Items, y.value(n, 0))
		}
	}
	if len(all.Items) == 1 {
		all = all.Items[0]
	}
	return all, y.fault
}

func yamlFault(f *File, err error) *Fault {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	at := f.lineStart(line)
	return &Fault{Place: f.At(at, at), Message: "this is not YAML: " + message,
		Hint: "mend the YAML near here, or name the right format with --from"}
}

type yamlReader struct {
	file  *File
	fault *Fault
}

func (y *yamlReader) place(n *yaml.Node) Place {
	const farthestColumn = 500 // keeps a file of one long line from taking quadratic time
	at := y.file.lineStart(n.Line)
	for range min(n.Column-1, farthestColumn) {
		_, size := utf8.DecodeRuneInString(y.file.Text[at:])
		at += size
	}
	return y.file.At(at, at+len(n.Value))
}

// value copies what an alias stands for, so the limits also stop alias bombs.
func (y *yamlReader) value(n *yaml.Node, depth int) *Value {
	v := &Value{Place: y.place(n)}
	if depth > schema.MaxDepth {
		y.fault = tooDeep(v.Place)
	} else if y.fault == nil {
		y.fault = y.file.Spend(1, v.Place)
	}
	switch {
	case y.fault != nil:
	case n.Kind == yaml.AliasNode:
		return y.value(n.Alias, depth+1)
	case n.Kind == yaml.SequenceNode:
		v.Kind = List
		for _, item := range n.Content {
			v.Items = append(v.Items, y.value(item, depth+1))
		}
	case n.Kind == yaml.MappingNode:
		v.Kind = Object
		var merged []*Value
		for i := 0; i+1 < len(n.Content); i += 2 {
			member := y.value(n.Content[i+1], depth+1)
			member.Key = y.value(n.Content[i], depth+1)
			switch {
			case n.Content[i].Tag != "!!merge":
				v.Items = append(v.Items, member)
			case member.Kind == List:
				merged = append(merged, member.Items...)
			default:
				merged = append(merged, member)
			}
		}
		inherit(v, merged)
	case n.Tag != "!!null":
		v.Text, v.Typed = Clean(n.Value), n.Tag == "!!int" || n.Tag == "!!float"
	}
	return v
}

// inherit gives an object those members of the objects merged into it with "<<" that it lacks.
func inherit(v *Value, merged []*Value) {
	if len(merged) == 0 {
		return
	}
	has := map[string]bool{}
	for _, m := range v.Items {
		has[m.Key.Text] = true
	}
	for _, parent := range merged {
		for _, m := range parent.Only(Object).Items {
			if !has[m.Key.Text] {
				v.Items, has[m.Key.Text] = append(v.Items, m), true
			}
		}
	}
}
