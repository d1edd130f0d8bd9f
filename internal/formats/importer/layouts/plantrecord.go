package layouts

import (
	"cmp"
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// fuelFor returns what a word means: fuels, or the tag of a plant that burns nothing.
func fuelFor(word string) (fuels []string, tag string) {
	word = schema.Fold(word)
	switch {
	case lex.OneOf(word, "coal kohle charbon carbon carvao"):
		return []string{"coal"}, ""
	case lex.OneOf(word, "oil ol oel petrole petroleo"):
		return []string{"oil"}, ""
	case lex.OneOf(word, "garbage trash waste rubbish mull muell dechets basura lixo"):
		return []string{"garbage"}, ""
	case lex.OneOf(word, "uranium nuclear uran uranio atom nuke"):
		return []string{"uranium"}, ""
	case lex.OneOf(word, "hybrid coaloil oilcoal coaloroil hybride"):
		return []string{"coal", "oil"}, ""
	case lex.OneOf(word, "eco ecological ecologic green wind solar renewable clean free none oko hydro"):
		return nil, "ecological"
	case word == "fusion":
		return nil, "fusion"
	}
	return nil, ""
}

func isFuel(v *syntax.Value) bool {
	if len(v.All()) > 0 {
		v = v.Items[0]
	}
	first, _, _ := strings.Cut(strings.NewReplacer("/", " ", "+", " ").Replace(lex.Shorten(v.Str(), 40)), " ")
	fuels, tag := fuelFor(first)
	return fuels != nil || tag != ""
}

func plantFields(r *facts.Recorder, record *syntax.Value) facts.Fields {
	f := facts.FieldsOf(record.Only(syntax.Object), r.PlantRole)
	splitAmounts(f)
	if isFuel(f[lex.RoleInput]) && f[lex.RoleFuel] == nil { // "resources": ["coal"]
		f[lex.RoleFuel] = f[lex.RoleInput]
		f[lex.RoleInput] = facts.FieldsOf(&syntax.Value{Items: slices.DeleteFunc(slices.Clone(record.Items), isFuel)},
			r.PlantRole)[lex.RoleInput]
	}
	return f
}

// isPlant recognises a card of a deck by itself.
func isPlant(r *facts.Recorder, record *syntax.Value) bool {
	f := plantFields(r, record)
	hasFuel := isFuel(f[lex.RoleFuel]) || f[lex.RoleInput].Is(syntax.Scalar) && burnsNothing(f[lex.RoleInput])
	return f[lex.RoleNumber] != nil && f[lex.RoleOutput] != nil && hasFuel
}

// isDeck recognises a list whose entries, apart from a Step 3 card, are mostly plants.
func isDeck(r *facts.Recorder, records []*syntax.Value) bool {
	cards := slices.DeleteFunc(slices.Clone(records), func(v *syntax.Value) bool { return slices.ContainsFunc(v.Items, isStepCard) })
	return lex.Share(cards, func(v *syntax.Value) bool { return isPlant(r, v) }) > 0.5
}

func burnsNothing(input *syntax.Value) bool { return isUnfilled(input) || input.Text == "-1" }

// splitAmounts turns a fuel or an input such as {"coal": 2, "oil": 2} into the fuels and their one amount.
func splitAmounts(f facts.Fields) {
	amounts := f[lex.RoleFuel]
	if !amounts.Is(syntax.Object) {
		amounts = f[lex.RoleInput]
	}
	isAmount := func(m *syntax.Value) bool { return isFuel(m.Key) && lex.IsNumber(m) }
	if !amounts.Is(syntax.Object) || lex.Share(amounts.Items, isAmount) < 1 {
		return
	}
	burnt := slices.DeleteFunc(slices.Clone(amounts.Items), isZero)
	if lex.Distinct(burnt) > 1 {
		return // no plant burns several at once, so this is reported as it stands
	}
	fuels, input := &syntax.Value{Place: amounts.Place, Kind: syntax.List}, amounts.Items[0]
	for _, m := range burnt {
		fuels.Items, input = append(fuels.Items, m.Key), m
	}
	if len(burnt) == 0 {
		fuels = syntax.NewScalar(amounts.Place, "none")
	}
	f[lex.RoleFuel], f[lex.RoleInput] = fuels, input
}

// readPlant reads a record as a power plant, if it is one.
func readPlant(r *facts.Recorder, record *syntax.Value, s scope) bool {
	f := plantFields(r, record)
	if f[lex.RoleNumber] == nil && lex.IsNumber(s.key) {
		f[lex.RoleNumber] = s.key
	}
	expected := s.topic == lex.PlantTopic && (s.listed || f[lex.RoleNumber].Is(syntax.Scalar))
	isStep := slices.ContainsFunc(record.Items, isStepCard) || isBlankCard(f)
	hasOutput := f[lex.RoleOutput].Is(syntax.Scalar)
	isCard := hasOutput && slices.ContainsFunc(record.Items, isStepCard) ||
		isFuel(f[lex.RoleFuel]) && (hasOutput || s.listed && lex.IsNumber(f[lex.RoleInput]))
	if !expected && (f[lex.RoleNumber] == nil || !isCard) {
		return false
	}
	record.Used = true
	switch {
	case isStep:
		r.Notef(record.Place, checkid.ImportSkipped, "skipped the Step 3 card").Hint("the game adds that card itself")
		record.Use()
	case f[lex.RoleNumber] == nil || f[lex.RoleOutput] == nil:
		r.BadRow(record.Place, "this plant lacks its number or its output").
			Hint("fill it in, or name the column with --field number=NAME or --field output=NAME")
		record.Use()
	default:
		addPlant(r, record, f)
	}
	return true
}

// isBlankCard recognises the Step 3 card where a program keeps it as a plant that has no number and supplies nothing.
func isBlankCard(f facts.Fields) bool {
	return lex.OneOf(f[lex.RoleNumber].Str(), "-1 0") && (f[lex.RoleOutput] == nil || lex.OneOf(f[lex.RoleOutput].Text, "-1 0"))
}

// isStepCard recognises a value such as "Step 3", or a flag such as "is_step_3": true.
func isStepCard(v *syntax.Value) bool {
	text := v.Text
	if strings.EqualFold(text, "true") {
		text = v.Key.Str()
	}
	if len(text) > 20 {
		return false
	}
	word := strings.TrimSuffix(strings.TrimPrefix(schema.Fold(text), "is"), "card")
	return lex.OneOf(word, "step step3 stepthree stufe3 stage3 phase3")
}

func addPlant(r *facts.Recorder, record *syntax.Value, f facts.Fields) {
	p, errors := facts.Plant{At: f[lex.RoleNumber].Place, Deck: lex.DocumentID(f[lex.RoleDeck].Str())}, r.Errors
	f[lex.RoleDeck].Use()
	for _, m := range record.Items {
		if slices.Contains(m.Items, f[lex.RoleInput]) {
			m.Use() // the amounts of the other fuels
		}
	}
	p.Number, _ = r.WholeNumber(f[lex.RoleNumber], "plant's number")
	p.Output, _ = r.WholeNumber(f[lex.RoleOutput], "plant's output")
	if f[lex.RoleInput].Is(syntax.Scalar) && burnsNothing(f[lex.RoleInput]) {
		f[lex.RoleInput].Use()
		delete(f, lex.RoleInput)
	} else if f[lex.RoleInput] != nil {
		p.Input, _ = r.WholeNumber(f[lex.RoleInput], "plant's input")
	}
	back := strings.ToLower(f[lex.RoleBack].Str())
	if back == "plug" || back == "socket" {
		p.Back, f[lex.RoleBack].Used = back, true
	}
	fuels := readFuels(r, &p, f[lex.RoleFuel])
	switch {
	case len(fuels) > 0 && f[lex.RoleInput] == nil || len(fuels) == 0 && p.Input > 0:
		r.BadRow(record.Place, "plant %d needs both a fuel and an input, or neither", p.Number).
			Hint("fill it in, or name the column with --field fuel=NAME or --field input=NAME")
	case len(fuels) > 0 && p.Input == 0:
		p.Tags = []string{"ecological"}
		if fuels[0] == "uranium" {
			p.Tags = []string{"fusion"}
		}
		r.Notef(f[lex.RoleInput].Place, checkid.ImportGuess, "plant %d burns nothing, so it has no fuel and the tag %s",
			p.Number, lex.Quote(p.Tags[0])).
			Hint("if it does burn fuel, correct its input")
	case len(fuels) == 1:
		p.Fuel = fuels[0]
	case len(fuels) > 1:
		p.Fuel = fuels
	case p.Tags == nil:
		p.Tags = []string{"ecological"}
	}
	if r.Errors == errors {
		r.Plants = append(r.Plants, p)
	}
}

func readFuels(r *facts.Recorder, p *facts.Plant, v *syntax.Value) []string {
	var all []string
	for _, word := range lex.Items(v, " ,;/+|&_") {
		fuels, tag := fuelFor(word.Text)
		switch {
		case tag != "":
			p.Tags = []string{tag}
		case lex.OneOf(strings.ToLower(word.Text), "or and - – —"):
		case fuels == nil:
			r.Warnf(word.Place, checkid.ImportValue, "the fuel %s is not one of the base game's", lex.Describe(word)).
				Hint(`use coal, oil, garbage, uranium, hybrid or ecological, or add it to "fuels" and "markets" in the result`)
			fuels = []string{cmp.Or(lex.DocumentID(word.Text), "unknown")}
		}
		all = append(all, slices.DeleteFunc(fuels, func(fuel string) bool { return slices.Contains(all, fuel) })...)
	}
	return all
}
