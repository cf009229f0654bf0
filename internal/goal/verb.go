package goal

import (
	"strings"
	"sync"
)

// style is the order in which a verb takes its labels and values.
type style int

const (
	detailed style = iota // book a room for two
	typing                // type VALUE into LABEL
	filling               // fill LABEL with VALUE
	choosing              // choose VALUE from LABEL
	setting               // set LABEL to VALUE
	ticking               // tick LABEL
	unticking
	clearing
	leaving // leave LABEL unticked
)

func (s style) toggles() bool { return s == ticking || s == unticking }

type verb struct {
	text   string
	length int // in tokens
	kind   Kind
	style  style
	// nounLike verbs also name fields, as in "title X, comment Y".
	nounLike bool
}

// verbs is the table of known verbs. A closing * marks one as nounLike.
var verbs = sync.OnceValue(func() map[string]verb {
	table := map[string]verb{}
	add := func(kind Kind, style style, list string) {
		for text := range strings.SplitSeq(list, ", ") {
			text, nounLike := strings.CutSuffix(text, "*")
			table[text] = verb{text, strings.Count(text, " ") + 1, kind, style, nounLike}
		}
	}
	add(Click, 0, "click, tap, hit, push, press, follow the link, focus, toggle, left-click, expand, collapse, unfold")
	add(DoubleClick, 0, "double-click, double click, doubleclick, double-tap")
	add(RightClick, 0, "right-click, right click, open the context menu")
	add(Hover, 0, "hover, mouse over, point at, move the mouse, move the pointer")
	add(Open, 0, "open, open up, go, go over, navigate, visit, view, show, show me, see, display*, browse, read, find, locate, "+
		"switch to, head, bring up, pull up, take me, get to, look at, return to, jump, access*, reach, list*")
	add(Fill, typing, "type*, type in, enter, input, write, put, paste, key in, insert, provide, specify, append")
	add(Fill, filling, "fill, fill in, fill out, populate")
	add(Fill, choosing, "select, choose, pick")
	add(Fill, ticking, "check, tick, check off, tick off, agree, opt in, opt into")
	add(Fill, unticking, "uncheck, untick, deselect, unselect, un-tick, un-check, opt out")
	add(Fill, clearing, "clear, empty")
	add(Fill, leaving, "leave, keep, make sure, make sure that, ensure, ensure that")
	add(Fill, detailed, "use, give, ask, verify, include, ship, deliver, have it shipped, have it delivered, have it sent")
	add(Change, setting, "set, change, update, adjust, modify, switch, replace, slide, increase, decrease, raise, lower, correct")
	add(Change, ticking, "enable, turn on, switch on, activate, toggle on")
	add(Change, unticking, "disable, turn off, switch off, deactivate, toggle off, stop sending, stop sending me, stop receiving, stop getting")
	add(Submit, 0, "submit, save, confirm, continue, proceed, finish, apply")
	add(Search, 0, "search*, look up, look for, lookup, do a search, run a search, perform a search")
	add(LogIn, 0, "log in, login*, sign in, signin, log on, log into, sign into, log-in, sign-in, authenticate, log me in, sign me in")
	add(AddToCart, 0, "buy, purchase, order*, get me")
	add(Checkout, 0, "check out, checkout, pay, place the order, place an order, place my order, place order")
	add(Dismiss, 0, "dismiss, close, accept, reject, decline, refuse, allow, cancel, deny")
	add(Scroll, 0, "scroll")
	add(Drag, 0, "drag, drag and drop")
	add(Upload, 0, "upload, attach")
	add(Back, 0, "go back, navigate back")
	add(Wait, 0, "wait")
	add(Task, 0, "create, add, make, start, new*, compose, write to, file*, post*, send, commit*, publish, register, sign up, sign me up, set up, "+
		"subscribe, unsubscribe, book*, reserve, request*, schedule*, edit, rename, delete, remove, archive, restore, reopen, "+
		"trash, bin, erase, discard, drop, lock, unlock, suspend, resolve, reassign, forward, duplicate, unpublish, hide, take, "+
		"mark, move, assign, invite, approve, disapprove, download, export, import, reply*, comment*, rate*, sort, filter*, star*, "+
		"copy, retype, arrange, rearrange, reorder, "+
		"log out, logout, sign out, log off, sign off, log me out, sign me out, complete, reset, turn, join, contact*, report*")
	return table
})

func isVerb(text string) bool { return verbs()[text].kind != Unread }

// maxVerbWords is the length of the longest verb, "open the context menu".
const maxVerbWords = 4

// verbAt returns the longest known verb that starts at p[i]; of kind Unread for none.
func verbAt(p phrase, i int) (found verb) {
	text := ""
	for n := 0; n < maxVerbWords && p.at(i+n).fold != ""; n++ {
		if n > 0 {
			text += " "
		}
		text += p[i+n].fold
		if v, ok := verbs()[text]; ok {
			found = v
		}
	}
	return found
}

// basesOf returns the verbs that a stem may be of: "open" of "open-ed", "save" of "sav-ing", "star" of "starr-ed". "Br-ing" has none.
func basesOf(stem string) []string {
	if len(stem) < 3 {
		return nil
	}
	return []string{stem, stem + "e", stem[:len(stem)-1]}
}

// verbOfGerund returns "save" for "saving", or "" when t is no known verb's form.
func verbOfGerund(t token) string {
	stem, ok := strings.CutSuffix(t.fold, "ing")
	if !ok || t.in("shipping booking setting rating") {
		return ""
	}
	for _, base := range basesOf(stem) {
		if isVerb(base) || listed("place log sign", base) {
			return base
		}
	}
	return ""
}

// verbOfParticiple returns "star" for "starred", or "" for what is no form of a verb that is done to a thing.
func verbOfParticiple(t token) string {
	stem, ok := strings.CutSuffix(t.fold, "ed")
	if !ok || t.isCapital() {
		return ""
	}
	for _, base := range basesOf(stem) {
		if listed("delete remove archive restore assign forward move star flag pin like share approve duplicate", base) {
			return base
		}
	}
	return ""
}
