package builtin

import (
	"slices"
	"strings"
	"sync"
)

// vocabulary is a list of words and phrases that commas separate. It is
// prepared on first use.
type vocabulary struct {
	list    string
	once    sync.Once
	byFirst map[string][]terms
}

func (v *vocabulary) startingWith(term string) []terms {
	v.once.Do(func() {
		v.byFirst = map[string][]terms{}
		for entry := range strings.SplitSeq(v.list, ",") {
			ts := termsOf(entry)
			v.byFirst[ts[0]] = append(v.byFirst[ts[0]], ts)
		}
	})
	return v.byFirst[term]
}

// longestIn returns the length of the longest entry that stands in ts.
func (v *vocabulary) longestIn(ts terms) (length int) {
	for i := range ts {
		length = max(length, v.longestAtStart(ts[i:]))
	}
	return length
}

func (v *vocabulary) longestAtStart(ts terms) (length int) {
	if len(ts) == 0 {
		return 0
	}
	for _, entry := range v.startingWith(ts[0]) {
		if len(entry) <= len(ts) && slices.Equal(entry, ts[:len(entry)]) {
			length = max(length, len(entry))
		}
	}
	return length
}

func (v *vocabulary) in(ts terms) bool     { return v.longestIn(ts) > 0 }
func (v *vocabulary) starts(ts terms) bool { return v.longestAtStart(ts) > 0 }
func (v *vocabulary) is(ts terms) bool     { return len(ts) > 0 && v.longestAtStart(ts) == len(ts) }
func (v *vocabulary) has(term string) bool { return v.is(terms{term}) }

// What buttons say.
var (
	commitWords = &vocabulary{list: "submit, save, send, create, add, update, apply, confirm, ok, okay, done, finish, complete, post, publish, " +
		"register, login, subscribe, book, reserve, request, go, search, find, yes, rename, change, upload, comment, reply, invite, " +
		"commit, join, set, enter, verify, place order, pay, buy, speichern, senden, absenden, enregistrer, envoyer, valider, guardar, enviar"}
	advanceWords = &vocabulary{list: "next, continue, proceed, review, forward, weiter, suivant, continuer, siguiente, continuar"}
	retreatWords = &vocabulary{list: "cancel, back, previous, prev, reset, clear, close, discard, preview, draft, delete, remove, forgot, " +
		"show, hide, skip, no, not now, help, undo, another, continue shopping, abbrechen, annuler, cancelar"}
	affirmWords = &vocabulary{list: "yes, ok, okay, confirm, continue, proceed, sure, understand, ja, oui, si"}
	closeWords  = &vocabulary{list: "close, dismiss, x, no thanks, no thank, not now, maybe later, later, skip, no, cancel, got, not interested, " +
		"continue shopping, keep browsing, keep shopping, hide, schliessen, fermer, cerrar, sluiten, chiudi, zamknij"}
	acknowledgeWords = &vocabulary{list: "ok, okay, understand, understood, continue, done, acknowledge, verstanden, compris, entendido"}
	// actionWords change what a name means: "Delete account" is not "Account".
	actionWords = &vocabulary{list: "delete, remove, cancel, close, logout, unsubscribe, disable, reset, clear, not, no, new, create, add, " +
		"edit, forgot, undo"}
	// lightWords add nothing to a name.
	lightWords = &vocabulary{list: "view, go, show, open, see, all, more, now, page, here, click, button, icon, toggle, required, optional, " +
		"enter, select, choose"}
	// instantVerbs are done by one press, with no form.
	instantVerbs = &vocabulary{list: "delete, remove, trash, archive, restore, reopen, close, mark, approve, reject, decline, accept, " +
		"download, export, star, unstar, logout, cancel, like, follow, unfollow, watch, unwatch, pin, unpin, complete, dismiss, unsubscribe, " +
		"lock, suspend, activate, deactivate, enable, disable, flag, empty, publish"}
	menuWords     = &vocabulary{list: "more, menu, actions, options, ellipsis, kebab, dots, ..., ⋯, ⋮, ☰, hamburger"}
	settingsWords = &vocabulary{list: "settings, preferences, profile, account, options, configuration, configure, config, admin, " +
		"administration, manage"}
	nextPageWords = &vocabulary{list: "next, next page, older, load more, show more, more results, see more, view more, ›, \", >, >>, →"}
)

