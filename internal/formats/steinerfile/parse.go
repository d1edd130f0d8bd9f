package steinerfile

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// mostFaults are reported before the reader gives up.
const mostFaults = 10

// parser reads a file line by line.
type parser struct {
	line
	source string
	faults schema.Invalid
	// section is the open section's name in lower case, and opened its first line.
	section string
	opened  schema.Position
	seen    map[string]bool
	ended   bool

	nodes, edgeCount, terminalCount count
	edges                           []edge
	weights                         []decimal
	// terminalLines leaves out a Root, which the stated count may or may not include.
	terminalLines int
	problem       Problem
}

// count is a number of things that the file announces.
type count struct {
	value  int
	stated bool
	place  schema.Position
}

type edge struct {
	u, v int32
	cost decimal
}

// Parse reads a problem. Faults in it come back as a [schema.Invalid].
func Parse(ctx context.Context, name string, data []byte) (*Problem, error) {
	source, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	lineEnd := "\n"
	if !strings.Contains(source, lineEnd) {
		lineEnd = "\r"
	}
	p := parser{line: line{file: name}, source: source, seen: map[string]bool{}}
	for text := range strings.SplitSeq(strings.TrimRight(source, "\r\n"), lineEnd) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.split(strings.TrimSuffix(text, "\r"))
		if len(p.words) > 0 {
			p.readLine()
		}
		if p.ended || len(p.faults) >= mostFaults {
			break
		}
	}
	if len(p.faults) == 0 {
		p.finish()
	}
	if len(p.faults) > 0 {
		return nil, p.faults
	}
	return &p.problem, nil
}

// decode returns a file's text. Plain UTF-8 skips the general decoder, whose
// index of lines would be large here.
func decode(name string, data []byte) (string, error) {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return string(data), nil
	}
	source, diags := schema.DecodeText(name, data)
	return source, schema.Refuse(diags)
}

func (p *parser) fault(at schema.Position, hint, format string, args ...any) {
	p.faults = append(p.faults, at.Errorf(ruleID, format, args...).WithHint("%s", hint))
}

// giveUp reports a fault after which the rest of the file would only give more of the same.
func (p *parser) giveUp(at schema.Position, hint, format string, args ...any) {
	p.fault(at, hint, format, args...)
	p.ended = true
}

func (p *parser) is(keyword string) bool { return strings.EqualFold(p.words[0].text, keyword) }

func (p *parser) readLine() {
	switch {
	case p.section == "graph" && p.is("E"):
		p.readEdge()
	case p.is("SECTION") && len(p.words) > 1:
		p.openSection()
	case p.is("END"):
		p.section = ""
	case p.is("EOF"):
		p.section, p.ended = "", true
	case p.is("c"): // a DIMACS comment
	case p.section == "graph":
		p.readGraphLine()
	case p.section == "terminals":
		p.readTerminalLine()
	case p.section == "nodeweights":
		p.readWeight()
	case p.section == "" && !p.is("33D32945"): // SteinLib's magic number
		p.giveUp(p.place(0), `a PACE or SteinLib file has "SECTION Graph" and "SECTION Terminals", each closed by "END"`,
			"%s stands outside any section", p.quote(0))
	case p.section != "comment" && p.section != "drawing" && slices.ContainsFunc([]string{"E", "T", "NW"}, p.is):
		// Skipping a section with a misspelt name would solve another problem than the file's.
		p.giveUp(p.place(0), `call the section "Graph", "Terminals" or "NodeWeights"`, "%s stands in a section that is not read", p.quote(0))
	}
}

func (p *parser) openSection() {
	p.section, p.opened = strings.ToLower(p.words[1].text), p.place(1)
	switch p.section {
	case "graph", "terminals", "nodeweights":
		if p.seen[p.section] {
			p.giveUp(p.opened, "keep one problem in each file", "this is the second %s section", p.quote(1))
		}
		p.seen[p.section] = true
	case "maximumdegrees", "presolve":
		p.unsupported(1)
	}
}

const onlySteiner = "only undirected Steiner trees with edge and node costs are solved"

// hasTerminalWeights recognises the maximum-weight connected subgraph problem by its lines of "T NODE WEIGHT".
func hasTerminalWeights(source string) bool {
	return regexp.MustCompile(`(?im)^[ \t]*T[ \t]+\d+[ \t]+[-+.\d]`).MatchString(source)
}

// unsupported refuses the parts of the format that state a different problem.
func (p *parser) unsupported(word int) {
	p.giveUp(p.place(word), onlySteiner, "%s belongs to another kind of problem", p.quote(word))
}

func (p *parser) readGraphLine() {
	switch {
	case p.is("Nodes"):
		p.readCount(&p.nodes, MaxNodes)
	case p.is("Edges"):
		p.readCount(&p.edgeCount, MaxEdges)
		p.edges = slices.Grow(p.edges, p.edgeCount.value)
	case p.is("A"), p.is("Arcs"), p.is("Obstacles"), p.is("HopLimit"):
		p.unsupported(0)
	default:
		p.fault(p.place(0), `use "Nodes COUNT", "Edges COUNT" or "E FROM TO COST"`, "%s is not a line of the Graph section", p.quote(0))
	}
}

func (p *parser) readTerminalLine() {
	switch {
	case p.is("Terminals"):
		p.readCount(&p.terminalCount, MaxNodes)
	case p.is("T"):
		p.terminalLines++
		p.readTerminal()
	case p.is("Root"):
		p.readTerminal()
	case p.is("TP"), p.is("RootP"), p.is("G"), p.is("Groups"):
		p.unsupported(0)
	default:
		p.fault(p.place(0), `use "Terminals COUNT" or "T NODE"`, "%s is not a line of the Terminals section", p.quote(0))
	}
}

