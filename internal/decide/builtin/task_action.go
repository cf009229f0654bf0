package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// placed is how surely every subject is in or around c.
func (j *job) placed(c *control, subjects []terms) float64 {
	own, others := 1.0, 1.0
	for i, s := range subjects {
		if placed := j.placement(c, s); i == 0 {
			own = placed // the thing itself tells rows apart, whatever else is said
		} else if j.grounding(s) < 1 || j.hasRow(s) { // a place that is the page itself holds every row
			others = min(others, placed)
		}
	}
	return own * others
}

// vagueNouns may stand for whatever a page is about.
var vagueNouns = &vocabulary{list: "page, item, entry, record, row, one, details, article, thing, site, website, app"}

// actionFeatures say how a control answers to a job.
type actionFeatures struct {
	// verb is how well it says the job's verb, and shown the share of its name that the job says.
	verb, shown float64
	// noun says that it names the job's sort of thing. adrift says that it would
	// create something, and neither it nor the page says that this is what.
	noun, adrift bool
	placed       float64
}

func (f actionFeatures) score() float64 {
	score := f.verb * (remote + (sameTerms-remote)*f.shown*f.shown + when(f.noun, freshBonus) + when(f.noun && f.shown < 1, remote*(1-f.shown)))
	if f.adrift {
		score *= sure
	}
	return score * (unplacedFactor + (1-unplacedFactor)*f.placed*f.placed)
}

// wording returns the features that c's own words decide.
func (j *job) wording(c *control) actionFeatures {
	f := actionFeatures{verb: j.verbFit(c), shown: 1, placed: 1, noun: j.noun.shareIn(c.name) > 0 || j.headsMenu(c)}
	if said := j.clause; len(said) > 2 && c.Hint != "" && mayHold(c.Hint, said[len(said)-1]) && said.shareIn(c.markupTerms()) == 1 {
		f.verb = 1 // its tooltip says the whole task
		return f
	}
	if f.verb == 0 {
		return f
	}
	if name := c.name.without(lightWords).without(vagueNouns); !c.isIcon() && len(name) > 0 {
		f.shown = name.share(func(term string) float64 {
			isFiller := len(name) > 1 && term == name[0] && fillerVerbs.has(term) && j.verb.holds(term) == 0 // "Move to trash", "Mark as resolved"
			if isFiller || j.accountsFor(term) {
				return 1
			}
			return 0
		})
	}
	if c.name.has("page") && len(j.subjects) == 0 && len(j.noun.without(vagueNouns)) > 0 && !f.noun {
		f.shown = 0.5 // "Rename page" renames no project
	}
	if n := len(c.name); n > 2 && isLower(c.Name) && c.Role == "button" && j.verb.holds(c.name[n-2]) > 0 && j.noun.holds(c.name[n-1]) > 0 {
		f.shown = 1 // it is named after its id, whose prefix is the app's
	}
	if len(c.name) == 2 && c.name[1] == "view" && j.said.holds("view") == 0 {
		f.shown = 0.5 // here it is what the verb is done to
	}
	isVerb := func(cell string) bool { return strings.EqualFold(cell, j.item.Verb) }
	if j.instant && slices.ContainsFunc(c.row.cells(), isVerb) && c.name.has(j.item.Verb) {
		f.shown = 1 // on the page it says the verb alone
	}
	f.adrift = !f.noun && j.mayCreateAnother(c)
	return f
}

// accountsFor reports whether a control that does the job may have term in its name.
func (j *job) accountsFor(term string) bool {
	return j.said.holds(term) > 0 || isNumeral(term) ||
		slices.ContainsFunc(j.subjects, func(s terms) bool { return s.holds(term) == 1 }) ||
		!j.item.Creates() && len(j.subjects) > 0 && j.identityTerms().holds(term) == 1
}

// mayCreateAnother reports whether c would create something, and neither it nor the page says that this is the job's sort of thing.
func (j *job) mayCreateAnother(c *control) bool {
	if !j.item.Creates() || len(j.noun.without(vagueNouns)) == 0 || c.name.holds("register") == 1 {
		return false
	}
	creates := j.verb[:1].shareIn(createTerms) > 0 || c.isLink() && j.item.Verb == "start"
	return creates && sortTerms(j.noun).shareIn(slices.Concat(j.identityTerms(), termsOf(c.Section), c.markupTerms(), termsOf(c.Href))) == 0
}

