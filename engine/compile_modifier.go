package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// compileModifiers switches on the plant rules, prices and modifiers of r, which all become modifiers.
func (c *compiler) compileModifiers(s *settings, r *maps.Rules, prefix string) {
	add := func(in section, id string, n *schema.Node, compile func(m modifier, pointer string)) {
		i := version(c, &c.versionIDs[in], c.versionAt, n, maxRuleBits, func() string {
			c.begin(id)
			m := modifier{id: id, section: in, bit: 1 << len(c.versionIDs[in]), counter: c.mechanic(prefix+sectionNames[in]+"."+id, n)}
			compile(m, "/"+sectionNames[in]+"/"+id)
			return id
		})
		s.inForce[in] |= 1 << max(i, 0)
	}
	for _, p := range r.PlantRules {
		add(ofPlantRules, p.ID, p.Node, func(m modifier, pointer string) {
			c.compilePlantRule(m, p, r.Figure(pointer+setting.OfPlantRule[setting.ExtraInput].Key).Steps)
		})
	}
	for _, p := range r.Prices {
		add(ofPrices, p.ID, p.Node, func(m modifier, pointer string) {
			m.rebate, m.least = true, fixedAmount(r.Figure(pointer+setting.OfPrice[setting.MinPrice].Key).Steps)
			m.add = fixedAmount(p.Add.Steps)
			c.compileModifier(m, &maps.Modifier{Of: p.Of, Fuels: p.Fuels, Cities: p.Cities, If: p.If})
		})
	}
	for i, source := range r.Modifiers {
		add(ofModifiers, source.ID, source.Node, func(m modifier, _ string) {
			m.set, m.add = c.compileAmount(source.Set), c.compileAmount(source.Add)
			m.least, m.most = c.compileAmount(source.Min), c.compileAmount(source.Max)
			c.compileModifier(m, &r.Modifiers[i])
		})
	}
}

func (c *compiler) compilePlantRule(m modifier, p maps.PlantRule, extraInput [3]int) {
	m.plants = &plantFilter{cards: c.matching(p.Plants), fixed: true}
	if extraInput != [3]int{} {
		m.add = fixedAmount(extraInput)
		c.addModifier(setting.ModInput, m)
	}
	if p.BidIf != nil {
		m.add, m.when = nil, &condition{kind: testNot, parts: []*condition{c.compileCondition(p.BidIf)}}
		c.addModifier(setting.MayBid, m)
	}
}

func (c *compiler) compileModifier(m modifier, source *maps.Modifier) {
	of := setting.Modified(max(0, setting.Find(setting.Modifiable[:], source.Of)))
	subjects := setting.Modifiable[of].With
	m.when, m.allow, m.cases = c.compileCondition(source.If), source.Allow, bitsOf(source.Markets)
	for _, name := range source.Toward {
		m.cases |= 1 << max(0, slices.Index(purposeNames[:], name))
	}
	if subjects.Has(setting.APlant) {
		m.plants = c.compileFilter(source.Plants)
	}
	if subjects.Has(setting.ACity) {
		m.cities = c.cityList(source.Cities)
	}
	if subjects.Has(setting.AConnection) {
		m.links = c.linkList(source.Connections)
	}
	if subjects.Has(setting.AFuel) || of == setting.ModExtraStorage {
		m.fuels = c.fuelBits(source.Fuels)
	}
	emptyList := func(list []int) bool { return list != nil && len(list) == 0 }
	if !emptyList(source.Fuels) && !emptyList(source.Markets) {
		c.addModifier(of, m)
	}
}

func (c *compiler) addModifier(of setting.Modified, m modifier) {
	m.reads, m.asks = c.reads, c.asks
	c.modifiers[of] = append(c.modifiers[of], m)
	c.modifies |= 1 << of
}

// linkList returns which connections pass a filter.
func (c *compiler) linkList(f *maps.ConnectionFilter) []bool {
	passes := make([]bool, len(c.Map().Connections))
	for i := range passes {
		passes[i] = c.rules.MatchConnection(f, i)
	}
	return passes
}

// finishModifiers works out what follows from all the modifiers together.
func (c *compiler) finishModifiers() {
	reads := func(figures figureSet) (reads change) {
		for of, list := range c.modifiers {
			for i := range list {
				if figures.has(setting.Modified(of)) {
					reads |= list[i].reads
				}
			}
		}
		return reads
	}
	w := &c.watches
	w.hands, w.limits = reads(runFigures|storageFigures), reads(limitFigures)
	w.spaces, w.links = reads(1<<setting.ModSpaces), reads(linkFigures)
	if c.modifies&(storageFigures|1<<setting.MayBurn) != 0 {
		w.hands |= changePlants // a further plant can take room away
	}
	w.any = w.hands | w.limits | w.spaces | w.links
	for _, m := range slices.Concat(c.modifiers[setting.ModConnection], c.modifiers[setting.MayCross]) {
		if c.live == nil {
			c.live = make([]bool, len(m.links))
		}
		for i, applies := range m.links {
			c.live[i] = c.live[i] || applies
		}
	}
	if c.modifies.has(setting.ModPlantLimit) {
		c.mostKept = MaxKept
	}
	stores := c.modifiers[setting.ModExtraStorage]
	if len(stores) > mostStores {
		c.tooMany(c.mechanicNode(stores[mostStores].counter), `modifiers of "extraStorage"`, mostStores)
	}
	c.checkCircles()
}

func (c *compiler) mechanicNode(of counter) *schema.Node {
	if of == 0 {
		return nil
	}
	return c.mechanics[of-1].Node
}

// checkCircles refuses a modifier that needs, however indirectly, the figure that it changes.
func (c *compiler) checkCircles() {
	for of, list := range c.modifiers {
		for i := range list {
			m := &list[i]
			if c.leadsTo(m.asks).has(setting.Modified(of)) {
				c.report(c.blame(c.mechanicNode(m.counter)).
					Errorf(checkid.RuleLoop, "the rule %q changes %q, and needs that same figure to work the change out", m.id, setting.Modifiable[of].Name).
					WithHint(`use "value" for the figure before this change, or count something that does not depend on it`))
			}
		}
	}
}

// leadsTo returns some figures with all those that looking them up looks up.
func (c *compiler) leadsTo(figures figureSet) figureSet {
	for seen := figureSet(0); seen != figures; {
		of := bits.TrailingZeros64(uint64(figures &^ seen))
		seen |= 1 << of
		for _, m := range c.modifiers[of] {
			figures |= m.asks
		}
	}
	return figures
}
