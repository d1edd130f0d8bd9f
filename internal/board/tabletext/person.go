package tabletext

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

const help = `Type the number of a move in the list, or the move itself, such as "offer 5 8" or "bid 12".
  undo           take back your last move
  hint [BOT]     what a bot would do
  auto [BOT]     let a bot finish the game
  show           the players and the markets
  cities         the houses, and what each city would cost you
  rules          the special rules
  quit           leave the game
`

// mostListed keeps a list of cities on the screen. The rest can be typed.
const mostListed = 12

// width is that of the rules' text.
const width = 100

// Words plays with people at a terminal.
func (s *Sitting) Words(ctx context.Context, painter text.Painter) error {
	return s.run(ctx, &person{Sitting: s, painter: painter})
}

type person struct {
	*Sitting
	painter text.Painter
	// told is how many entries of the log have been printed.
	told int
	// shown is the phase and the player for which the table was last printed.
	shown  [2]int
	listed []string
	// answered is set if the last line only asked for something, so that the list need not come again.
	answered bool
}

// printf prints a line that may hold users' text.
func (p *person) printf(format string, args ...any) {
	fmt.Fprintln(p.Out, text.Safe(fmt.Sprintf(format, args...)))
}

func (p *person) tell() {
	for _, line := range narrate.Lines(p.Game.Log(), p.told) {
		p.printf("%s", line)
	}
	p.told = len(p.Game.Log())
}

func (p *person) view() table.View { return p.Game.View(p.Game.Moves()) }

func (p *person) ask(refused error) error {
	p.tell()
	v, s := p.view(), p.Game.State()
	if refused != nil {
		fmt.Fprintln(p.Out, p.painter.Paint(text.Red, text.Safe(english.Capital(refused.Error())+".")))
	}
	if now := [2]int{s.PhaseCount(), v.Turn}; now != p.shown {
		p.shown = now
		p.show(v)
	}
	if !p.answered {
		p.list(v)
	}
	p.answered = false
	_, err := fmt.Fprintf(p.Out, "Player %d, %d Elektro (or help)> ", v.Turn, s.Money(s.Turn()))
	return err
}

func (p *person) list(v table.View) {
	fmt.Fprintf(p.Out, "\n%s\n", p.painter.Paint(text.Bold, text.Safe(v.Question)))
	options := slices.DeleteFunc(v.Options, func(o table.Option) bool { return o.Refused != "" })
	if v.Decision == engine.DecideBuild.String() {
		builds := slices.IndexFunc(options, func(o table.Option) bool { return o.City == "" })
		slices.SortStableFunc(options[:max(builds, 0)], func(a, b table.Option) int { return a.Cost - b.Cost })
	}
	p.listed = nil
	cities := 0
	for _, o := range options {
		if o.City != "" && o.Kind != engine.MoveChoose.String() {
			if cities++; cities > mostListed {
				continue
			}
		}
		_, typed, _ := strings.Cut(o.Move, " ")
		p.listed = append(p.listed, o.Move)
		p.printf("%3d  %-24s %s", len(p.listed), typed, priced(o))
	}
	if cities > mostListed {
		p.printf(`     and %d more; see "cities"`, cities-mostListed)
	}
}

func priced(o table.Option) string {
	return o.Label + english.Pick(o.Cost > 0, fmt.Sprintf(" for %d", o.Cost), "")
}

