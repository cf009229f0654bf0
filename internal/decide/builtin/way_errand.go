package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/words"
)

// errand is what an item is after, ready to be compared with every way on a page.
type errand struct {
	*turn
	// said are its telling words: of these, sorts name a sort of thing, labels the fields, and things what has not been reached.
	said, sorts, labels, things terms
	topic                       model.Vector
	// phrases are the vectors of each word, and of each two in a row.
	phrases []*model.Vector
	// seeksList, seeksSetting and isAtThing say how far it has got. isPersonal says that it is about the user.
	seeksList, seeksSetting, isAtThing, isPersonal bool
	// hubs are the settings pages that were entered, or their menus.
	hubs []*control
}

func (t *turn) newErrand() *errand {
	it, j := t.item, t.newJob()
	e := &errand{turn: t, said: termsOf(it.Text).without(lightWords).without(fillerVerbs), sorts: slices.Concat(sortTerms(j.noun), t.sorts())}
	for _, f := range it.Facts {
		if e.labels = append(e.labels, termsOf(f.Label)...); f.Toggle {
			e.labels = append(e.labels, termsOf(f.Value)...)
		} else if f.Label != "" {
			e.said = slices.DeleteFunc(e.said, termsOf(f.Value).has)
		}
	}
	for _, subject := range j.subjects {
		if t.grounding(subject) < 1 {
			e.things = append(e.things, subject...)
		}
	}
	if len(e.sorts) == 0 && len(e.things) > 0 {
		e.sorts = t.impliedSort(e.things)
	}
	e.said = e.said[:min(len(e.said), 20)]
	e.topic = model.Topic(e.said...)
	for i := range e.said {
		e.phrases = append(e.phrases, t.meaning(e.said[i:i+1]), t.meaning(e.said[i:min(i+2, len(e.said))]))
	}
	e.isAtThing = len(j.subjects) > 0 && len(e.things) == 0 || it.Target.Here || it.Target.IsCounted() && t.hasEnteredRow()
	e.seeksList = len(e.things) > 0 || it.Creates() || it.Target.IsCounted() && !e.isAtThing
	e.seeksSetting = it.Kind == goal.Change && !e.seeksList && !e.isAtThing || settingsWords.in(e.said)
	e.isPersonal = saysMine(it.Text) || e.said.has("logout") || slices.Contains(words.Tokens(it.Text), "me")
	for _, past := range t.steps() {
		if c := newControl(&past.Control); past.Effect.Worked() && isHub(c) {
			e.hubs = append(e.hubs, c)
		}
	}
	return e
}

// isOtherEntry reports whether c is in a list's entry for another thing, which however alike is no way to this one.
func (e *errand) isOtherEntry(c *control) bool {
	return c.Row != "" && !c.isChrome() && c.name.shareIn(e.said) < 1 && (c.Columns != "" || e.things.shareIn(c.name) > 0) && !contentsWords.in(c.name)
}

// isAside reports whether c leads to a page of help, or would change the site's language or views, as no guess may.
func (e *errand) isAside(c *control) bool {
	return asideWords.in(c.name) && c.name.shareIn(e.said) == 0 && len(c.name) <= 2 ||
		viewSwitches.starts(c.name) && c.isLink() ||
		(languageWords.in(termsOf(c.Href)) || languageWords.in(c.markupTerms())) && !languageWords.in(e.said)
}

// bestOfNames makes a menu as good as the best that it hides.
func (e *errand) bestOfNames(names []*control) []model.Feature {
	var best []model.Feature
	top := math.Inf(-1)
	for _, c := range names {
		features, merit := e.nameFeatures(c), 0.0
		for _, f := range features {
			merit += f.Value - when(f.Name[0] == '-', 3*f.Value)
		}
		if merit > top {
			best, top = features, merit
		}
	}
	return best
}

var (
	// asideWords name pages on which no work is done.
	asideWords = &vocabulary{list: "help, about, documentation, docs, skip, faq, language, statistics, log, terms, privacy, feed, rss, " +
		"print, history, activity, license, donate"}
	viewSwitches  = &vocabulary{list: "filter, toggle, share, sort, only"}
	languageWords = &vocabulary{list: "lang, language, locale"}
	personalWords = &vocabulary{list: "profile, account, preferences"}
	ownerWords    = &vocabulary{list: "my, site, user, system, global, general, personal, edit, update, panel, area"}
	// contentsWords name the page that lists what a place holds.
	contentsWords = &vocabulary{list: "browse, list, data, contents, rows, records, entries, items, overview, all"}
)

