package goal

import "slices"

var textStyles = []string{
	"bold embolden boldface bolded", "italic italics italicise italicize italicised italicized", "underline underlined",
	"strike strikethrough strike-through struck",
}

// readFormat reads `make "Hello" bold`.
func readFormat(v verb, p phrase) *Direct {
	d := &Direct{Deed: Format, Style: headOf(textStyles, token{fold: v.text})}
	i := slices.IndexFunc(p, func(t token) bool { return headOf(textStyles, t) != "" })
	if i >= 0 && listed("make give format style set turn put apply change", v.text) {
		d.Style, p = headOf(textStyles, p[i]), slices.Concat(p[:i], p[i+1:])
	}
	text := p.trim(articles + " all everything whole entire it text word words phrase style formatting font in to as of with editor through out")
	if q := p.findKind(quote); q >= 0 {
		text = p[q : q+1]
	}
	if len(text) > 0 {
		d.Parts = []Part{{Value: text.String()}}
	}
	if d.Style == "" {
		return nil
	}
	return d
}
