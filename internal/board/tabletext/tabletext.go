// Package tabletext plays a [table.Game] a line at a time: in words for people, or in JSON for programs.
package tabletext

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridwright/gridwright/internal/board/table"
)

// Sitting is a game, who plays it, and where they read and write.
type Sitting struct {
	Game  *table.Game
	Seats table.Seats
	In    io.Reader
	Out   io.Writer
	// Keep, if set, saves the game. It is called before the first question of each round, and at the end.
	Keep func() error
}

// front is one way to ask for moves.
type front interface {
	// ask shows the question. Refused is why the last line changed nothing, or nil.
	ask(refused error) error
	// take acts on a line.
	take(line string) error
	end() error
}

var errQuit = errors.New("the player leaves")

// run plays until the game or the input ends.
func (s *Sitting) run(ctx context.Context, f front) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer func() { err = errors.Join(err, s.keep(), f.end()) }()
	lines, kept := readLines(ctx, s.In), 0
	var refused error
	for !errors.Is(refused, errQuit) {
		if err := s.Game.Advance(ctx, s.Seats); err != nil {
			return err
		}
		state := s.Game.State()
		if state.Over() {
			return state.Err()
		}
		if state.Round() != kept {
			if err := s.keep(); err != nil {
				s.Keep = nil // once is enough to say so
				return err
			}
			kept = state.Round()
		}
		if err := f.ask(refused); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, more := <-lines:
			if !more {
				return nil
			}
			refused = fmt.Errorf("the line is longer than %d bytes", longestLine)
			if len(line) <= longestLine {
				refused = f.take(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
			}
		}
	}
	return nil
}

func (s *Sitting) keep() error {
	if s.Keep == nil {
		return nil
	}
	return s.Keep()
}

const longestLine = 4096

// readLines reads in the background, so that waiting can be interrupted. It cuts a line just past the longest allowed.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(in, longestLine+1)
		for {
			part, more, err := reader.ReadLine()
			if err != nil {
				return
			}
			line := string(part)
			for more {
				_, more, _ = reader.ReadLine() // the next read meets the same error
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// JSONLines plays with a program. Before each decision of a person's seat it writes a line of JSON,
// and reads a move. The last line has "result".
func (s *Sitting) JSONLines(ctx context.Context) error {
	return s.run(ctx, &program{Sitting: s})
}

type program struct {
	*Sitting
	// told is how many entries of the log have been written, and from how many had been before this question.
	told, from int
}

func (p *program) write(v any) error {
	enc := json.NewEncoder(p.Out)
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}

func (p *program) ask(refused error) error {
	var line struct {
		Error string `json:"error,omitempty"`
		table.View
		Log any `json:"log"`
	}
	if refused != nil {
		line.Error = refused.Error()
	} else {
		p.from, p.told = p.told, len(p.Game.Log())
	}
	line.View, line.Log = p.Game.View(p.Game.Moves()), p.Game.Log()[p.from:]
	return p.write(line)
}

// take reads a move that stands alone, in a JSON string, or under "move" in an object.
func (p *program) take(line string) error {
	var sent struct{ Move string }
	var err error
	switch {
	case strings.HasPrefix(line, `"`):
		err = json.Unmarshal([]byte(line), &sent.Move)
	case strings.HasPrefix(line, "{"):
		err = json.Unmarshal([]byte(line), &sent)
	default:
		return p.Game.Play(line)
	}
	if err != nil || sent.Move == "" {
		return errors.New(`the line cannot be read; send one of "moves", as it is, in quotes or as {"move": "..."}`)
	}
	return p.Game.Play(sent.Move)
}

func (p *program) end() error {
	return p.write(map[string]any{"result": p.Game.Result(), "log": p.Game.Log()[p.told:]})
}
