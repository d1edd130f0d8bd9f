package layouts

import (
	"slices"

	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matrixCell is a filled cell of a cost matrix.
type matrixCell struct {
	from, to, cost *syntax.Value
	// side is above 0 above the diagonal, and below 0 beneath it.
	side int
}

// costMatrix is a table with a row and a column for each city.
type costMatrix struct {
	cells []matrixCell
	// blanks counts the cells that plainly say "no connection", below and above the diagonal.
	blanks  [2]int
	byIndex bool
	// unpadded marks an upper triangle whose rows start at the diagonal.
	unpadded bool
}

func isNoLink(cell *syntax.Value) bool {
	return len(cell.Text) <= len("infinity") && (cell.Text == "" ||
		lex.OneOf(strings.ToLower(cell.Text), "- -- – — . x × _ / inf infinity ∞ na n/a none null nan -1"))
}

// matchMatrix takes a full or triangular cost matrix.
func matchMatrix(r *facts.Recorder, p piece) reading {
	if p.topic == lex.CityTopic || p.topic == lex.RegionTopic || p.topic == lex.PlantTopic {
		return nil
	}
	rows := dropMargin(p.rows)
	for top := range min(len(rows)-1, mostTitleRows) {
		header := matrixHeader(rows[top], rows[top+1:])
		if header == nil {
			continue
		}
		return func() {
			for _, row := range rows[:top] {
				skipTitle(r, row.Place)
			}
			costHeader, costRows := cityColumns(r, header, rows[top+1:])
			readMatrix(r, costHeader, costRows, true)
			useAll(rows)
		}
	}
	for _, labelled := range []bool{true, false} {
		if header := impliedHeader(rows, labelled); header != nil {
			return func() {
				readMatrix(r, header, rows, labelled)
				useAll(rows)
			}
		}
	}
	return nil
}

// cityColumns reads the columns of a matrix that describe each row's city, such as its region or a
// remark, and returns the others. A column with costs, or with a row of its own, is a city's.
func cityColumns(r *facts.Recorder, header, rows []*syntax.Value) (costHeader, costRows []*syntax.Value) {
	labels := map[string]bool{}
	for _, row := range rows {
		labels[lex.Identity(row.Items[0].Text)] = true
	}
	isOwn := make([]bool, len(header))
	for i, key := range header {
		isOwn[i] = !labels[lex.Identity(key.Text)] && describesCity(r, key, header, rows, i+1)
	}
	if !slices.Contains(isOwn, true) {
		return header, rows
	}
	pick := func(first *syntax.Value, cells []*syntax.Value, own bool) *syntax.Value {
		row := &syntax.Value{Place: first.Place, Kind: syntax.List, Items: []*syntax.Value{first}}
		for i, cell := range cells {
			if (i < len(isOwn) && isOwn[i]) == own {
				row.Items = append(row.Items, cell)
			}
		}
		return row
	}
	var ownRows []*syntax.Value
	for _, row := range rows {
		costRows = append(costRows, pick(row.Items[0], row.Items[1:], false))
		if !isTotalLabel(row.Items[0]) {
			ownRows = append(ownRows, pick(row.Items[0], row.Items[1:], true))
		}
	}
	name := syntax.NewScalar(header[0].Place, "name")
	readRecords(r, pick(name, header, true).Items, ownRows, lex.CityTopic)
	return pick(name, header, false).Items[1:], costRows
}

func describesCity(r *facts.Recorder, key *syntax.Value, header, rows []*syntax.Value, column int) bool {
	switch r.Role(key.Text).Role {
	case lex.RoleRegion, lex.RoleColor, lex.RoleCountry, lex.RoleLatitude, lex.RoleLongitude:
		return true
	case lex.RoleX, lex.RoleY: // or cities that go by letters
		return slices.ContainsFunc(header, func(other *syntax.Value) bool { return len(other.Text) > 2 })
	}
	has := func(test func(*syntax.Value) bool) bool {
		return slices.ContainsFunc(rows, func(row *syntax.Value) bool {
			return column < len(row.Items) && test(row.Items[column])
		})
	}
	return !has(lex.IsNumber) && has(func(cell *syntax.Value) bool { return !isCostCell(cell) && !lex.HasDigit(cell.Text) })
}

func useAll(values []*syntax.Value) {
	for _, v := range values {
		v.Use()
	}
}

func isCostCell(cell *syntax.Value) bool { return isNoLink(cell) || lex.IsNumber(cell) }

func hasCosts(row *syntax.Value) bool { return slices.ContainsFunc(row.Items[1:], lex.IsNumber) }

// matrixHeader returns the names of the columns, if a row repeats those of the rows below it.
func matrixHeader(row *syntax.Value, body []*syntax.Value) []*syntax.Value {
	if len(row.Items) < 2 || len(body) > 2*len(row.Items)+2 {
		return nil
	}
	labels := map[string]bool{}
	for _, below := range body {
		labels[lex.Identity(below.Items[0].Text)] = !below.Items[0].Empty()
	}
	header := row.Items
	if !labels[lex.Identity(header[0].Text)] && (header[0].Empty() ||
		!slices.ContainsFunc(body, func(b *syntax.Value) bool { return len(b.Items) > len(header) })) {
		header = header[1:] // the corner
	}
	if !slices.ContainsFunc(body, hasCosts) ||
		lex.Share(header, func(c *syntax.Value) bool { return labels[lex.Identity(c.Text)] }) < 0.5 || lex.Distinct(header) < 2 ||
		slices.ContainsFunc(header, lex.IsNumber) &&
			(lex.IsNumber(row.Items[0]) || lex.Distinct(header) < len(header) || lex.Share(header, lex.IsNumber) < 1) ||
		lex.Share(body, func(b *syntax.Value) bool {
			return lex.Share(b.Items[1:], isCostCell) > 0.6 ||
				len(b.Items) == 1
		}) < 0.7 {
		return nil
	}
	return header
}

// impliedHeader names the columns of a matrix that has no header: after the rows,
// or by number. It must be square, or a lower triangle, with nothing on its diagonal.
func impliedHeader(rows []*syntax.Value, labelled bool) []*syntax.Value {
	first := 0
	if labelled {
		first = 1
	}
	widest := 0
	header := make([]*syntax.Value, len(rows))
	for i, row := range rows {
		costs := row.Items[first:]
		widest = max(widest, len(costs))
		if labelled == isCostCell(row.Items[0]) || len(costs) > len(rows) ||
			lex.Share(costs, isCostCell) < 0.6 && len(costs) > 0 ||
			i < len(costs) && !isNoLink(costs[i]) && !isZero(costs[i]) {
			return nil
		}
		header[i] = row.Items[0]
		if !labelled {
			header[i] = syntax.NewScalar(row.Place, strconv.Itoa(i))
		}
	}
	if len(rows) < 3 || widest < len(rows)-1 || !slices.ContainsFunc(rows, hasCosts) {
		return nil
	}
	return header
}

func readMatrix(r *facts.Recorder, header, rows []*syntax.Value, labelled bool) {
	m := costMatrix{byIndex: !labelled, unpadded: labelled && isUnpadded(rows)}
	columnOf := map[string]int{}
	for i, name := range header {
		columnOf[lex.Identity(name.Text)] = i
		if labelled && !name.Empty() && !isTotalLabel(name) {
			r.AddCity(facts.City{Label: facts.Label{Name: name}, Implied: true}, name, nil)
		}
	}
	for i, row := range rows {
		name, costs := row.Items[0], row.Items[1:]
		if !labelled {
			name, costs = header[i], row.Items
		}
		own, known := columnOf[lex.Identity(name.Text)]
		if !known {
			own = i
		}
		switch {
		case isTotalLabel(name):
			r.Notef(row.Place, checkid.ImportSkipped, "skipped this row as a total").Hint("rename it if it is a city")
		case len(costs) > len(header):
			r.BadRow(costs[len(header)].Place, "this row has %d costs, but the matrix has %d columns", len(costs), len(header)).
				Hint("look for a stray separator, or a name missing from the top row")
		case !labelled || r.AddCity(facts.City{Label: facts.Label{Name: name}, Implied: true, Repeatable: true}, name, nil) != nil:
			m.addRow(name, own, header, costs)
		}
	}
	matrixLinks(r, m)
}

func isTotalLabel(v *syntax.Value) bool { return isTotal([]*syntax.Value{v, {Text: "0"}}) }

func (m *costMatrix) addRow(name *syntax.Value, own int, header, costs []*syntax.Value) {
	if short := len(header) - len(costs); m.unpadded {
		header, own = header[short:], own-short
	}
	for j, to := range header {
		half := min(1, max(0, j-own))
		switch {
		case isTotalLabel(to):
		case j >= len(costs) || isNoLink(costs[j]):
			if j != own {
				m.blanks[half]++
			}
		case lex.Identity(to.Text) != lex.Identity(name.Text) || !isZero(costs[j]):
			// Findings should point at the cell, not at the edge of the table.
			m.cells = append(m.cells, matrixCell{name, &syntax.Value{Place: costs[j].Place, Text: to.Text}, costs[j], j - own})
		}
	}
}

// isUnpadded recognises an upper triangle typed with nothing to show the gap on
// the left: each row is one cell shorter than the last, down to one or none.
func isUnpadded(rows []*syntax.Value) bool {
	for i := 1; i < len(rows); i++ {
		if len(rows[i].Items) != len(rows[i-1].Items)-1 || slices.ContainsFunc(rows[i].Items, (*syntax.Value).Empty) {
			return false
		}
	}
	return len(rows) > 1 && len(rows[len(rows)-1].Items) <= 2
}

// matrixLinks records the cells, once it is clear what a 0 among them means.
func matrixLinks(r *facts.Recorder, m costMatrix) {
	m.dropFiller(r)
	for _, c := range m.cells {
		if len(r.Links) > facts.MostListed {
			return
		}
		r.AddLink(facts.Link{From: c.from, To: c.to, ByIndex: m.byIndex}, c.cost)
	}
}

func isZero(v *syntax.Value) bool {
	digits, _, _ := strings.Cut(lex.NumberText(v.Text), "e")
	return digits != "" && strings.Trim(digits, "0.,") == ""
}

func (c matrixCell) isZero() bool { return isZero(c.cost) }

// dropFiller removes the cells whose number only stands for "no connection".
func (m *costMatrix) dropFiller(r *facts.Recorder) {
	nines := "99" // only the longest is a filler: beside 999, a 99 is a cost
	for _, c := range m.cells {
		if len(c.cost.Text) > len(nines) && strings.Trim(c.cost.Text, "9") == "" {
			nines = c.cost.Text
		}
	}
	isNines := func(c matrixCell) bool { return c.cost.Text == nines }
	i := slices.IndexFunc(m.cells, isNines)
	if lex.Share(m.cells, isNines) > 0.3 {
		r.Notef(m.cells[i].cost.Place, checkid.ImportGuess, "read each %s as no connection", m.cells[i].cost.Text).
			Hint("write a real cost that high in a list of connections")
		m.cells, m.blanks = slices.DeleteFunc(m.cells, isNines), [2]int{len(m.cells), len(m.cells)}
	}
	first := slices.IndexFunc(m.cells, matrixCell.isZero)
	if first < 0 || r.Zero == "free" {
		return
	}
	zero := m.cells[first]
	zeros := 0
	for _, c := range m.cells {
		if c.isZero() && (c.side > 0) == (zero.side > 0) {
			zeros++
		}
	}
	switch {
	case r.Zero == "none":
	case 2*m.blanks[min(1, max(0, zero.side))] >= zeros:
		return // most gaps are written another way, so 0 is a real cost
	case lex.Share(m.cells, matrixCell.isZero) >= 0.5:
		r.Warnf(zero.cost.Place, checkid.ImportGuess, "read each 0 in the matrix as no connection, since most cells hold it").
			Hint("add any free connections by hand; --zero none confirms this reading, and --zero free keeps them all")
	default:
		r.Errorf(zero.cost.Place, checkid.ImportAmbiguous, "0 in this matrix may be a free connection or no connection").
			Hint("give --zero free or --zero none, or leave the cells without a connection empty")
	}
	m.cells = slices.DeleteFunc(m.cells, matrixCell.isZero)
}
