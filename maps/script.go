package maps

import "slices"

// Actions yields every action that some rule can take, with or without a card in play, and that rule. A choice
// or a stack card stands as a trigger with no event. It leaves out what waits for a Step 3 card that is in the box.
func (r *Rules) Actions(yield func(*Trigger, *Action) bool) {
	rules := slices.Clone(r.Triggers)
	for _, c := range r.Cards {
		rules = append(rules, c.Rules.Triggers...)
	}
	for _, c := range r.Choices {
		rules = append(rules, Trigger{ID: c.ID, Do: c.Do, Node: c.Node})
	}
	for _, c := range r.StackCards {
		rules = append(rules, Trigger{ID: c.ID, Do: c.Do, Node: c.Node})
	}
	more := true
	for i := range rules {
		t := &rules[i]
		if !r.AwaitsBoxedCard(t) {
			EachAction(t.Do, func(a *Action) { more = more && yield(t, a) })
		}
	}
}

// AwaitsBoxedCard reports whether a trigger waits for a Step 3 card that starts in the box, where no trigger fetches it.
func (r *Rules) AwaitsBoxedCard(t *Trigger) bool {
	boxed := !r.Setup.StepCard.V && (t.On == "stepCard" || t.If.needsStepCard())
	for i := 0; boxed && i < len(r.Triggers); i++ {
		EachAction(r.Triggers[i].Do, func(a *Action) {
			fetches := a.Kind == "move" && a.From == PileBox && a.Plants != nil && a.Plants.StepCard
			boxed = boxed && !fetches
		})
	}
	return boxed
}

// Mentions reports whether a condition, or any within it, passes a test. A nil one does not.
func (c *Condition) Mentions(test func(*Condition) bool) bool {
	return c != nil && (test(c) || slices.ContainsFunc(c.Parts, func(part *Condition) bool { return part.Mentions(test) }))
}

// needsStepCard reports whether a condition plainly holds only with the Step 3 card at hand.
func (c *Condition) needsStepCard() bool {
	switch {
	case c == nil:
		return false
	case c.Kind == "all":
		return slices.ContainsFunc(c.Parts, (*Condition).needsStepCard)
	}
	return c.Kind == "plant" && c.Plants != nil && c.Plants.StepCard
}

// LastStep returns the highest Step that some rule starts.
func (r *Rules) LastStep() int {
	last := 1
	for _, a := range r.Actions {
		if a.Kind == "step" {
			last = max(last, a.Step)
		}
	}
	return last
}
