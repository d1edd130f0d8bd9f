package engine

import "github.com/gridwright/gridwright/internal/setting"

// ownFigures is those that make plants and their pay differ from one seat or moment to the next.
const ownFigures = runFigures | storageFigures | supplyFigures | 1<<setting.ModIncome | 1<<setting.ModPlantLimit

// Steady reports whether [Plant.Output], [State.Need], [State.Income] and [State.Limits] hold for every seat, and no
// rule answers a purchase of fuel or a run. A player can then spare itself the slower queries, such as [State.Output].
func (s *State) Steady() bool { return s.modified&ownFigures == 0 && !s.rs.lively }

// AtListPrices reports whether [State.TokenPrice] is [State.ListPrice] for every seat.
func (s *State) AtListPrices() bool { return s.pricedFuels == 0 }
