package goal

import (
	"slices"
	"strings"
)

// rewordings turn the roundabout ways of asking into plain commands. In a pattern
// a|b is either word, a closing ? makes a word optional, $who and $whom are names, $w, $x and $y
// are any words, and $z any that name nothing. The first that fits is taken.
var rewordings = [][2]string{
	{"get rid of $x", "delete $x"},
	{"throw away|out $x", "delete $x"},
	{"take $who off $x", "remove $who from $x"},
	{"take $who out of $x", "remove $who from $x"},
	{"move|send|put $x to|in|into the? trash|bin folder?", "trash $x"},
	{"find|locate and click|press|tap|open $x", "click $x"},
	{"keep|continue clicking|pressing|tapping $x", "click $x"},
	{"keep|continue scrolling $x", "scroll $x"},
	{"after|once|when you|you've have? log|sign|logged|signed in", "log in"},
	{"open|raise|log|lodge a|an new? issue|ticket|bug|case|account|request|task", "create $0"},
	{"insert|record|draft|define|log a|an", "create $0"},
	{"open $x for editing", "edit $x"},
	{"i|we|i'd would? need|want|like a|an new $x", "create a $x"},
	{"i|we|i'd would? need|want|like $x to be|read|say $y", "set $x to $y"},
	{"i|we don't|no longer? need|want $who anymore?", "delete $who"},
	{"edit|change|update|correct $x to read|say $y", "set $x to $y"},
	{"edit|change|update $who so that? its|his|her|their|the $x is|reads|says|becomes $y", "set the $x belonging to $who to $y"},
	{"edit|change|update|set $x field|box|dropdown|drop-down so that? it reads|says|shows|is $y", "set $x to $y"},
	{"edit|change|update|modify $x field|box|dropdown with $y", "set $x to $y"},
	{"edit|change|update|correct the $x of $w so that? it reads|says|is $y", "set the $x belonging to $w to $y"},
	{"overwrite $x with $y", "replace $x with $y"},
	{"edit the $x of $who to $y", "set the $x belonging to $who to $y"},
	{"give it|them a|an|the $x of $y", "set its $x to $y"},
	{"give|grant|assign $who the|a|an role of? $x", "set the role belonging to $who to $x"},
	{"give|grant|assign $who the|a|an $x role", "set the role belonging to $who to $x"},
	{"give|grant|assign the $x role to $who", "set the role belonging to $who to $x"},
	{"give $who a|an|the $x of $y", "set the $x belonging to $who to $y"},
	{"give $who the $z $whom", "set the $z belonging to $who to $whom"},
	{"give the $w the $z $who", "set the $z belonging to the $w to $who"},
	{"give|grant $who $x status|access|rights|permission|permissions|privileges", "enable $x $1 belonging to $who"},
	{"revoke $x from|for $who", "disable $x belonging to $who"},
	{"promote|demote $who to a|an? $x", "make $who a $x"},
	{"make $who the|my|our $x", "set the $x to $who"},
	{"use the $x button|link|icon", "click $0"},
	{"finish|submit|end with the $x button", "click the $x button"},
	{"follow the|a $x link", "click $0"},
	{"let $x create|post|see|edit|register|leave|add|use $y", "enable $0"},
	{"attach|apply the label|tag $x to|on $who", "label $who as $x"},
	{"put $who in|into|on the $x team|group|department", "add $who to the $x $1"},
	{"make sure that? $who is a|an $x", "make $who a $x"},
	{"get|have $x marked|flagged as $y", "mark $x as $y"},
	{"start|begin creating|adding a|an $x", "create a $x"},
	{"set|save|store|record|use|put $x as the $y of|for|on the $w", "set the $y belonging to the $w to $x"},
	{"set|save|store|record|use|put $x as the $y of|for|on $who", "set the $y belonging to $who to $x"},
	{"reset $x password to $y", "set $x password to $y"},
	{"correct|fix the spelling|name of $x to $y", "rename $x to $y"},
	{"add|put|apply the|a $x label|tag to|on the $y", "label the $y as $x"},
	{"add|put|apply the|a $x label|tag to|on $who", "label $who as $x"},
	{"send $who a|an email|message $x", "send an email to $who $x"},
	{"email|message $who to say|saying $x", "send an email to $who saying $x"},
	{"file the $x in|into|under $y", "move the $x to $y"},
	{"add|save $x to|in my|the|our contacts", "add a contact for $x"},
	{"add|save $x to|in my|the|our address book", "add a contact for $x"},
	{"add|save $x as a new? contact", "add a contact for $x"},
	{"hand $x over? to $who", "assign $x to $who"},
	{"allow|permit $x to $y", "enable $x $y"},
	{"prevent|stop $x from $y", "disable $x $y"},
	{"bring $x back", "restore $x"},
	{"put $x on hold", "mark $x as on hold"},
}

