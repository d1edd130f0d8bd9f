package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

// Text returns the report for a terminal.
func (r *Report) Text(p text.Painter) string {
	var b strings.Builder
	for _, topic := range []string{"about", "regions", "cities", "connections", "grid", "wire", "chapters", "rules"} {
		heading := p.Paint(text.Bold, english.Capital(topic)) + "\n"
		for _, c := range r.Changes {
			if c.Topic == topic {
				b.WriteString(heading + "  " + c.line(p) + "\n")
				heading = ""
			}
		}
		if heading == "" {
			b.WriteByte('\n')
		}
	}
	if !r.Same {
		b.WriteString(r.Routes.text(p))
	}
	for _, caveat := range r.Caveats() {
		b.WriteString(caveat + "\n")
	}
	count := "No differences"
	if !r.Same {
		count = english.Count(len(r.Changes), "difference")
	}
	fmt.Fprintf(&b, "%s from %s to %s.\n", count, text.Safe(r.Old), text.Safe(r.New))
	return b.String()
}

// Caveats says in sentences what the report leaves open.
func (r *Report) Caveats() (sentences []string) {
	if len(r.NotCompared) > 0 {
		sentences = append(sentences, fmt.Sprintf("Not compared, since one side has none: %s.", english.Join(r.NotCompared, "and")))
	}
	if !r.Proven {
		sentences = append(sentences, "A minimum was not proven in time, and is the best found; give a longer --timeout.")
	}
	return sentences
}

func (c Change) line(p text.Painter) string { return Mark(c.Type, p) + " " + text.Safe(c.Sentence()) }

// Mark returns the sign for a type of change.
func Mark(change string, p text.Painter) string {
	switch change {
	case "":
		return " "
	case "added":
		return p.Paint(text.Green, "+")
	case "removed":
		return p.Paint(text.Red, "-")
	}
	return p.Paint(text.Yellow, "~")
}

// Sentence words the change, apart from whether it adds or removes.
func (c Change) Sentence() string {
	const longest = 160
	value := func(v any) string {
		runes := []rune(show(v))
		if len(runes) > longest {
			return string(runes[:longest]) + "…"
		}
		return show(v)
	}
	detail := value(c.Old) + " → " + value(c.New)
	switch c.Type {
	case "added":
		detail = value(c.New)
	case "removed":
		detail = value(c.Old)
	case "renamed":
		detail = "renamed from " + value(c.Old) + " to " + value(c.New)
	}
	return strings.TrimSuffix(c.Subject+": "+detail, ": ")
}

func (r *Routes) text(p text.Painter) string {
	if r == nil || r.Pairs == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString(p.Paint(text.Bold, "Cheapest routes") + "\n")
	if r.Cheaper+r.Dearer == 0 {
		return b.String() + fmt.Sprintf("  All %d cost the same.\n\n", r.Pairs)
	}
	sentences := r.Sentences()
	b.WriteString("  " + sentences[0] + "\n")
	for _, sentence := range sentences[1:] {
		b.WriteString("  " + Mark("changed", p) + " " + text.Safe(sentence) + "\n")
	}
	more := r.Cheaper + r.Dearer - len(r.Largest)
	if more > 0 {
		fmt.Fprintf(&b, "  and %d more, which --routes lists\n", more)
	}
	return b.String() + "\n"
}

// Sentences says how many routes change, and then how each of the listed ones does. It is empty if none does.
func (r *Routes) Sentences() []string {
	if r == nil || r.Cheaper+r.Dearer == 0 {
		return nil
	}
	cost := func(c *int64) string {
		if c == nil {
			return "no route"
		}
		return fmt.Sprint(*c)
	}
	sentences := []string{fmt.Sprintf("%d of %d change: %d cheaper, %d dearer.", r.Cheaper+r.Dearer, r.Pairs, r.Cheaper, r.Dearer)}
	for _, changed := range r.Largest {
		sentence := fmt.Sprintf("%s to %s: %s → %s", changed.From, changed.To, cost(changed.Old), cost(changed.New))
		path := changed.NewPath
		if len(path) > 2 && !slices.Equal(path, changed.OldPath) {
			sentence += ", now by " + strings.Join(path[1:len(path)-1], ", ")
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}