// shaped checks that the line has the given number of words.
func (p *parser) shaped(words int, form string) bool {
	if len(p.words) != words {
		p.fault(p.place(words), "write it as "+form, "the line has %s after %s, not %d",
			english.Count(len(p.words)-1, "value"), p.quote(0), words-1)
	}
	return len(p.words) == words
}

func (p *parser) readCount(c *count, most int) {
	if !p.shaped(2, p.words[0].text+" COUNT") {
		p.ended = true
		return
	}
	n, err := strconv.Atoi(p.words[1].text)
	switch {
	case c.stated:
		p.giveUp(p.place(0), "keep one of them", "%s is stated twice", p.quote(0))
	case err != nil || n < 0 || n > most:
		p.giveUp(p.place(1), "the limit is "+strconv.Itoa(most), "%s is not a count that can be read", p.quote(1))
	default:
		*c = count{n, true, p.place(1)}
	}
}

// node reads the i-th word as a node, counted from 0.
func (p *parser) node(i int) int32 {
	v, err := strconv.Atoi(p.words[i].text)
	switch {
	case p.ended:
	case !p.nodes.stated:
		p.giveUp(p.place(0), `begin the Graph section with "Nodes COUNT"`, "the number of nodes is not known yet")
	case err != nil || v < 1 || v > p.nodes.value:
		p.fault(p.place(i), "nodes are numbered from 1 to "+strconv.Itoa(p.nodes.value), "%s is not a node", p.quote(i))
	}
	return int32(v - 1)
}

func (p *parser) cost(i int) decimal {
	cost, ok := parseDecimal(p.words[i].text)
	if !ok || cost.places > MaxDecimals {
		p.fault(p.place(i), "use a number that is not negative, such as 12 or 0.25, with at most "+strconv.Itoa(MaxDecimals)+" decimals",
			"%s is not a cost", p.quote(i))
	}
	p.problem.Decimals = max(p.problem.Decimals, cost.places)
	return cost
}

func (p *parser) readEdge() {
	switch {
	case len(p.edges) == MaxEdges:
		p.giveUp(p.place(0), "the limit is "+strconv.Itoa(MaxEdges), "the graph has too many edges")
	case len(p.words) == 3 && len(p.edges) == 0 && hasTerminalWeights(p.source):
		p.giveUp(p.place(0), onlySteiner,
			"an edge without a cost, among terminals with weights, belongs to another kind of problem")
	case p.shaped(4, "E FROM TO COST"):
		p.edges = append(p.edges, edge{p.node(1), p.node(2), p.cost(3)})
	}
}

func (p *parser) readTerminal() {
	if len(p.problem.Terminals) > MaxNodes {
		p.giveUp(p.place(0), "name each once", "there are more terminals than a graph can have nodes")
	} else if p.shaped(2, "T NODE") {
		p.problem.Terminals = append(p.problem.Terminals, int(p.node(1)))
		p.problem.places = append(p.problem.places, p.place(1))
	}
}

// readWeight reads the cost of the next node.
func (p *parser) readWeight() {
	switch {
	case !p.is("NW"):
		p.fault(p.place(0), `use "NW COST", once for each node in turn`, "%s is not a line of the NodeWeights section", p.quote(0))
	case len(p.weights) == p.nodes.value:
		p.giveUp(p.place(0), "give each node one, after the Graph section", "there are more weights than nodes")
	case p.shaped(2, "NW COST"):
		p.weights = append(p.weights, p.cost(1))
	}
}

// finish checks the file as a whole, and builds the graph.
func (p *parser) finish() {
	const cutShort = "the file may be cut short; if not, correct the count"
	end, edges, terminals := p.place(mostWords), p.edgeCount, p.terminalCount
	switch {
	case edges.stated && edges.value != len(p.edges):
		p.fault(edges.place, cutShort, "the file announces %s but has %d", english.Count(edges.value, "edge"), len(p.edges))
	case terminals.stated && terminals.value != p.terminalLines && terminals.value != len(p.problem.Terminals):
		p.fault(terminals.place, cutShort, "the file announces %s but has %d", english.Count(terminals.value, "terminal"), p.terminalLines)
	case p.section == "graph" || p.section == "terminals" || p.section == "nodeweights":
		p.fault(p.opened, `the file may be cut short; if not, add "END"`, "this section is never closed")
	case !p.nodes.stated:
		p.fault(end, `add "SECTION Graph" with "Nodes COUNT" and the edges`, "the file has no graph")
	case !p.seen["terminals"]:
		p.fault(end, `add "SECTION Terminals" with a "T NODE" line for each`, "the file has no terminals")
	case p.seen["nodeweights"] && len(p.weights) != p.nodes.value:
		p.fault(p.nodes.place, "give each node one", "the file has %s for these nodes", english.Count(len(p.weights), "weight"))
	default:
		p.build()
	}
}

func (p *parser) build() {
	g := solver.NewGraph(p.nodes.value)
	for _, e := range p.edges {
		g.AddEdge(int(e.u), int(e.v), p.scaled(e.cost))
	}
	for v, weight := range p.weights {
		g.SetNodeCost(v, p.scaled(weight))
	}
	p.problem.Graph = g
	if g.Err() != nil {
		p.fault(p.nodes.place, "use smaller costs or fewer decimals", "the graph's costs add up to more than %s", p.problem.number(solver.MaxTotalCost))
	}
}

// scaled returns a cost in the file's smallest unit, or one that the solver refuses.
func (p *parser) scaled(cost decimal) int64 {
	for range p.problem.Decimals - cost.places {
		cost.digits = 10 * min(cost.digits, solver.MaxTotalCost)
	}
	return cost.digits
}
