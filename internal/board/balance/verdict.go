package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// The severities of a [Finding].
const (
	Warning = "warning"
	Note    = "note"
)

// Outcome is what a report opens with.
type Outcome struct {
	Verdict verdict.Verdict `json:"verdict"`
	// Summary puts the verdict into a sentence.
	Summary string `json:"summary"`
	// Advice holds the first few things to do about the warnings.
	Advice []tune.Step `json:"advice"`
	// Findings holds the warnings, and then the notes.
	Findings []Finding `json:"findings"`
}

// Graded returns the findings of one severity.
func (o Outcome) Graded(severity string) []Finding {
	return slices.DeleteFunc(slices.Clone(o.Findings), func(f Finding) bool { return f.Severity != severity })
}

// Survey is the reports on a map at each player count, and one verdict on them all.
type Survey struct {
	Outcome
	Reports []*Report `json:"reports"`
}

// RunAll is [Run] for every player count that has room for the bots and suits the zone.
func RunAll(ctx context.Context, v *maps.Variant, o Options) (*Survey, error) {
	counts, err := o.job(v).Counts(0)
	if err != nil {
		return nil, err
	}
	// The ranges beside each figure bear on no verdict, so five reports make do with fewer games for them.
	const mostPublished = 250
	o.PublishedGames = cmp.Or(o.PublishedGames, min(publishedGamesFor(o.Games), mostPublished))
	all, progress := &Survey{Outcome: Outcome{Verdict: verdict.Sound, Findings: []Finding{}}}, o.Progress
	var warnings []verdict.Flaw
	for i, players := range counts {
		o.Players = players
		if progress != nil {
			o.Progress = func(done, total int) { progress(i*total+done, len(counts)*total) }
		}
		studies, err := survey(ctx, o, v)
		if err != nil {
			return nil, err
		}
		r := studies[0].report
		all.Reports, warnings = append(all.Reports, r), append(warnings, studies[0].judgement.Warnings()...)
		all.Verdict = verdict.Worse(all.Verdict, r.Verdict)
		all.merge(r.Findings)
	}
	all.summarize(counts, slices.Max(each(all.Reports, func(r *Report) int { return r.JudgedAgainst })))
	all.Advice, err = o.advise(ctx, v, warnings)
	return all, err
}

// merge adds a report's findings. One that was made at another count gains a count, and keeps its gravest wording.
func (o *Outcome) merge(findings []Finding) {
	for _, f := range findings {
		i := slices.IndexFunc(o.Findings, func(known Finding) bool {
			return known.Severity == f.Severity && known.Gauge == f.Gauge && known.isAbout(f)
		})
		if i < 0 {
			o.Findings = append(o.Findings, f)
			continue
		}
		counts := slices.Compact(slices.Concat(o.Findings[i].Players, f.Players))
		if f.gravity > o.Findings[i].gravity {
			o.Findings[i] = f
		}
		o.Findings[i].Players = counts
	}
	o.sort()
}

func (o *Outcome) sort() {
	slices.SortStableFunc(o.Findings, func(a, b Finding) int {
		return cmp.Or(count(a.Severity == Note)-count(b.Severity == Note), cmp.Compare(b.gravity, a.gravity))
	})
}

// isAbout reports whether two findings say the same kind of thing about the same subject.
func (f Finding) isAbout(other Finding) bool {
	listsCities := f.Kind == "city-strong" || f.Kind == "city-weak" || f.Kind == "city-dead"
	return f.Kind == other.Kind && f.Region == other.Region && (listsCities || slices.Equal(f.Subjects, other.Subjects))
}

// PlayerCounts words some counts, as in "2, 3 and 4 players".
func PlayerCounts(counts []int) string {
	return english.Join(each(counts, strconv.Itoa), "and") + " players"
}

func (o *Outcome) summarize(counts []int, against int) {
	at := PlayerCounts(counts)
	switch o.Verdict {
	case verdict.Sound:
		o.Summary = fmt.Sprintf("With %s, nothing lies clearly beyond the %d published maps that it is set against.", at, against)
	case verdict.Unsure:
		o.Summary = fmt.Sprintf("With %s, the games are too few to say whether the map is sound; play more to be sure.", at)
	default:
		o.Summary = fmt.Sprintf("Tried with %s against %d published maps, it has %s.",
			at, against, english.Count(len(o.Graded(Warning)), "warning"))
	}
}

func (o Options) trial(played func(int)) verdict.Options {
	return verdict.Options{Games: o.Games, Seed: o.Seed, Zone: o.Zone, Dear: o.Dear, Jobs: o.Jobs, Played: played}
}

func (o Options) advise(ctx context.Context, v *maps.Variant, warnings []verdict.Flaw) ([]tune.Step, error) {
	if o.Status != nil && len(warnings) > 0 {
		o.Status("measuring remedies")
	}
	o.Games = min(o.Games, DefaultGames)
	return tune.Advise(ctx, v, warnings, o.trial(nil))
}

// conclude gives a report its verdict. What the report's own games and figures show are notes, but for failures.
func (s *study) conclude() {
	r, j := s.report, s.judgement
	r.Verdict, r.JudgedAgainst, r.Advice = j.Verdict, j.Against, []tune.Step{}
	r.Findings = each(j.Flaws, findingOf)
	for _, f := range notes(r) {
		f.Severity, f.Players = Note, []int{r.Players}
		f.DependsOn = "how " + english.Join(r.Bots, "and") + " bots play"
		if f.Source == FromGraph {
			f.DependsOn = "your taste: published maps go about as far"
		}
		if f.Kind == "unfinished-games" && len(r.Diagnostics) > 0 {
			f.Severity, f.DependsOn, r.Verdict = Warning, "", verdict.Flawed
		}
		if !slices.ContainsFunc(r.Findings, func(known Finding) bool { return known.isAbout(f) && f.Severity == Note }) {
			r.Findings = append(r.Findings, f)
		}
	}
	r.sort()
	r.summarize([]int{r.Players}, j.Against)
	for i, region := range r.Regions {
		r.Regions[i].Worth = map[string]Estimate{}
		for bot, starts := range j.Starts {
			k := slices.IndexFunc(starts, func(s verdict.Reading) bool { return s.ID == region.ID })
			if k >= 0 {
				value, half := starts[k].Value, z95*starts[k].Error
				if starts[k].Games < FewestStarts {
					half = 1 // so few games do not show their own spread
				}
				r.Regions[i].Worth[bot] = Estimate{tidy(value), tidy(max(0, value-half)), tidy(min(1, value+half))}
			}
		}
	}
}

func findingOf(flaw verdict.Flaw) Finding {
	f := Finding{
		Kind: flaw.Kind(), Severity: english.Pick(flaw.DependsOn == "", Warning, Note), Region: flaw.Region,
		Source: english.Pick(flaw.Gauge.Played(), FromGames, FromGraph), Message: flaw.Message(), Hint: flaw.Hint(),
		DependsOn: flaw.DependsOn, Players: []int{flaw.Players}, Gauge: flaw.Gauge.String(), gravity: flaw.Gravity(),
	}
	if flaw.Region == "" && flaw.ID != "" {
		f.Subjects = []string{flaw.ID}
	}
	return f
}