func (e *errand) nameFeatures(c *control) []model.Feature {
	name := slices.DeleteFunc(c.name.without(lightWords), isNumeral)
	if c.isIcon() {
		name = c.markupTerms()
	}
	var likeness, topic float64
	if len(name) > 0 && len(name) <= maxPhrase {
		meaning := e.meaning(name)
		for _, phrase := range e.phrases {
			likeness = max(likeness, meaning.Dot(phrase))
		}
		topic = min(max(meaning.Dot(&e.topic), 0), 2)
	}
	isAction, hub := len(name) > 0 && (actionWords.has(name[0]) || isInstant(name)), isHub(c)
	isList := len(c.name) <= 3 && !isAction && !hub && (isPlural(c.Name) || contentsWords.in(c.name))
	isOwn := personalWords.in(c.name) || saysMine(c.Name) || strings.HasPrefix(c.Name, "Your ")
	isOwn = isOwn || slices.ContainsFunc(e.Values, func(v decide.Value) bool {
		return v.Text != "" && slices.Contains(strings.Fields(strings.ToLower(c.Name)), strings.ToLower(v.Text))
	})
	return []model.Feature{
		model.Of("+shown", name.shareIn(e.said)),
		model.Of("+shownAtAll", name.shareIn(termsOf(e.item.Wording))),
		model.Of("+likeness", likeness),
		model.Of("+topic", topic),
		model.Of("+sortsList", listFit(c, e.sorts)),
		model.Is("+saysSort", e.sorts.shareIn(c.name) > 0),
		model.Of("+likeSort", when(isList, e.likeness(e.sorts, name))),
		model.Of("+saysLabel", e.labels.shareIn(c.name)),
		model.Of("+saysThing", e.things.shareIn(c.name)),
		model.Is("+list", isList && e.seeksList),
		model.Is("+listOfAnySort", isList && e.seeksList && len(e.sorts) == 0),
		model.Is("+commonList", isList && e.seeksList && slices.ContainsFunc(words.Tokens(c.Name), goal.IsSort)),
		model.Is("+contents", e.seeksList && len(c.name) <= 2 && contentsWords.in(c.name)),
		model.Is("+hubForList", hub && e.seeksList && !isOwn),
		model.Is("+hubForSetting", hub && (e.seeksSetting || e.isAtThing) && isOwn == e.isPersonal),
		model.Is("+anyHub", hub && (e.seeksSetting || e.isPersonal)),
		model.Is("+own", isOwn && (e.isPersonal || e.seeksSetting)),
		model.Is("+edits", e.isAtThing && len(name) > 0 && terms{name[0]}.holds("edit") > 0),
		model.Is("+adds", e.item.Creates() && createTerms.shareIn(name) > 0 && len(name) == 1),
		model.Is("-otherVerb", isAction && e.said.holds(name[0]) == 0),
		model.Is("-aside", asideWords.in(name) && name.shareIn(e.said) == 0),
	}
}

func (e *errand) placeFeatures(c *control, before int) []model.Feature {
	address, isLocal := termsOf(c.Href), c.isLocalTo(e.Page.URL)
	isFolded := c.Role == "tab" || !c.isLink() && c.Reveals == ""
	return []model.Feature{
		model.Of("+inAddress", e.said.shareIn(address)),
		model.Is("+sortInAddress", e.sorts.shareIn(address) > 0),
		model.Is("+described", c.Columns == "" && !c.isChrome() && slices.Concat(e.sorts, e.labels, e.things).shareIn(c.row.terms()) > 0),
		model.Is("+hubPage", e.isHubPage(c)),
		model.Is("+foldedAtThing", isFolded && !c.isChrome() && (e.isAtThing || e.seeksSetting)),
		model.Is("+localAtThing", isLocal && e.isAtThing),
		model.Is("-leavesThing", e.isAtThing && c.isLink() && !isLocal && c.Href[0] != '#'),
		model.Is("+local", isLocal),
		model.Is("+fresh", e.isFresh(c) || e.isUnderLastLink(c)),
		model.Of("inTitle", c.name.literalShareIn(e.titleTerms())),
		model.Is("chrome", c.isChrome()),
		model.Is("-footer", c.Landmark == "contentinfo"),
		model.Is("inRow", c.Row != "" && !c.isChrome()),
		model.Is("-twin", c.Row != "" && e.hasTwin(c)),
		model.Is("opens", !c.isLink()),
		model.Is("folded", isFolded),
		model.Of("-late", math.Log1p(float64(before))/math.Log1p(maxLeads)),
		model.Of("words", min(float64(len(c.name)), 8)/8),
	}
}
