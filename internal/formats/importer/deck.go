package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

const (
	mostPlants = 2000
	// lastPlug is the highest plant of the base deck with a plug on its back.
	lastPlug = 15
	baseDeck = "base"
)

type plantFact struct {
	at   syntax.Place
	deck string
	plantRecord
}

type plantRecord struct {
	Number int      `json:"number"`
	Back   string   `json:"back"`
	Fuel   any      `json:"fuel,omitempty"`
	Input  int      `json:"input,omitempty"`
	Output int      `json:"output"`
	Tags   []string `json:"tags,omitempty"`
}

// fuelFor returns what a word means: fuels, or the tag of a plant that burns nothing.
func fuelFor(word string) (fuels []string, tag string) {
	switch word = schema.Fold(word); {
	case oneOf(word, "coal kohle charbon carbon carvao"):
		return []string{"coal"}, ""
	case oneOf(word, "oil ol oel petrole petroleo"):
		return []string{"oil"}, ""
	case oneOf(word, "garbage trash waste rubbish mull muell dechets basura lixo"):
		return []string{"garbage"}, ""
	case oneOf(word, "uranium nuclear uran uranio atom nuke"):
		return []string{"uranium"}, ""
	case oneOf(word, "hybrid coaloil oilcoal coaloroil hybride"):
		return []string{"coal", "oil"}, ""
	case oneOf(word, "eco ecological ecologic green wind solar renewable clean free none oko hydro"):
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
	first, _, _ := strings.Cut(strings.NewReplacer("/", " ", "+", " ").Replace(shorten(v.Str(), 40)), " ")
	fuels, tag := fuelFor(first)
	return fuels != nil || tag != ""
}

// guessPlantColumns recognises rows of a number, a fuel, an input and an output.
func guessPlantColumns(rows []*syntax.Value, shape string) []string {
	at := strings.IndexByte(shape, 'T')
	if len(shape) != 4 || strings.Count(shape, "T") != 1 || share(column(rows, at), isFuel) < 0.8 {
		return nil
	}
	// Plants mostly supply more cities than they burn tokens, which tells the two columns apart.
	figures := slices.Delete([]int{0, 1, 2, 3}, at, at+1)
	columns := []string{"number", "input", "output"}
	if share(rows, func(row *syntax.Value) bool {
		a, _ := wholeNumber(row.Items[figures[1]].Text)
		b, _ := wholeNumber(row.Items[figures[2]].Text)
		return a > b
	}) > 0.5 {
		columns = []string{"number", "output", "input"}
	}
	return slices.Insert(columns, at, "fuel")
}

func (r *reader) plantFields(record *syntax.Value) fields {
	f := fieldsOf(record.Only(syntax.Object), r.plantRole)
	if isFuel(f[roleInput]) && f[roleFuel] == nil { // "resources": ["coal"]
		f[roleFuel] = f[roleInput]
		f[roleInput] = fieldsOf(&syntax.Value{Items: slices.DeleteFunc(slices.Clone(record.Items), isFuel)}, r.plantRole)[roleInput]
	}
	return f
}

func (r *reader) isPlant(record *syntax.Value) bool {
	f := r.plantFields(record)
	return f[roleNumber] != nil && f[roleOutput] != nil && isFuel(f[roleFuel])
}

// plant reads a record as a power plant, if it is one.
func (r *reader) plant(record *syntax.Value, s scope) bool {
	f := r.plantFields(record)
	if f[roleNumber] == nil && isNumber(s.key) {
		f[roleNumber] = s.key
	}
	expected := s.topic == plantTopic && (s.listed || f[roleNumber].Is(syntax.Scalar))
	isStep := slices.ContainsFunc(record.Items, isStepCard) || isBlankCard(f)
	hasOutput := f[roleOutput].Is(syntax.Scalar)
	isCard := hasOutput && slices.ContainsFunc(record.Items, isStepCard) || isFuel(f[roleFuel]) && (hasOutput || s.listed && isNumber(f[roleInput]))
	if !expected && (f[roleNumber] == nil || !isCard) {
		return false
	}
	switch record.Used = true; {
	case isStep:
		r.notef(record.Place, checkid.ImportSkipped, "skipped the Step 3 card").hint("the game adds that card itself")
		record.Use()
	case f[roleNumber] == nil || f[roleOutput] == nil:
		r.badRow(record.Place, "this plant lacks its number or its output").hint("fill it in, or name the column with --field number=NAME or --field output=NAME")
		record.Use()
	default:
		r.addPlant(record, f)
	}
	return true
}

// isBlankCard recognises the Step 3 card where a program keeps it as a plant that has no number and supplies nothing.
func isBlankCard(f fields) bool {
	return oneOf(f[roleNumber].Str(), "-1 0") && (f[roleOutput] == nil || oneOf(f[roleOutput].Text, "-1 0"))
}

func isStepCard(v *syntax.Value) bool {
	return len(v.Text) < 20 && oneOf(schema.Fold(v.Text), "step stepcard step3 step3card stepthree stufe3 stage3 phase3")
}

func (r *reader) addPlant(record *syntax.Value, f fields) {
	p, errors := plantFact{at: f[roleNumber].Place, deck: DocumentID(f[roleDeck].Str())}, r.errors
	f[roleDeck].Use()
	p.Number, _ = r.count(f[roleNumber], "plant's number")
	p.Output, _ = r.count(f[roleOutput], "plant's output")
	if f[roleInput].Is(syntax.Scalar) && isUnfilled(f[roleInput]) {
		f[roleInput].Use()
		delete(f, roleInput)
	} else if f[roleInput] != nil {
		p.Input, _ = r.count(f[roleInput], "plant's input")
	}
	if back := strings.ToLower(f[roleBack].Str()); back == "plug" || back == "socket" {
		p.Back, f[roleBack].Used = back, true
	}
	fuels := r.fuels(&p, f[roleFuel])
	switch {
	case len(fuels) > 0 && f[roleInput] == nil || len(fuels) == 0 && p.Input > 0:
		r.badRow(record.Place, "plant %d needs both a fuel and an input, or neither", p.Number).
			hint("fill it in, or name the column with --field fuel=NAME or --field input=NAME")
	case len(fuels) > 0 && p.Input == 0:
		p.Tags = []string{"ecological"}
		if fuels[0] == "uranium" {
			p.Tags = []string{"fusion"}
		}
		r.notef(f[roleInput].Place, checkid.ImportGuess, "plant %d burns nothing, so it has no fuel and the tag %s", p.Number, quote(p.Tags[0])).
			hint("if it does burn fuel, correct its input")
	case len(fuels) == 1:
		p.Fuel = fuels[0]
	case len(fuels) > 1:
		p.Fuel = fuels
	case p.Tags == nil:
		p.Tags = []string{"ecological"}
	}
	if r.errors == errors {
		r.plants = append(r.plants, p)
	}
}

func (r *reader) fuels(p *plantFact, v *syntax.Value) []string {
	var all []string
	for _, word := range items(v, " ,;/+|&_") {
		fuels, tag := fuelFor(word.Text)
		switch {
		case tag != "":
			p.Tags = []string{tag}
		case oneOf(strings.ToLower(word.Text), "or and - – —"):
		case fuels == nil:
			r.warnf(word.Place, checkid.ImportValue, "the fuel %s is not one of the base game's", describe(word)).
				hint(`use coal, oil, garbage, uranium, hybrid or ecological, or add it to "fuels" and "markets" in the result`)
			fuels = []string{cmp.Or(DocumentID(word.Text), "unknown")}
		}
		all = append(all, slices.DeleteFunc(fuels, func(fuel string) bool { return slices.Contains(all, fuel) })...)
	}
	return all
}

type deckRecord struct {
	Use    *[]int        `json:"use,omitempty"`
	Plants []plantRecord `json:"plants"`
}

// deckRules makes the plants replace the base deck's. Further decks come along unused.
func (r *reader) deckRules() any {
	if len(r.plants) > mostPlants {
		r.tooMany(r.plants[mostPlants].at, "plants", mostPlants)
		return nil
	}
	main := r.plants[0].deck
	if only := DocumentID(r.Only); r.Only != "" {
		first := r.plants[0].at
		if r.plants = slices.DeleteFunc(r.plants, func(p plantFact) bool { return p.deck != only }); len(r.plants) == 0 {
			r.errorf(first, checkid.ImportLayout, "there is no deck or sheet %s", quote(r.Only)).hint("give --only a name from the deck column")
		}
		main = only
	} else if slices.ContainsFunc(r.plants, func(p plantFact) bool { return p.deck == baseDeck }) {
		main = baseDeck
	}
	r.guessBacks()
	decks := map[string]*deckRecord{baseDeck: {}}
	for i, p := range r.plants {
		id := cmp.Or(p.deck, "unnamed")
		if p.deck == main {
			id = baseDeck
		} else if decks[id] == nil {
			decks[id] = &deckRecord{Use: &[]int{}}
			r.notef(p.at, checkid.ImportGuess, "the deck %s is kept, but not in play", quote(id)).hint(`import it alone with --only %s, or delete its "use"`, id)
		}
		if first := slices.IndexFunc(r.plants[:i], func(q plantFact) bool { return q.deck == p.deck && q.Number == p.Number }); first >= 0 {
			r.warnf(p.at, checkid.ImportRepeat, "plant %d is listed twice", p.Number).
				hint("both are kept, so delete one or correct its number").related(r.plants[first].at, "first listed here")
		}
		decks[id].Plants = append(decks[id].Plants, p.plantRecord)
	}
	for _, deck := range decks {
		slices.SortStableFunc(deck.Plants, func(a, b plantRecord) int { return a.Number - b.Number })
	}
	return map[string]any{"decks": decks}
}

func (r *reader) guessBacks() {
	noted := false
	for i := range r.plants {
		p := &r.plants[i]
		if p.Back != "" {
			continue
		}
		if p.Back = "socket"; p.Number <= lastPlug {
			p.Back = "plug"
		}
		if !noted {
			r.notef(p.at, checkid.ImportGuess, "the cards' backs are not given, so plants up to %d have a plug, as in the base deck", lastPlug).
				hint(`add a column "back" with plug or socket, or change "back" in the result`)
		}
		noted = true
	}
}

func (r *reader) buildDeck(head header) Result {
	head.Kind = "expansion"
	doc := struct {
		header
		Layer string `json:"layer"`
		Rules any    `json:"rules"`
	}{head, "deck", r.deckRules()}
	return Result{Kind: head.Kind, Document: marshal(doc), Summary: "a deck of " + english.Count(len(r.plants), "plant")}
}
