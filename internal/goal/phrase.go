package goal

import (
	"slices"
	"strings"
)

// phrase is a run of tokens.
type phrase []token

// at returns the token at i, or beyond either end a full stop.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{kind: fullStop}
	}
	return p[i]
}

func (p phrase) last() token { return p.at(len(p) - 1) }

// find returns the index of the first word that is in list, or -1.
func (p phrase) find(list string) int {
	return slices.IndexFunc(p, func(t token) bool { return t.in(list) })
}

// has reports whether any of p's words is in list.
func (p phrase) has(list string) bool { return p.find(list) >= 0 }

func (p phrase) hasKind(kind tokenKind) bool { return p.findKind(kind) >= 0 }

func (p phrase) hasLiteral() bool { return slices.ContainsFunc(p, token.isLiteral) }

func (p phrase) hasProper() bool { return slices.ContainsFunc(p, token.isProper) }

// head returns the first n tokens, or as many as there are.
func (p phrase) head(n int) phrase { return p[:min(n, len(p))] }

func (p phrase) findLast(list string) int {
	for i, t := range slices.Backward(p) {
		if t.in(list) {
			return i
		}
	}
	return -1
}

func (p phrase) findKind(kind tokenKind) int {
	return slices.IndexFunc(p, func(t token) bool { return t.kind == kind })
}

func (p phrase) lastJoint() int {
	for i, t := range slices.Backward(p) {
		if isJoint(t) {
			return i
		}
	}
	return -1
}

// trim drops punctuation and the words of list from both ends.
func (p phrase) trim(list string) phrase { return p.trimLeft(list).trimRight(list) }

func (p phrase) trimLeft(list string) phrase {
	for len(p) > 0 && (p[0].kind >= comma || p[0].in(list)) {
		p = p[1:]
	}
	return p
}

func (p phrase) trimRight(list string) phrase {
	for len(p) > 0 && (p.last().kind >= comma || p.last().in(list)) {
		p = p[:len(p)-1]
	}
	return p
}

// cutAt returns what stands before and after p[i]; all of p and nothing for -1.
func cutAt(p phrase, i int) (before, after phrase) {
	if i < 0 {
		return p, nil
	}
	return p[:i], p[i+1:]
}

// String gives p as written, without its quote marks.
func (p phrase) String() string {
	var b strings.Builder
	for i, t := range p {
		if i > 0 {
			b.WriteString(t.gap)
		}
		b.WriteString(t.text)
	}
	return b.String()
}
