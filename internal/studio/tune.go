package studio

import (
	"context"
	"net/http"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/board/verdict"
)

// tuning is a map and the flags of "gridwright tune".
type tuning struct {
	playtest
	Lock   []string `json:"lock"`
	Dear   []string `json:"dear"`
	Rounds float64  `json:"rounds"`
}

// tune suggests changes, and leaves it to the page to make those that the author accepts.
func (s *Server) tune(ctx context.Context, t tuning, _ progressFunc) (any, error) {
	if t.Rounds < 0 || t.Rounds > engine.MaxRounds {
		return nil, refuse(http.StatusBadRequest, "a game lasts from 1 to %d rounds", engine.MaxRounds)
	}
	job, err := s.job(ctx, t.playtest)
	if err != nil {
		return nil, err
	}
	return tune.Run(ctx, job.Variant, tune.Options{
		Options: verdict.Options{Games: t.Games, Seed: t.Seed, Dear: t.Dear},
		Players: t.Players, Lock: t.Lock, Rounds: t.Rounds,
	})
}
