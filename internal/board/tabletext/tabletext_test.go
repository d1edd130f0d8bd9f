package tabletext

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func TestACampaignsCardsStayHidden(t *testing.T) {
	rules := gametest.Builtin(t, "germany", 3, "fabled")
	shown := SpecialRules(rules).Text(false, 10_000)
	assert.Contains(t, shown, "campaign")
	require.NotEmpty(t, rules.Rules().Cards)
	for _, card := range rules.Rules().Cards {
		assert.NotContains(t, shown, card.Name+" (")
	}
}

func TestAProgramPlaysAWholeGame(t *testing.T) {
	v, err := content.Variant("usa", nil)
	require.NoError(t, err)
	game, err := table.New(v, table.Deal{Players: 3, Seed: 1})
	require.NoError(t, err)
	in, answers := io.Pipe()
	questions, out := io.Pipe()
	sitting := Sitting{Game: game, Seats: table.Seats{table.Person, "greedy", "greedy"}, In: in, Out: out}
	go func() { out.CloseWithError(sitting.JSONLines(t.Context())) }()

	type line struct {
		Error  string
		Moves  []string
		Result *table.Result
	}
	reader := bufio.NewReader(questions)
	exchange := func(answer string) (next line) {
		if answer != "" {
			_, err := io.WriteString(answers, answer)
			require.NoError(t, err)
		}
		text, err := reader.ReadBytes('\n')
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &next))
		return next
	}
	question := exchange("")
	for _, bad := range []string{"", "\xff\x00", "[1]", `{"move": 3}`, "2 pass", strings.Repeat("x", 3*longestLine)} {
		again := exchange(bad + "\n")
		assert.NotEmpty(t, again.Error)
		assert.Equal(t, question.Moves, again.Moves)
	}
	for i := 0; question.Result == nil; i++ {
		move := question.Moves[i%len(question.Moves)]
		question = exchange([]string{move + "\r\n", `"` + move + "\"\n", `{"move": "` + move + "\"}\n"}[i%3])
		require.Empty(t, question.Error)
	}
	assert.True(t, question.Result.Finished)
}
