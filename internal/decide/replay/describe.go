package replay

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

const (
	// maxCell is the length of the longest text that is taken to name a row, and maxPopup how much of a pop-up's is kept.
	maxCell, maxPopup = 80, 40
)

var (
	// generated matches what a server or a bundler may make anew: an id, a token.
	generated = regexp.MustCompile(`\d|[A-Za-z_-]{24}`)
	age       = regexp.MustCompile(`(?i)\b(ago|now|yesterday|today)\b`)
	// relativeDay matches a task whose dates depend on the day of the run.
	relativeDay = regexp.MustCompile(`\b(today|tonight|tomorrow|yesterday|(next|last|this) (week|month|year|\w+day)|in \w+ (day|week|month|year)s?|ago|from now)\b`)
	// ranking matches a task whose choice depends on what else is in a list.
	ranking = regexp.MustCompile(`\b(most|least|fewest|best|worst|(cheap|prici|dear|costli|old|new|earli|lat|soon|short|long|fast|quick|slow|low|high|small|larg|bigg)est)\b`)
)

// describeMove turns a move that was made into a step.
func describeMove(made *Made, b *blanks) Step {
	move, obs := made.Move, made.Seen
	step := Step{Operation: move.Operation, Append: move.Append, At: move.At, Page: pathOf(obs), Effect: made.Effect.Kind, Irreversible: made.Irreversible}
	if move.Operation != page.Check && move.Operation != page.Uncheck {
		step.Value = move.Value
	}
	if step.Text = move.Text; move.Operation.SetsValue() && move.Text != "" {
		step.Text = b.markTyped(move.Text)
		if !strings.Contains(step.Text, "{{") && !strings.Contains(step.Text, "<secret>") {
			worked := !b.says(move.Text)
			unkept := made.Masked || (worked && digits.MatchString(move.Text) && relativeDay.MatchString(strings.Join(b.said, " ")))
			if step.Derived = unkept || (worked && move.Operation == page.TypeText); unkept {
				step.Text = ""
			}
		}
	}
	if c := obs.Control(move.Target); c != nil {
		step.Target, step.Unfilled = describe(c, obs, b, made.Irreversible), unfilled(c, obs)
		step.Ranked = made.Reasoned && c.Row != "" && !c.IsField() && ranking.MatchString(strings.Join(b.said, " "))
		if made.Dismisses && !made.Irreversible {
			step.Popup = popupOf(c, obs)
		}
	}
	if c := obs.Control(move.Onto); c != nil {
		step.Onto = describe(c, obs, b, made.Irreversible)
	}
	return step
}

// describe keeps as little as finds c again, so that a route outlasts changes that do not concern it.
func describe(c *page.Control, obs *page.Observation, b *blanks, irreversible bool) *Target {
	t := &Target{Role: c.Role, Name: b.mark(c.Name), Dialog: c.Overlay != 0, Landmark: c.Landmark}
	others := func(holds func(*page.Control) bool) bool {
		return len(where(obs, func(o *page.Control) bool { return o != c && holds(o) })) > 0
	}
	numbers := digits.FindAllString(c.Name, -1)
	if len(numbers) > 0 && !irreversible && t.Name == c.Name && !slices.ContainsFunc(numbers, b.says) && !strings.Contains(c.Name, "#") &&
		!others(func(o *page.Control) bool { return uncounted(o.Name) == uncounted(c.Name) }) {
		t.Name, t.Counted = uncounted(c.Name), true
	}
	if !generated.MatchString(c.Hint) && t.Name == c.Name && !others(func(o *page.Control) bool { return o.Hint == c.Hint }) {
		t.Hint = c.Hint
	}
	if !generated.MatchString(c.Href) && !strings.Contains(t.Name, "{{") && !others(func(o *page.Control) bool { return o.Href == c.Href && o.Name != c.Name }) {
		t.Href = c.Href
	}

	rivals := slices.DeleteFunc(t.namesakes(obs, b), func(o *page.Control) bool { return o == c || leadAlike([]*page.Control{c, o}) })
	// tells keeps a condition if it rules out a rival, or is needed anyway.
	tells := func(with Target, needed bool) {
		left := slices.DeleteFunc(slices.Clone(rivals), func(o *page.Control) bool { return !with.isPlaced(o, b) })
		if needed || len(left) < len(rivals) {
			*t, rivals = with, left
		}
	}
	row := slices.DeleteFunc(cells(c.Row), func(cell string) bool { return cell == "" || same(cell, c.Name) })
	if named := t.inNamedRow(c, row, b, irreversible); !c.IsField() || len(rivals) > 0 || c.Name == "" || c.Role == "checkbox" {
		tells(named, true)
	}
	for i, cell := range slices.DeleteFunc(row, age.MatchString) {
		with := *t
		with.Row = append(slices.Clone(t.Row), cell)
		if first := irreversible && i == 0 && len(t.Row) == 0 && t.RowHas == "" && len(cell) <= maxCell; first || len(rivals) > 0 {
			with.Row[len(t.Row)] = b.mark(cell)
			tells(with, first)
		}
	}
	if with := *t; len(rivals) > 0 {
		with.Group = b.mark(c.Group)
		tells(with, false)
	}
	if with, asked := *t, irreversible && b.says(c.Section); asked || len(rivals) > 0 {
		with.Section = b.mark(c.Section)
		tells(with, asked)
	}
	if pool := t.alike(obs, b); len(pool) > 1 && !leadAlike(pool) {
		t.Nth, t.Of = slices.Index(pool, c)+1, len(pool)
	}
	return t
}

// inNamedRow is t with the part of its row that the task speaks of: whole cells, or else the longest
// run of words. If exact it keeps the words beside the run, and does not rest on a cell that may be only a status.
func (t Target) inNamedRow(c *page.Control, row []string, b *blanks, exact bool) Target {
	var rest []string
	for _, cell := range row {
		if b.says(cell) {
			t.Row = append(t.Row, b.mark(cell))
		} else {
			rest = append(rest, cell)
		}
	}
	if len(t.Row) > 0 && (!exact || b.says(row[0]) || blankMark.MatchString(strings.Join(t.Row, " "))) {
		return t
	}
	known := words.Tokens(c.Name + " " + b.fill(strings.Join(t.Row, " ")))
	phrase := b.longestSaid(rest, func(tokens []string) bool { return len(telling(tokens)) > 0 && words.Index(known, tokens) < 0 })
	if t.RowHas = b.mark(phrase); exact && phrase != "" {
		t.RowAround = around(phrase, c.Row, b)
	}
	return t
}

func pathOf(obs *page.Observation) string {
	address, err := url.Parse(obs.URL)
	if err != nil {
		return ""
	}
	path := address.Path
	if strings.HasPrefix(address.Fragment, "/") {
		route, _, _ := strings.Cut(address.Fragment, "?")
		path += "#" + route
	}
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if generated.MatchString(part) {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, "/")
}

func popupOf(c *page.Control, obs *page.Observation) string {
	overlay := obs.Overlay(c.Overlay)
	if overlay == nil {
		return ""
	}
	return page.Clip(strings.Join(strings.Fields(uncounted(overlay.Text)), " "), maxPopup)
}

// unfilled counts the empty required fields of the form that c sends.
func unfilled(c *page.Control, obs *page.Observation) int {
	if !c.Submits {
		return 0
	}
	return len(where(obs, func(o *page.Control) bool {
		return o.Form == c.Form && o.Required && o.Value == "" && (o.Offers(page.TypeText) || o.Offers(page.Select))
	}))
}
