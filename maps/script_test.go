package maps_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func TestTheLastStepIsTheHighestThatSomeRuleCanStart(t *testing.T) {
	const boxed = `"setup": {"stepCard": false}`
	for rules, want := range map[string]int{
		``:    3,
		boxed: 2,
		boxed + `, "triggers": {"step2-check": null}`: 1,
		boxed + `, "triggers": {"t": {"on": "drawn", "if": {"plant": {"stepCard": true}}, "do": [{"action": "step", "to": 3}]}}`:                2,
		boxed + `, "triggers": {"t": {"on": "update", "do": [{"action": "move", "plants": {"stepCard": true}, "from": "box", "to": "stack"}]}}`: 3,
		boxed + `, "choices": {"c": {"phase": "build", "do": [{"action": "step", "to": 3}]}}`:                                                   3,
	} {
		rs := gametest.Compile(t, gametest.Extending(t, "usa", "{"+rules+"}"), 4)
		assert.Equal(t, want, rs.Rules().LastStep(), rules)
	}
}