func (p *person) take(line string) error {
	word, rest, _ := strings.Cut(line, " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	bot := cmp.Or(strings.ToLower(rest), bots.Expert)
	p.answered = true
	switch word {
	case "":
		p.answered = false
	case "help", "?":
		fmt.Fprint(p.Out, help)
	case "show":
		p.show(p.view())
	case "cities":
		p.cities(p.view())
	case "rules":
		fmt.Fprint(p.Out, SpecialRules(p.Game.State().Ruleset()).Text(p.painter, width))
	case "hint":
		advice, err := p.Game.Advise(bot, p.Game.Moves())
		if err != nil {
			return err
		}
		p.printf("The %s bot would play %q: %s.", bot, advice.Move, priced(advice))
	case "auto":
		return p.handOver(bot)
	case "undo":
		return p.undo()
	case "quit", "exit":
		return errQuit
	default:
		return p.move(strings.TrimSpace(word + " " + rest))
	}
	return nil
}

func (p *person) move(line string) error {
	if n, err := strconv.Atoi(line); err == nil {
		if n < 1 || n > len(p.listed) {
			return fmt.Errorf("the list goes from 1 to %d", len(p.listed))
		}
		line = p.listed[n-1]
	}
	err := p.Game.Play(line)
	p.answered = err != nil
	return err
}

func (p *person) handOver(bot string) error {
	if _, err := bots.New(bot); err != nil {
		return err
	}
	for seat, who := range p.Seats {
		p.Seats[seat] = english.Pick(who == table.Person, bot, who)
	}
	return nil
}

func (p *person) undo() error {
	for i, entry := range slices.Backward(p.Game.Log()) {
		if i > 0 && p.Seats[entry.Player-1] == table.Person {
			p.Game.Rewind(i - 1)
			p.told, p.shown, p.answered = i, [2]int{}, false
			p.printf("Move %d, %q, is taken back.", i, entry.Move)
			return nil
		}
	}
	return errors.New("you have made no move yet")
}

func (p *person) end() error {
	fmt.Fprintln(p.Out)
	p.tell()
	result := p.Game.Result()
	if !result.Finished {
		p.printf("The game breaks off in round %d.", result.Rounds)
		return nil
	}
	headings := []string{"round"}
	for _, standing := range result.ByRound[0] {
		headings = append(headings, standing.Name)
	}
	rounds := text.NewTable(headings...)
	for i, standings := range result.ByRound {
		row := []any{i + 1}
		for _, s := range standings {
			row = append(row, fmt.Sprintf("%2d / %2d / %3d", s.Cities, s.Capacity, s.Money))
		}
		rounds.Add(row...)
	}
	_, err := fmt.Fprintf(p.Out, "\nCities / capacity / money at the end of each round:\n%s", rounds.Render(p.painter))
	return err
}

func (p *person) show(v table.View) {
	title := fmt.Sprintf("Round %d, Step %d: %s. The game ends at %d cities.", v.Round, v.Step, v.PhaseName, v.End)
	players := text.NewTable("in order", "played by", "Elektro", "cities", "plants", "holds")
	for _, number := range v.Order {
		player, standing, who := v.Players[number-1], v.Standings[number-1], ""
		if !player.Trust {
			who = p.Seats[number-1]
		}
		var holds []string
		for _, fuel := range slices.Sorted(maps.Keys(player.Fuel)) {
			if player.Fuel[fuel] > 0 {
				holds = append(holds, fmt.Sprintf("%d %s", player.Fuel[fuel], fuel))
			}
		}
		held := strings.Join(append(holds, standing.Holds...), ", ")
		players.Add(standing.Name, who, player.Money, player.Cities, plants(player.Plants), held)
	}
	fmt.Fprintf(p.Out, "\n%s\n%s", p.painter.Paint(text.Bold, title), players.Render(p.painter))
	current := slices.DeleteFunc(slices.Clone(v.Market), func(plant engine.PlantView) bool { return !plant.Current })
	p.printf("On offer: %s", plants(current))
	if future := v.Market[len(current):]; len(future) > 0 {
		p.printf("To come:  %s", plants(future))
	}
	for _, track := range v.Tracks {
		where := english.Pick(p.Game.State().Ruleset().Markets() > 1, ", "+track.Market, "")
		prices := cmp.Or(strings.Trim(fmt.Sprint(track.Prices), "[]"), "none")
		p.printf("%-9s %s", english.Capital(track.Fuel)+where+":", prices)
	}
	for _, note := range v.InPlay {
		p.printf("In play: %s", strings.TrimSuffix(note.Name+". "+note.Text, " "))
	}
}

// plants words some cards, as in "5 (2 coal/oil: 1 city)".
func plants(list []engine.PlantView) string {
	var words []string
	for _, plant := range list {
		input, output := *cmp.Or(plant.InputNow, &plant.Input), *cmp.Or(plant.OutputNow, &plant.Output)
		burns := english.Pick(len(plant.Fuels) == 0, "free", fmt.Sprintf("%d %s", input, strings.Join(plant.Fuels, "/")))
		about := fmt.Sprintf(" (%s → %d)", burns, output)
		if plant.Output == 0 {
			about = english.Pick(plant.Mine, " (mine)", "")
		}
		words = append(words, plant.Name+about)
	}
	return strings.Join(words, ", ")
}

func (p *person) cities(v table.View) {
	list := text.NewTable("city", "houses", "cost", "route")
	for _, city := range v.Cities {
		var houses []string
		for slot, player := range city.Houses {
			switch {
			case player != 0:
				houses = append(houses, english.Pick(player < 0, "x", strconv.Itoa(player)))
			case slot < city.Open:
				houses = append(houses, "_")
			}
		}
		cost, way := "", ""
		if i := slices.IndexFunc(v.Sites, func(site table.Site) bool { return site.City == city.ID }); i >= 0 {
			cost, way = strconv.Itoa(v.Sites[i].Cost), strings.TrimSpace(v.Sites[i].Way)
		}
		list.Add(city.ID, strings.Join(houses, " "), cost, way)
	}
	fmt.Fprint(p.Out, list.Render(p.painter))
}