// wishes say how things should be. They are commands only where no form is being described.
var wishes = [][2]string{
	{"$who $z his|her|their|its $x is|are now $y", "set the $x belonging to $who to $y"},
	{"$who $z his|her|their|its $x should|must now? be $y", "set the $x belonging to $who to $y"},
	{"$x is|are wrong|incorrect|outdated|misspelled $z should|must be|say|read $y", "set $x to $y"},
	{"$x should|must|ought|needs|has to? now? be called|named|titled $y", "rename $x to $y"},
	{"$x should|must|needs|has to? be changed|set|updated to $y", "set $x to $y"},
	{"$x should|must|ought|needs|has to? be in|on the $y", "add $x to the $y"},
	{"$x should|must|ought|needs|has to? now|just? say|read $y", "set the text belonging to $x to $y"},
	{"$x should|must|ought|needs|need|has to? now? be|become $y", "set $x to $y"},
	{"$x can go", "delete $x"},
	{"nobody needs|wants|uses $x", "delete $x"},
}

// reword returns p as the first of rules that fits it has it, or else unchanged. A command
// with $0 keeps all that follows the pattern's first word, and the pattern need only start p.
// $1 is p's last word.
func reword(p phrase, rules [][2]string) phrase {
	parts := map[string]phrase{"$0": p[1:], "$1": p[len(p)-1:]}
	for _, rule := range rules {
		pattern, isOpen := rule[0], strings.HasSuffix(rule[1], "$0")
		if !fits(p, pattern, isOpen, parts) {
			continue
		}
		var command phrase
		for w := range strings.FieldsSeq(rule[1]) {
			part, isPart := parts[w]
			if !isPart {
				part = phrase{{text: w, fold: w}}
			}
			command = append(command, part...)
			command[len(command)-len(part)].gap = " "
		}
		return command
	}
	return p
}

// fits reports whether p matches pattern, and if so adds what each $name stands for to parts.
func fits(p phrase, pattern string, isOpen bool, parts map[string]phrase) bool {
	if pattern == "" {
		return isOpen || len(p.trimLeft(asides)) == 0
	}
	head, rest, _ := strings.Cut(pattern, " ")
	if head[0] == '$' {
		for n := 1; n <= min(len(p), maxPart); n++ {
			if head == "$z" && p[n-1].isProper() {
				break
			}
			if (!strings.HasPrefix(head, "$who") || isName(p[:n]) && !p[0].is("sure")) && fits(p[n:], rest, isOpen, parts) {
				parts[head] = p[:n]
				return true
			}
		}
		return false
	}
	choices, isOptional := strings.CutSuffix(head, "?")
	return hasEntry(choices, '|', p.at(0).fold) && fits(p[1:], rest, isOpen, parts) || isOptional && fits(p, rest, isOpen, parts)
}

// maxPart keeps the search for a pattern's parts short on a clause of any length.
const maxPart = 24

// asOrder turns "set X to closed", which a wish in the passive gives, into "close X".
func asOrder(p phrase) phrase {
	n := len(p)
	if n < 4 || !p[0].is("set") || !p[n-2].is("to") || p[n-1].isCapital() {
		return p
	}
	stem, ok := strings.CutSuffix(p[n-1].fold, "ed")
	for _, base := range []string{stem, stem + "e"} {
		if v := verbs()[base]; ok && (v.kind == Task || v.kind == Dismiss || v.kind == Change && v.style != setting) {
			return slices.Concat(lex(base), p[1:n-2])
		}
	}
	return p
}

// asSettings turns the further wishes of "set A to 1 and B should be 2" into settings too.
func asSettings(p phrase) phrase {
	for at := p.find("should must"); at > 0 && p.at(at+1).is("be"); at = p.find("should must") {
		p = slices.Concat(p[:at], lex(" to"), p[at+2:])
	}
	return p
}
