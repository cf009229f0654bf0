package builtin

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// job is a Task or Change item, ready to be matched.
type job struct {
	*turn
	verb, noun, clause terms
	// said are the words that a control which does the job may have.
	said terms
	// subjects name the thing that is worked on, and where it is.
	subjects []terms
	wants    []*want
	// instant jobs take one press and no form.
	instant bool
	// isOnOwnList reports whether the page lists things of the job's sort. Each row asks, so it is worked out once.
	isOnOwnList func() bool
}

func (t *turn) newJob() *job {
	it := t.item
	j := &job{turn: t, verb: termsOf(cmp.Or(it.Verb, "open")), noun: termsOf(it.Target.Noun), clause: termsOf(it.Text), wants: t.wantsOf(it.Facts)}
	j.widenWording()
	j.instant = isInstant(j.verb) || it.Verb == "take" && len(it.Facts) == 0 || it.Verb == "add" && it.Target.Here
	name := j.takeNoun()
	if len(name) > 0 && !it.Target.IsCounted() {
		j.subjects = append(j.subjects, name)
	}
	for _, place := range it.Target.Within {
		if name := t.nameOf(place); len(name) > 0 && (!isLower(place) || len(name.without(layoutWords)) > 0) {
			j.subjects = append(j.subjects, name)
		}
	}
	if j.verb[0] == "register" {
		j.subjects = slices.DeleteFunc(j.subjects, func(s terms) bool { return slices.Equal(s, j.noun) })
	}
	j.offerNameAsValue()
	j.isOnOwnList = sync.OnceValue(func() bool { return t.isOnList(j.noun) })
	return j
}

// widenWording adds to the verb and the noun the other words that sites have for them.
func (j *job) widenWording() {
	it := j.item
	switch {
	case it.Kind == goal.Change:
		j.verb = terms{"edit"}
	case it.Creates() && slices.Equal(j.noun, terms{"account"}), slices.Equal(j.verb, terms{"register"}) && !registersThing(*it):
		j.verb, j.noun = termsOf("register create"), terms{"account"}
	case it.Verb == "write to":
		j.verb = termsOf("contact send")
	case isOneOf(it.Verb, "file", "set up", "register", "make"):
		j.verb = termsOf("create")
	case changeOf(j.verb).verbs != "":
		j.verb = append(j.verb, termsOf(changeOf(j.verb).verbs)...)
	case it.Creates():
		j.verb = append(j.verb[:1:1], termsOf("create")...)
	}
	if it.Creates() && isOneOf(it.Target.Noun, "bug", "ticket", "issue") {
		j.noun = append(termsOf(shelves[it.Target.Noun]), j.noun...)
	}
	if j.said = slices.Concat(j.verb, j.noun); !it.Creates() {
		j.said = append(j.said, j.clause...)
	}
	j.said = append(j.said, termsOf("selected")...)
}

// offerNameAsValue adds spare wants for a subject that may be a value of the job's form.
func (j *job) offerNameAsValue() {
	it := j.item
	if it.Target.Name != "" && it.TakesDetails() && j.verb.holds("edit") == 0 && !postalWords.starts(j.verb) && it.Verb != "comment" {
		// "Contact Billing" may name a choice of the form.
		for _, w := range j.wantsOf([]goal.Fact{{Value: it.Target.Name, Cue: "to"}}) {
			w.spare, w.readings = true, w.readings[:1]
			j.wants = append(j.wants, w)
		}
	}
	if it.Target.Name != "" && !postalWords.starts(j.verb) && it.Verb != "comment" && j.hasOwnForm() {
		// "Track parcel 123" names a value of the form.
		for _, w := range j.wantsOf([]goal.Fact{{Label: it.Target.Noun, Value: it.Target.Name, Exact: it.Target.Quoted, Cue: "to"}}) {
			w.spare, w.readings = true, slices.DeleteFunc(w.readings, func(r reading) bool { return len(r.label.terms) == 0 })
			if len(w.readings) > 0 {
				j.wants = append(j.wants, w)
			}
		}
	}
}

