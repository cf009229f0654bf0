package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// isSort reports whether word names a sort of thing: one that many apps keep, or one that this site has a list of.
func (t *turn) isSort(word string) bool {
	if goal.IsSort(word) {
		return true
	}
	if t.siteSorts == nil {
		t.siteSorts = t.listedSorts()
	}
	return slices.Contains(t.siteSorts, words.Stem(words.Fold(word)))
}

// listedSorts returns the plurals that name a link or the page, as "Vessels" does the list of them.
func (t *turn) listedSorts() terms {
	sorts := terms{}
	add := func(name string) {
		if !strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ist") || strings.Count(name, " ") > 1 {
			return
		}
		if ts := termsOf(name).without(listWords).without(lightWords); len(ts) == 1 && (isPlural(name) || listWords.in(termsOf(name))) && !settingsWords.in(ts) && !menuWords.in(ts) && !vagueNouns.in(ts) && !actionWords.in(ts) && !slices.Contains(sorts, ts[0]) {
			sorts = append(sorts, ts[0])
		}
	}
	for _, c := range t.all[:min(len(t.all), maxLeads)] {
		if c.goesSomewhere() && c.Columns == "" {
			add(c.Name)
		}
		for hidden := range strings.SplitSeq(c.Reveals, " | ") {
			add(hidden)
		}
	}
	for _, past := range t.History {
		if past.Control.Href != "" {
			add(past.Control.Name)
		}
	}
	add(titleParts(t.Page.Title)[0])
	return sorts
}

// headsMenu reports whether c stands in a menu under the job's sort of thing, as "Create new" does under "Issues".
func (j *job) headsMenu(c *control) bool {
	if !j.item.Creates() || c.Columns != "" {
		return false
	}
	name := c.row.cellTerms(1)[0]
	return len(name) == 1 && j.noun.holds(name[0]) > 0
}

// createsAnotherSort reports whether the way here was a guess at a link, such as "Add user", that makes something else.
func (j *job) createsAnotherSort() bool {
	trail, noun := j.trail(), j.noun.without(vagueNouns)
	if len(trail) == 0 || len(noun) == 0 {
		return false
	}
	name := termsOf(trail[0].Control.Name)
	made := slices.DeleteFunc(name.without(lightWords).without(vagueNouns), func(term string) bool { return createTerms.holds(term) > 0 })
	return len(made) > 0 && createTerms.shareIn(name) > 0 && made.shareIn(j.clause) == 0 && listFit(newControl(&trail[0].Control), noun) == 0 &&
		j.likeness(noun, made) < minLikeness && (!peopleWords.in(noun) || !peopleWords.in(made))
}

// nameNewThing gives an empty name field the "Legal" of "a Legal department", or of "a department Legal".
func (t *turn) nameNewThing(p *plan, wants []*want) {
	i := slices.IndexFunc(wants, func(w *want) bool { return w.Cue == "a" && w.IsLoose() && !p.has(w) })
	if !t.item.Creates() {
		return
	}
	if named := slices.IndexFunc(wants, func(w *want) bool { return !w.spare && w.isName() }); named >= 0 {
		if bid := t.claimKeyField(p, wants[named], wants[named].Value); bid.score >= sure && !p.has(wants[named]) && !t.isSpent(wants[named]) {
			p.claims = append(p.claims, bid)
		}
		return
	}
	if i < 0 {
		return
	}
	parts := strings.Fields(wants[i].Value)
	name := slices.DeleteFunc(slices.Clone(parts), isCommonWord)
	text := strings.Join(name, " ")
	if len(name) == 0 || len(parts)-len(name) != 1 || !strings.Contains(wants[i].Value, text) || termsOf(text).shareIn(t.identityTerms()) == 1 {
		return
	}
	var best claim
	for _, f := range p.fields {
		if bid := t.claimText(wants[i], t.newReading("name", text, true), f); f.isText() && bid.score > best.score {
			best, best.want, best.field = bid, wants[i], f
		}
	}
	if best.score < sure {
		best = t.claimKeyField(p, wants[i], text)
	}
	if best.score >= sure && p.claimOn(best.field) == nil && (best.holds || best.field.isEmpty()) {
		best.score = min(best.score, probable)
		p.claims = append(p.claims, best)
	}
}

// claimKeyField bids for the field by which a site knows a thing that has no name, as "Plate" is a vehicle's: on the
// page that makes such things, the first text field, if it is required and nothing else claims it.
func (t *turn) claimKeyField(p *plan, w *want, text string) claim {
	i := slices.IndexFunc(p.fields, func(f *field) bool { return f.isText() && !f.isChoice() && f.kind != dateKind })
	here := t.identityTerms()
	if i < 0 || (createTerms.shareIn(here) == 0 || termsOf(t.item.Target.Noun).shareIn(here) == 0) && !t.hasOpenedForm() || w.Secret != "" {
		return claim{}
	}
	f := p.fields[i]
	if !f.isRequired() && slices.ContainsFunc(p.fields, (*field).isRequired) || f.kind != unknownKind && f.kind != bodyKind && f.kind != usernameKind || f.Sensitive || f.Type == "number" || p.claimOn(f) != nil || !f.isEmpty() && !f.shows(text) {
		return claim{}
	}
	return claim{want: w, field: f, score: sure, text: text, holds: f.shows(text), move: page.Move{Operation: page.TypeText, Target: f.ID, Text: text}}
}

// hasOpenedForm reports whether the way here ended in a press that makes the item's sort of thing.
func (t *turn) hasOpenedForm() bool {
	trail := slices.DeleteFunc(t.trail(), func(past decide.Past) bool { return past.Move.Operation != page.Click })
	return len(trail) > 0 && t.newJob().wording(newControl(&trail[0].Control)).score() >= sure
}

// registersThing tells "register the vehicle HB-200" from signing up.
func registersThing(it goal.Item) bool {
	noun := termsOf(it.Target.Noun)
	return it.Verb == "register" && len(noun) > 0 && !peopleWords.in(noun) && !isPerson(it.Target.Noun)
}

// isPerson reports whether noun has no common word, and so is only someone's name.
func isPerson(noun string) bool { return !slices.ContainsFunc(strings.Fields(noun), isCommonWord) }

// wholeSiteWords are what people call the site itself when they add something to it.
var wholeSiteWords = &vocabulary{list: "system, inventory, database, directory, catalog, catalogue, crm, tracker, records, address book"}

// describeByValues reads the "this" of "add this asset to the inventory" as the thing that the caller's values describe.
func describeByValues(items []goal.Item, values []decide.Value) {
	details := 0
	for _, v := range values {
		details += int(when(v.Kind == decide.Plain && newLabel(termsOfIdentifier(v.Name)).kind != usernameKind, 1))
	}
	for i := range items {
		if it := &items[i]; it.Verb == "add" && it.Target.Here && details > 1 && !strings.Contains(it.Text, " my ") {
			it.Target.Here = false
		}
	}
}

// isPartOfItsPlace tells "remove the logo from the Acme customer", which must leave Acme, from "delete the message from Ann".
func (j *job) isPartOfItsPlace() bool {
	target := j.item.Target
	if len(target.Within) == 0 || target.All || target.IsCounted() || strings.Contains(target.Name, " ") || !strings.Contains(j.item.Text, target.Name+" from ") {
		return false
	}
	return !j.isSort(target.Name) || slices.ContainsFunc(strings.Fields(target.Within[0]), func(word string) bool {
		return isCommonWord(word) && j.isSort(word) && j.isOnList(termsOf(word)) && !j.isOnList(termsOf(target.Name))
	})
}
