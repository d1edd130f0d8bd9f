package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/boardtext"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/formats/export"
	"github.com/gridwright/gridwright/maps"
)

// costQuery is what the cost command's flags ask for.
type costQuery struct {
	connect, zone, with []string
	table               bool
	players, step       int
	limits              steinerLimits
}

func costCommand(a *app) *cobra.Command {
	var q costQuery
	cmd := &cobra.Command{
		Use:     "cost MAP {FROM TO | --connect A,B,C | --table}",
		GroupID: groupMeasure,
		Short:   "Price the cheapest route, or the cheapest tree, between cities",
		Long: `Price the cheapest route between two cities, the cheapest tree that joins
several, or the routes between all pairs. Cities and regions go by id or name.

Prices follow the map's rules: entry costs, any cap on a route, and the surcharges
and rebates of a player who owns nothing, in round 1, with no card in play. They
leave out houses. A tree grows from the first city, and pays for each part once.`,
		Example: `  gridwright cost germany essen berlin
  gridwright cost usa --connect seattle,miami,boston
  gridwright cost germany --table --zone red,yellow --format csv`,
		Args:              q.checkArgs,
		ValidArgsFunction: completeCities,
		RunE: func(cmd *cobra.Command, args []string) error {
			v, err := content.Variant(args[0], q.with)
			if err != nil {
				return err
			}
			network, err := route.New(v, q.players, q.zone)
			if err != nil {
				return err
			}
			network.Suppose(q.step, engine.None)
			switch {
			case q.table:
				return a.printCostTable(cmd.Context(), network)
			case len(q.connect) > 0:
				return a.printCostTree(cmd.Context(), network, q)
			}
			return a.printRoute(network, args[1:])
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&q.connect, "connect", nil, "the cities to join by the cheapest tree")
	flags.BoolVar(&q.table, "table", false, "price the route from every city to every other")
	flags.StringSliceVar(&q.zone, "zone", nil, "the regions in play; the default is the whole board")
	withFlag(cmd, &q.with)
	rangeFlag(cmd, &q.players, "players", 0, maps.MinPlayers, maps.MaxPlayers, "the rules for this many players; the default is the most")
	rangeFlag(cmd, &q.step, "step", 1, 1, 3, "the prices of this Step")
	q.limits.addFlags(cmd)
	a.formatFlag(cmd, "csv")
	return cmd
}

func (q *costQuery) checkArgs(_ *cobra.Command, args []string) error {
	switch connects := len(q.connect) > 0; {
	case connects && q.table:
		return errors.New("use --connect or --table, not both")
	case connects && len(args) > 1:
		return errors.New("put commas, not spaces, between the cities of --connect")
	case (connects || q.table) && len(args) != 1:
		return errors.New("name one map")
	case !connects && !q.table && len(args) != 3:
		return errors.New("name a map and two cities; put a name of several words in quotes")
	}
	return nil
}

func completeCities(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return completeContent("map")(cmd, args, typed)
	}
	var ids []string
	if m, err := content.Map(args[0]); err == nil && len(args) < 3 {
		for _, city := range m.Cities {
			if strings.HasPrefix(city.ID, typed) {
				ids = append(ids, city.ID)
			}
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) printRoute(n *route.Network, ends []string) error {
	cities, err := n.Cities(ends...)
	if err != nil {
		return err
	}
	plan, err := n.Route(cities[0], cities[1])
	if err != nil {
		return a.failToJoin(err, map[string]any{"cost": nil, "path": []string{}})
	}
	return a.printCosts(n.RouteJSON(plan), n.PlanRows(plan), func() {
		from, to := boardtext.City(n, cities[0]), boardtext.City(n, cities[1])
		a.printf("%s to %s costs %d\n%s", from, to, plan.Cost, paragraph(boardtext.Plan(n, plan, a.painter())))
	})
}

func (a *app) printCostTree(ctx context.Context, n *route.Network, q costQuery) error {
	cities, err := n.Cities(q.connect...)
	if err != nil {
		return err
	}
	limited, opts, finish := q.limits.start(ctx, a)
	plan, err := n.Connect(limited, cities, opts)
	finish()
	if err != nil {
		return a.failToJoin(err, map[string]any{"cost": nil, "proven": false, "connections": []string{}})
	}
	err = a.printCosts(n.TreeJSON(plan), n.PlanRows(plan), func() {
		count := len(slices.Compact(slices.Sorted(slices.Values(cities))))
		a.printf("joining %s costs %s\n%s", english.Count(count, "city", "cities"),
			a.verdict(plan.Cost, plan.Lower), paragraph(boardtext.Plan(n, plan, a.painter())))
	})
	if err == nil && plan.Searched && !plan.Proven {
		a.logf("gridwright: the connections are the cheapest, but another tree might get more of the map's rebate on routes")
		return errFailed
	}
	return a.proofOutcome(ctx, limited, plan.Proven, err)
}

func (a *app) printCostTable(ctx context.Context, n *route.Network) error {
	table, err := n.Table(ctx)
	if err != nil {
		return err
	}
	return a.printCosts(n.TableJSON(table), n.TableRows(table), func() { a.printf("%s", boardtext.Costs(n, table, a.painter())) })
}

func (a *app) printCosts(asJSON any, rows [][]string, printText func()) error {
	switch a.format {
	case "json":
		return a.printJSON(asJSON)
	case "csv":
		return a.printDocument(export.Rows(rows))
	}
	printText()
	return nil
}

// paragraph sets lines off from those before them, if there are any.
func paragraph(lines string) string {
	if lines == "" {
		return ""
	}
	return "\n" + lines
}

// failToJoin reports cities that nothing joins as a failure with an empty
// result, and passes any other error on.
func (a *app) failToJoin(err error, empty map[string]any) error {
	if !errors.Is(err, route.ErrNoRoute) {
		return err
	}
	a.logf("gridwright: %v", err)
	if a.wantsJSON() {
		return cmp.Or(a.printJSON(empty), errFailed)
	}
	return errFailed
}