// takeNoun returns the name of the job's subject, and keeps as its noun a word
// that only says what sort of thing that is.
func (j *job) takeNoun() (name terms) {
	target := j.item.Target
	name = termsOf(target.Name)
	if target.Quoted || target.Exact || len(name) == 0 || j.isPartOfItsPlace() {
		return name
	}
	opening, rest, _ := strings.Cut(target.Name, " ")
	parts := strings.Fields(target.Name)
	closing, beforeClosing := parts[len(parts)-1], parts[max(len(parts)-2, 0)]
	isPair := len(name) == 2 && isLower(rest)
	opensWithSort, endsWithSort := j.isSort(opening) && (isCommonWord(opening) || isNumeral(rest+" ")), j.isSortWord(closing)
	switch {
	case len(parts) == 1 && endsWithSort && (target.All || len(j.noun) == 0 && j.isSort(strings.TrimSuffix(closing, "s")) && len(target.Within) > 0):
		j.noun, name = name, nil
	case len(parts) == 1 || len(j.noun) > 0 && j.isSort(target.Noun):
		isPickedOtherwise := len(target.Within) > 0 || target.IsCounted() // invoice for Acme
		if len(parts) == 1 && len(j.noun) == 0 && isLower(opening) && isPickedOtherwise && !hasDigit(opening) {
			j.noun, name = name, nil
		}
	case opensWithSort && (!endsWithSort || j.titleTerms().holds(name[0]) > j.titleTerms().holds(name[len(name)-1])):
		j.noun, name = termsOf(opening), termsOf(rest)
	case endsWithSort:
		j.noun, name = termsOf(closing), termsOf(strings.Join(parts[:len(parts)-1], " "))
	case isLower(opening) && (!isLower(rest) || strings.ContainsAny(rest, "0123456789.@_")): // user Ada Byron, issue 3
		j.noun, name = termsOf(opening), termsOf(rest)
	case isPair && !isLower(opening) && !j.hasRow(name) && j.grounding(name) < 1, // Apollo project
		isPair && j.titleTerms().holds(name[1]) > j.titleTerms().holds(name[0]):
		j.noun, name = name[1:], name[:1]
	case isPair && j.titleTerms().holds(name[0]) > j.titleTerms().holds(name[1]): // user ada, on a page of users
		j.noun, name = name[:1], name[1:]
	case len(name) > 2 && len(j.noun) == 0 && !isLower(opening) && isCommonWord(closing) && !isCommonWord(beforeClosing): // Budget 2027 document
		j.noun, name = name[len(name)-1:], name[:len(name)-1]
	}
	if named := name.without(placeNouns); len(named) > 0 || isLower(target.Name) {
		return named
	}
	return name
}

var deletingWords = &vocabulary{list: "bin, trash, drop, erase, discard, del, destroy"}

// isInstant reports whether what starts with a verb is done by one press, with no form.
func isInstant(name terms) bool {
	return instantVerbs.starts(name) || deletingWords.starts(name) || len(name) > 0 && strings.HasPrefix(name[0], "un") && instantVerbs.has(name[0][2:])
}

// hasOwnForm reports whether the job's verb is on a form's button, and is not one that opens a form.
func (j *job) hasOwnForm() bool {
	return j.item.Kind == goal.Task && !j.instant && j.verb.holds("edit") == 0 && !actionWords.starts(j.verb) &&
		j.anyControl(func(c *control) bool {
			return c.isButton() && c.Form != 0 && c.name.holds(j.verb[0]) > 0 && !j.hasTwin(c)
		})
}

// pending returns the facts that no move has yet used and the page does not vouch for.
func (j *job) pending() []*want {
	return except(j.wants, func(w *want) bool {
		return w.spare || j.isSpent(w) || j.isGrounded(w) || w.Off && j.item.Kind != goal.Change
	})
}

// values returns the facts that are still to be given, and are not where the job is done.
func (j *job) values() []*want {
	values, _ := j.divide()
	return values
}

// divide returns the job's pending values, and its subjects with the places that its facts name.
func (j *job) divide() (values []*want, subjects []terms) {
	subjects = slices.Clone(j.subjects)
	for _, w := range j.pending() {
		switch {
		case j.instant && w.Cue == "to" && j.item.Target.Here: // the list that it is added to is no place to go first
		case isPlaceCue(w.Cue) && j.instant && w.Cue != "to" || j.isPlace(w):
			subjects = append(subjects, j.placeOf(w))
		default:
			values = append(values, w)
		}
	}
	return values, subjects
}

// ungrounded returns the subjects that do not name the page itself.
func (j *job) ungrounded() []terms {
	return except(j.subjects, func(s terms) bool {
		isOuter := len(j.subjects) > 1 && !slices.Equal(s, j.subjects[0]) // a menu that the page does not mark may list it
		return s.shareIn(j.identityTerms()) == 1 && !isNumber(s) && (isOuter || !j.hasRow(s))
	})
}

func (j *job) hasVerb(c *control) bool { return j.verbFit(c) > 0 }

func (j *job) hasVerbIn(f *form) bool { return slices.ContainsFunc(f.buttons, j.hasVerb) }

func (j *job) verbFit(c *control) (fit float64) {
	for i, v := range j.verb {
		// Of "Close" and "Resolve" the one that was asked for comes first.
		fit = max(fit, c.name.holds(v)*(1-when(i > 1, freshBonus)))
		if fit == 0 && (c.isIcon() || c.Role == "button" && len(c.name) == 0) {
			fit = c.markupTerms().holds(v)
		}
	}
	// "Closed", "Created by you", "Updates" and "Editing" are filters and sections.
	if fit > 0 && !c.name.has("mark") && !strings.HasPrefix(c.Name, "As ") && slices.ContainsFunc(words.Tokens(c.Name), func(token string) bool {
		isPlural := strings.HasSuffix(token, "s") && !strings.HasSuffix(token, "ss") && c.goesSomewhere()
		isInflected := (isPlural || strings.HasSuffix(token, "ed") || strings.HasSuffix(token, "ing")) && token != words.Stem(token)
		return isInflected && j.verb.holds(words.Stem(token)) > 0
	}) {
		return 0
	}
	return fit
}
