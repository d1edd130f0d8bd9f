// Package difficulty grades a level by playing it the ways people do.
package difficulty

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// Grade is a band of difficulty.
type Grade string

// The grades, by how the ways of playing fare at the three-star mark.
const (
	// Easy: some way earns three stars in at least a third of its plays.
	Easy Grade = "easy"
	// Medium: some way earns three stars, but only with luck in its choices.
	Medium Grade = "medium"
	// Hard: no play of any way earns three stars.
	Hard Grade = "hard"
)

// Grades lists the grades from the easiest.
func Grades() []Grade { return []Grade{Easy, Medium, Hard} }

// The ways of playing.
const (
	// SeparateLines gives each building its own cheapest line from the plant. A
	// cell that two lines happen to share is paid for once, as in the game.
	SeparateLines = "separate lines"
	// NearestFirst joins whichever building is cheapest to reach next.
	NearestFirst = "nearest building first"
	// TrunkThenSpurs runs a line to the farthest building, then joins the rest to it.
	TrunkThenSpurs = "trunk then spurs"
)

// Play is the wire that one way of playing spends. A way leaves choices between
// equally cheap lines, so it is played many times with different habits.
type Play struct {
	Strategy string  `json:"strategy"`
	Best     int     `json:"best"`
	Mean     float64 `json:"mean"`
	Worst    int     `json:"worst"`
	// ThreeStars is how many of the plays reached the minimum.
	ThreeStars int `json:"three_stars"`
}

// Rating is how hard a level is to clear with three stars.
type Rating struct {
	Grade Grade `json:"grade"`
	// Score runs from 0 to 98: a third for each grade, and within it by how far
	// the plays overshoot.
	Score int `json:"score"`
	// Tries is how often each way was played.
	Tries int `json:"tries"`
	// Plays has separate lines, nearest building first, and trunk then spurs.
	Plays []Play `json:"plays"`
}

// Rate grades a sound level against its solution's minimum. Turning or mirroring
// the level does not change the rating, nor does the choice of best tree.
func Rate(l *levels.Level, s levels.Solution) Rating {
	r, _ := RateIf(l, s, "")
	return r
}

// RateIf is [Rate] for a search that wants one grade, or any if wanted is "". It
// reports whether the level has that grade, and gives up as soon as it cannot.
func RateIf(l *levels.Level, s levels.Solution, wanted Grade) (Rating, bool) {
	f := newField(l.Upright())
	r := Rating{Tries: tries(l), Plays: make([]Play, len(ways))}
	totals := make([]int, len(ways))
	for try := range r.Tries {
		for i, way := range ways {
			spent := way.play(f, newHabit(try))
			r.Plays[i].record(try, spent, s.Minimum)
			totals[i] += spent
		}
		if wanted != "" && !slices.Contains(r.possibleGrades(r.Tries-try-1), wanted) {
			return Rating{}, false
		}
	}
	for i, way := range ways {
		r.Plays[i].Strategy = way.name
		r.Plays[i].Mean = math.Round(10*float64(totals[i])/float64(r.Tries)) / 10
	}
	r.Grade = r.possibleGrades(0)[0]
	r.Score = score(r.Grade, totals[1]+totals[2]-2*r.Tries*s.Minimum, 2*r.Tries)
	return r, true
}

// tries shrinks with the grid, so that rating stays cheap beside a proof.
func tries(l *levels.Level) int {
	const work, fewest, most = 10_000, 4, 64
	return min(max(work/max(l.Width*l.Height, 1), fewest), most)
}

func (p *Play) record(try, spent, minimum int) {
	if try == 0 || spent < p.Best {
		p.Best = spent
	}
	p.Worst = max(p.Worst, spent)
	if spent <= minimum {
		p.ThreeStars++
	}
}

// possibleGrades lists the grades that are still open with some tries left to play.
func (r *Rating) possibleGrades(left int) []Grade {
	most := 0
	for _, p := range r.Plays {
		most = max(most, p.ThreeStars)
	}
	band := func(threeStars int) int {
		switch {
		case 3*threeStars >= r.Tries:
			return 0
		case threeStars > 0:
			return 1
		}
		return 2
	}
	return Grades()[band(most+left) : band(most)+1]
}

// score places a level in its grade's band by the mean overshoot of the two
// careful ways. An overshoot of 2 wires is the middle of the band.
func score(grade Grade, overshoot, plays int) int {
	const band, middle = 33, 2
	overshoot = max(overshoot, 0)
	return band*slices.Index(Grades(), grade) + band*overshoot/(overshoot+middle*plays)
}