var (
	createTerms = terms{"add"}
	fillerVerbs = &vocabulary{list: "move, mark, set"}
	// stateSetters may be done by a control that names only the state: "Done" for "mark it as done".
	stateSetters = &vocabulary{list: "mark, flag, move, transfer, add, label, tag, download, export"}
)

// saysAll reports whether c's name has each of values.
func saysAll(c *control, values []*want) bool {
	return !slices.ContainsFunc(values, func(w *want) bool { return w.bare().shareIn(c.name) < probable })
}

// deed returns how c answers to the job by its own words, be they the verb or the state to be reached.
func (j *job) deed(c *control, values []*want) actionFeatures {
	f := j.wording(c)
	if c.isWholeRow() || c.isTally() || c.isTitle() && len(j.subjects) > 0 && f.shown < 1 {
		return actionFeatures{} // it names a thing, whatever verb is in that
	}
	if len(values) > 0 && stateSetters.starts(j.verb) && saysAll(c, values[:1]) && len(c.name) <= len(values[0].bare())+1 && !j.listsState(c) {
		f.verb, f.shown, f.noun = 1, 1, true
	}
	mayDismiss := c.Overlay != 0 || !c.Submits && !j.verb[:1].has("close")
	onlyCloses := mayDismiss && slices.Equal(c.name, terms{words.Stem("close")})
	changesOwn := j.item.Kind == goal.Change && len(j.subjects) == 0 && saysMine(j.item.Text)
	if onlyCloses || changesOwn && !j.isOwnPage(c) {
		f.verb = 0 // it closes a dialog, or edits something that is not the user's own
	}
	return f
}

// listsState reports whether c, which names a state, only lists the things that are in it, as a folder or a filter does.
func (j *job) listsState(c *control) bool {
	last := j.ownLastStep()
	switch {
	case filterWords.in(termsOf(c.Group)) || last != nil && filterWords.in(termsOf(last.Control.Name)):
		return true
	case j.verb.has("download") || j.verb.has("export"),
		last != nil && !newControl(&last.Control).isWholeRow() && c.cameWith(last):
		return false
	}
	isInRow := slices.ContainsFunc(j.subjects, func(s terms) bool { return rowHas(c, s) })
	return c.isLink() && !isInRow || c.Landmark == "navigation" && c.Role != "button" || c.Role == "tab" || c.Role == "treeitem"
}

func (j *job) deedFit(c *control, values []*want) float64 { return j.deed(c, values).score() }

// isOwnPage reports whether c, or the page, is about the user's settings or what the job names.
func (j *job) isOwnPage(c *control) bool {
	around := slices.Concat(c.name, c.contextTerms(), j.identityTerms())
	if settingsWords.in(around) {
		return true
	}
	object := c.name[min(1, len(c.name)):]
	return j.clause.without(actionWords).without(fillerVerbs).shareIn(slices.Concat(object, c.contextTerms())) > 0
}

// actions returns the controls that do the job or open its form.
func (j *job) actions() moves {
	values, subjects := j.divide()
	rows := j.countedRows()
	matches := j.rank(func(c *control) bool { return (rows == nil || slices.Contains(rows, c.Row)) && j.mayAct(c) },
		func(c *control) float64 { return j.actionFit(c, values, subjects, rows) })
	if j.item.Target.All && len(matches) > 0 {
		return j.click(matches[0].control, matches[0].score)
	}
	if len(matches) > 1 && !j.instant && matches[0].isLink() && !j.hasTwin(matches[0].control) {
		// Of two links that both begin the job, either will do.
		matches[0].probability = max(matches[0].probability, min(matches[0].score, probable))
	}
	var next moves
	for _, m := range matches {
		isWhole := saysAll(m.control, values)
		// A verb that is not known to need a form may not need one.
		isDeed := j.instant || j.item.Kind == goal.Task && !j.item.TakesDetails() && !m.isLink() && j.item.Verb != "rename"
		next = append(next, j.offerEach(page.Click, []match{m}, isWhole && isDeed && !m.opensMenu())...)
	}
	return next
}

