package maps

import (
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Figure returns a number or flag of the rules in each Step. The pointer is its place within "rules", such as
// "/limits/step2" or "/fuels/coal/supplyPrice". A flag is 1 or 0, and a pointer that names no figure gives [None].
//
// Unlike the fields of [Rules], it reaches every figure, and shows every change from Step to Step.
func (r *Rules) Figure(pointer string) Stepped[int] {
	row := setting.At(pointer)
	if row == nil {
		return Stepped[int]{Steps: [3]int{None, None, None}}
	}
	d := reader{players: r.Players}
	return Stepped[int](d.figure(row, r.Node.Find(pointer)))
}

// Has reports whether the flag at a pointer within "rules" is true in some Step or, for any other setting,
// whether the rules give it.
func (r *Rules) Has(pointer string) bool {
	row := setting.At(pointer)
	if row != nil && row.Form == setting.Flag {
		return r.Figure(pointer).Steps != [3]int{}
	}
	return r.Node.Find(pointer) != nil
}

// figure is the value of a [setting.Row]. Its methods give the types that the fields of [Rules] have.
type figure Stepped[int]

func (f figure) stepped() Stepped[int] { return Stepped[int](f) }
func (f figure) value() Value[int]     { return Value[int]{f.Steps[0], f.Node} }
func (f figure) flag() Value[bool]     { return Value[bool]{f.Steps[0] != 0, f.Node} }

func (f figure) steppedFlag() Stepped[bool] {
	return Stepped[bool]{[3]bool{f.Steps[0] != 0, f.Steps[1] != 0, f.Steps[2] != 0}, f.Node}
}

// figures reads every row of a table from the object that it describes.
func (d *reader) figures(rows []setting.Row, object *schema.Node) []figure {
	figures := make([]figure, len(rows))
	for i := range rows {
		row := &rows[i]
		if row.Required {
			cut := strings.LastIndex(row.Key, "/")
			d.need(object.Find(row.Key[:cut]), row.Key[cut+1:])
		}
		figures[i] = d.figure(row, object.Find(row.Key))
	}
	return figures
}

// figure leaves a number that is out of its row's range for the compiler to report.
func (d *reader) figure(row *setting.Row, n *schema.Node) figure {
	return figure(byStep(d, n, func(leaf *schema.Node) int {
		switch {
		case absent(leaf):
			return row.Default
		case row.Form == setting.Flag && leaf.Bool():
			return 1
		case row.Least < 0:
			return within(leaf, -mostNumber, mostNumber)
		}
		return scalar(leaf, row.Default)
	}))
}