// What shops say.
var (
	cartWords      = &vocabulary{list: "cart, bag, basket, trolley, warenkorb, panier, carrito"}
	notAddingWords = &vocabulary{list: "view, remove, empty, clear, update, go, open, wishlist, wish list, see, edit, show"}
	addingWords    = &vocabulary{list: "add, put, place, drop, move, toss, ajouter, anadir, legen"}
	checkoutWords  = &vocabulary{list: "checkout, kasse"}
	orderWords     = &vocabulary{list: "place order, pay, buy, purchase, complete order, confirm order, submit order, order now, " +
		"finish order, send order, complete checkout, confirm payment"}
	shortcutWords = &vocabulary{list: "quick, express, instant, one click, 1 click, buy now, fast"}
	guestWords    = &vocabulary{list: "guest, without account"}
	variantWords  = &vocabulary{list: "size, colour, quantity, variant, style, material, flavour"}
)

// What pages say.
var (
	errorWords = &vocabulary{list: "error, invalid, incorrect, wrong, failed, failure, required, must, cannot, cant, could not, couldnt, " +
		"not valid, valid, sorry, denied, forbidden, already exists, already taken, already used, already registered, try again, " +
		"out stock, sold out, unable, missing, not match, not found, not allowed, too short, too long, too many, declined, unavailable, expired, problem"}
	// failureWords head a page that stands in for the one asked for.
	failureWords = &vocabulary{list: "went wrong, not found, access denied, permission denied, forbidden, not authorized, not allowed, server error, " +
		"error occurred, oops, down maintenance, service unavailable, account locked, account suspended, account disabled, too many attempts"}
	// harmlessWords stand in lines that only sound like errors.
	harmlessWords = &vocabulary{list: "cannot undone, cant undone, no error, 0 error, marked, success, successfully, valid until"}
	successWords  = &vocabulary{list: "thank, thanks, success, successfully, confirmed, confirmation, received, complete, order number, " +
		"placed, welcome, all set"}
	questionWords = &vocabulary{list: "sure, confirm, confirmation, undone, permanently, really, irreversible, review"}
	consentWords  = &vocabulary{list: "cookie, consent, gdpr, tracking, privacy, datenschutz, traceurs"}
	promoWords    = &vocabulary{list: "newsletter, subscribe, discount, off, offer, coupon, promo, survey, mailing list, deal, sale, " +
		"exclusive, join, get app, notifications, win, dont miss"}
	negationWords = &vocabulary{list: "not, no, dont, never, without, opt out, unsubscribe, disable"}
)

// What goals say.
var (
	// placeNouns say what sort of thing a name belongs to, and need not be on the page.
	placeNouns = &vocabulary{list: "page, section, tab, list, table, menu, row, item, entry, record, area, panel, screen, form, site, website, " +
		"app, shop, store, wiki, article, one, result, column, card, dialog, box, field, folder, file, project, repository, product"}
	layoutWords   = &vocabulary{list: "left, right, top, bottom, side, sidebar, toolbar, bar, navigation, nav, navbar, header, footer, main, pane, hand"}
	documentNouns = &vocabulary{list: "message, email, mail, order, invoice, issue, ticket, post, thread, conversation, document, story, listing"}
	// fillerWords refer to the caller's values as a whole.
	fillerWords = &vocabulary{list: "given, provided, supplied, following, these, those, details, values, information, info, data, " +
		"credentials, form, fields, below, above, using, required, all, rest, everything, named, account, new, text, i, ive, gave, sent, passed, you, were"}
	yesWords = &vocabulary{list: "yes, true, on, checked, ticked, enabled, y, 1, agree, accept"}
	noWords  = &vocabulary{list: "no, false, off, unchecked, unticked, disabled, n, 0, none"}
)