// mayAct rules out adverts, menus whose entries are known, columns' headers and most links to other sites.
func (j *job) mayAct(c *control) bool {
	if !c.isPressable() || c.Sponsored || c.Collapsed && c.Reveals != "" || c.sortsTable() {
		return false
	}
	isExternal := c.isLink() && strings.Contains(c.Href, "://")
	return !isExternal || j.verb.holds("download") > 0 || slices.Equal(c.name, termsOf(j.item.Verb))
}

// actionFit scores c as what does the job to its subjects, or to the rows that it has counted out.
func (j *job) actionFit(c *control, values []*want, subjects []terms, rows []string) float64 {
	f := j.deed(c, values)
	createsSomethingElse := f.adrift && c.leadsHere(j.Page.URL) || j.item.Creates() && f.shown < 1 && !f.noun
	if f.verb == 0 || createsSomethingElse || j.tried(page.Click, c) {
		return 0
	}
	if j.wouldSendForm(c) && (len(values) > 0 || j.verb.holds("edit") > 0) {
		return 0
	}
	if c.name.has("selected") || j.instant && !c.name.has("all") && j.needsSelection(c) {
		return 0 // bySelection presses it, once it has seen what is selected
	}
	if len(j.subjects) > 0 && (saysMine(c.Name) && !saysMine(j.item.Text) || c.name.has("all") && !j.item.Target.All && !j.clause.has("all")) {
		return 0
	}
	f.placed = j.placed(c, subjects)
	switch {
	case j.isAnotherSortsRow(c), j.actsOnPlace(c, subjects):
		return 0
	case j.item.Target.IsCounted() && rows == nil:
		f.placed *= when(j.hasEnteredRow() && (c.Row == "" || !j.hasTwin(c)), 1)
	case j.item.Target.All && !c.name.has("all") && !j.hasTwin(c) && j.anyControl(j.selectsRow) && !j.isRowAction(c):
		return 0 // it acts on what is selected
	case rows != nil || len(subjects) > 0 || j.item.Target.All || j.headsMenu(c):
	case c.Row != "" && j.hasTwin(c):
		f.placed = 0 // it belongs to a row, and the job to none
	}
	return f.score()
}

// actsOnPlace reports whether c would do the job to the page's own thing, which is only where the subject is kept.
func (j *job) actsOnPlace(c *control, subjects []terms) bool {
	if !j.instant || len(subjects) < 2 {
		return false
	}
	if thing := subjects[0]; thing.shareIn(j.identityTerms()) == 1 || thing.shareIn(c.nameAndContext()) > 0 {
		return false
	}
	return j.hasRow(subjects[0]) && slices.ContainsFunc(subjects[1:], func(place terms) bool { return place.shareIn(j.titleTerms()) == 1 })
}

// isAnotherSortsRow reports whether c's row only mentions the job's thing, as a post's row does its tags.
func (j *job) isAnotherSortsRow(c *control) bool {
	if !j.instant || len(j.subjects) == 0 || j.item.Target.Name == "" || len(sortTerms(j.noun)) == 0 {
		return false
	}
	if !j.hasTwin(c) || j.isOnOwnList() || j.noun.shareIn(slices.Concat(c.name, termsOf(c.Href))) > 0 {
		return false
	}
	cells := c.row.cellTerms(2)
	return labelWords.in(j.noun) && j.subjects[0].shareIn(cells[0]) < 1 || j.subjects[0].shareIn(slices.Concat(cells...)) == 0
}

var labelWords = &vocabulary{list: "tag, label, category, keyword, group, folder"}

// wouldSendForm reports whether c sends fields, and so cannot be what opens the job's form.
func (j *job) wouldSendForm(c *control) bool {
	if j.instant || !c.Submits && !saveWords.starts(c.name) || c.isLink() {
		return false
	}
	f := j.formOf(c.Control)
	return f != nil && !c.name.has("edit") && (c.Posts || commitWords.starts(c.name) && !f.isSearch() && f.hasText())
}
