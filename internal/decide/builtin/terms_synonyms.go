package builtin

import (
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink/internal/model"
)

// synonymGroups are words that sites use for one another.
const synonymGroups = `create new add
compose write send
delete remove trash discard erase bin
edit change modify update rename pencil
save update apply store
submit send post
cart bag basket trolley
settings preferences options configuration configure config prefs
profile account
search find lookup
next continue proceed forward
previous prev back
close dismiss
register join enrol enroll
book reserve booking reservation
buy purchase
help support faq
message comment note remark feedback
comment reply
description summary details
title subject headline
picture photo image avatar
user member people
history revisions
administration admin
phone telephone mobile tel
shipping delivery
complete done finish
favourite star bookmark
newsletter marketing news offers
notification alert
terms conditions
language locale
theme appearance skin
download export
home main
copy duplicate clone
label tag
assign assignee
subscribe subscription
approve accept
reject decline deny
quantity amount
depart departure leave
run execute
guest people person traveller passenger`

var synonyms = sync.OnceValue(func() map[string]uint64 {
	groups := map[string]uint64{}
	for i, line := range strings.Split(synonymGroups, "\n") {
		for _, t := range termsOf(line) {
			groups[t] |= 1 << i
		}
	}
	return groups
})

// holds is 1 if ts has term, asSynonym if it has a word for it, and else 0.
func (ts terms) holds(term string) float64 {
	if slices.Contains(ts, term) {
		return 1
	}
	table := synonyms()
	if groups := table[term]; groups != 0 && slices.ContainsFunc(ts, func(t string) bool { return table[t]&groups != 0 }) ||
		model.AreSynonyms(term, ts) {
		return asSynonym
	}
	return 0
}
