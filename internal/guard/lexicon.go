package guard

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed lexicon.txt
var lexiconText string

// vocabulary holds the sections of lexicon.txt, which says what each is for.
type vocabulary struct {
	destroy, remove, finalize, buy, send, buyFirst, sendFirst, upgrade phrases
	innocent, safe, ordinary, joins, points, stores                    phrases
	negates, declines, affirms, submits                                phrases
	warns, asks, finished, leaves, consent                             phrases
	card, checkout, cart, search, message, bin, relates                phrases
	destroyPath, payPath, sendPath, manualPath                         phrases
}

var lexicon = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{}
	sections := map[string]*phrases{
		"destroy": &v.destroy, "remove": &v.remove, "finalize": &v.finalize, "buy": &v.buy, "send": &v.send,
		"buy first": &v.buyFirst, "send first": &v.sendFirst, "upgrade": &v.upgrade,
		"innocent": &v.innocent, "safe": &v.safe, "ordinary": &v.ordinary, "joins": &v.joins, "points": &v.points,
		"stores": &v.stores, "negates": &v.negates, "declines": &v.declines, "affirms": &v.affirms, "submits": &v.submits,
		"warns": &v.warns, "asks": &v.asks, "finished": &v.finished, "leaves": &v.leaves, "consent": &v.consent,
		"card": &v.card, "checkout": &v.checkout, "cart": &v.cart, "search": &v.search, "message": &v.message, "bin": &v.bin, "relates": &v.relates,
		"destroy path": &v.destroyPath, "pay path": &v.payPath, "send path": &v.sendPath, "manual path": &v.manualPath,
	}
	var section *phrases
	for line := range strings.Lines(lexiconText) {
		line, _, _ = strings.Cut(line, "#")
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			section = sections[strings.TrimSuffix(name, "]")]
		} else if strings.TrimSpace(line) != "" {
			section.add(line)
		}
	}
	return v
})
