package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// marked returns the usable controls that m describes, in the page's order.
func (t *turn) marked(m *goal.Marks, usable func(*control) bool) []*control {
	list := filter(t.controls, func(c *control) bool {
		return usable(c) && !c.isChrome() && t.isOfSort(c, m.Sort) && hasPattern(c.Name, m)
	})
	list = withName(list, m)
	list = orAll(filter(list, func(c *control) bool { return c.Role == m.Sort }), list)
	if m.Empty {
		list = filter(list, func(c *control) bool { return c.Value == "" })
	}
	if m.Bare {
		list = filter(list, func(c *control) bool { return shapeOf(c) != "" })
	}
	for _, b := range m.Bounds {
		limit, _ := limitOf(b)
		list = filter(list, func(c *control) bool {
			v, isNumber := numberOf(c.Name)
			return isNumber && meets(v, limit, b)
		})
	}
	if m.Shape != "" {
		list = filter(list, func(c *control) bool { return shapeOf(c) == m.Shape })
	}
	if m.HasLooks() && m.Sort != "button" && m.Name == "" {
		// "The red one" is a swatch before it is a button.
		list = orAll(filter(list, func(c *control) bool { return shapeOf(c) != "" }), list)
	}
	if m.Colour != "" {
		list = ofColour(list, m.Colour, !m.All)
	}
	if m.Size != 0 {
		list = bySize(list, m)
	}
	switch {
	case m.Number != 0:
		list = extremes(list, m.Number, func(c *control) (float64, bool) { return numberOf(c.Name) })
	case m.Anchor != "":
		list = t.beside(list, m)
	case m.Side != "":
		list = atSide(list, m.Side)
	case m.Row != 0:
		list = inCell(list, m.Row, m.Column)
	}
	if len(m.Places) == 0 {
		return list
	}
	var picked []*control
	for _, place := range m.Places {
		i, ok := indexOfOrdinal(place, len(list))
		if !ok {
			return nil
		}
		picked = append(picked, list[i])
	}
	return picked
}

// withName keeps the controls that have m's name: the very name if any has, else in their name or around them.
func withName(list []*control, m *goal.Marks) []*control {
	name := termsOf(m.Name)
	if m.Name == "" {
		return list
	}
	for _, has := range []func(*control) bool{
		func(c *control) bool { return strings.EqualFold(strings.TrimRight(c.Name, ": *"), m.Name) },
		func(c *control) bool {
			return m.Describes() && name.shareIn(c.name) > probable || c.IsField() && slices.Equal(name, c.name)
		},
		func(c *control) bool {
			return m.Describes() && name.shareIn(slices.Concat(c.name, c.contextTerms(), c.markupTerms())) > probable
		},
		// One common noun may say what the things are, which the page need not: "the left bin", "a city that starts with New".
		func(c *control) bool {
			return len(name) == 1 && isLower(m.Name) && (m.HasPattern() || m.Describes() && c.Looks.Shape != "")
		},
	} {
		if named := filter(list, has); len(named) > 0 {
			return named
		}
	}
	return nil
}

func (t *turn) isOfSort(c *control, sort string) bool {
	switch sort {
	case "button":
		return c.isButton()
	case "link":
		return c.Role == "link" || c.Role == "clickable"
	case "checkbox":
		return c.isToggle() && !c.isRadio()
	case "radio":
		return c.isRadio()
	case "text":
		return c.Role == "textbox" || c.Role == "searchbox" || c.Role == "spinbutton" || c.Role == "combobox" && c.Type == "text"
	case "textarea":
		return c.isProse()
	case "slider":
		return c.Role == "slider"
	case "spinner":
		return c.Role == "spinbutton"
	case "list":
		return c.Role == "combobox" || c.Role == "listbox"
	case "option":
		last := t.lastStep()
		return c.Role == "option" || c.isRadio() || last != nil && last.Move.Append && c.cameWith(last)
	}
	return true
}

func hasPattern(text string, m *goal.Marks) bool {
	if !m.HasPattern() {
		return true
	}
	text = words.Fold(text)
	return strings.HasPrefix(text, words.Fold(m.Starts)) && strings.HasSuffix(text, words.Fold(m.Ends)) && strings.Contains(text, words.Fold(m.Holds))
}

func shapeOf(c *control) string {
	switch runes := []rune(c.Name); {
	case c.Looks.Shape != "" || len(runes) != 1 || c.Role != "clickable":
		return c.Looks.Shape
	case unicode.IsDigit(runes[0]):
		return "digit"
	case unicode.IsLetter(runes[0]):
		return "letter"
	}
	return ""
}

// extremes keeps the controls whose value is the lowest, or the highest.
func extremes(list []*control, rank goal.Rank, value func(*control) (float64, bool)) (best []*control) {
	var record float64
	for _, c := range list {
		switch v, ok := value(c); {
		case !ok:
		case best == nil || v != record && v > record == (rank == goal.Highest):
			best, record = []*control{c}, v
		case v == record:
			best = append(best, c)
		}
	}
	return best
}

func area(c *control) (float64, bool) {
	return float64(c.Looks.Width * c.Looks.Height), c.Looks.Width > 0
}

// bySize keeps the largest or the smallest, or with All those on that side of the middle size.
func bySize(list []*control, m *goal.Marks) []*control {
	smallest, largest := extremes(list, goal.Lowest, area), extremes(list, goal.Highest, area)
	if !m.All || len(smallest) == 0 {
		return extremes(list, m.Size, area)
	}
	middle := (smallest[0].Looks.Height + largest[0].Looks.Height) / 2
	return filter(list, func(c *control) bool {
		return c.Looks.Height > 0 && c.Looks.Height > middle == (m.Size == goal.Highest)
	})
}

func centre(c *control) (x, y float64) {
	return float64(c.Looks.X) + float64(c.Looks.Width)/2, float64(c.Looks.Y) + float64(c.Looks.Height)/2
}

// towardsSide is how far c lies in a direction.
func towardsSide(c *control, side string) float64 {
	x, y := centre(c)
	return map[string]float64{"left": -x, "right": x, "top": -y, "bottom": y}[side]
}

func atSide(list []*control, side string) []*control {
	if side == "middle" {
		if len(list)%2 == 0 {
			return nil
		}
		return list[len(list)/2:][:1]
	}
	return extremes(list, goal.Highest, func(c *control) (float64, bool) { return towardsSide(c, side), c.Looks.Width > 0 })
}

// beside keeps the nearest control on a side of the one that is m's anchor.
func (t *turn) beside(list []*control, m *goal.Marks) []*control {
	anchors := filter(t.controls, func(c *control) bool { return strings.EqualFold(c.Name, m.Anchor) })
	if len(anchors) != 1 {
		return nil
	}
	anchor := anchors[0]
	return extremes(list, goal.Lowest, func(c *control) (float64, bool) {
		ahead := float64(slices.Index(t.controls, c) - slices.Index(t.controls, anchor))
		a, b := anchor.Looks, c.Looks
		isInLine := a.X < b.X+b.Width && b.X < a.X+a.Width
		switch m.Side {
		case "after", "before":
			return math.Abs(ahead), ahead != 0 && ahead > 0 == (m.Side == "after")
		case "left", "right":
			isInLine = a.Y < b.Y+b.Height && b.Y < a.Y+a.Height
		}
		distance := towardsSide(c, m.Side) - towardsSide(anchor, m.Side)
		return distance, isInLine && distance > 0
	})
}

// inCell finds a control by its row and column, in the largest grid of controls of one size.
func inCell(list []*control, row, column int) []*control {
	var grid []*control
	for _, c := range list {
		like := filter(list, func(o *control) bool {
			difference := math.Abs(float64(o.Looks.Width-c.Looks.Width)) + math.Abs(float64(o.Looks.Height-c.Looks.Height))
			return o.Looks.Width > 0 && o.Role == c.Role && difference <= 2
		})
		if len(like) > len(grid) {
			grid = like
		}
	}
	for _, axis := range []struct {
		place int
		of    func(*control) int
	}{{row, func(c *control) int { return c.Looks.Y }}, {column, func(c *control) int { return c.Looks.X }}} {
		lines := slices.SortedFunc(slices.Values(grid), func(a, b *control) int { return cmp.Compare(axis.of(a), axis.of(b)) })
		lines = slices.CompactFunc(lines, func(a, b *control) bool { return axis.of(a) == axis.of(b) })
		i, ok := indexOfOrdinal(axis.place, len(lines))
		if !ok {
			return nil
		}
		grid = filter(grid, func(c *control) bool { return axis.of(c) == axis.of(lines[i]) })
	}
	return grid
}

// namesInWords reports whether the page has words of its own for m's looks, as a shop has for "the red jacket".
func (t *turn) namesInWords(m *goal.Marks) bool {
	said := termsOf(m.Colour + " " + m.Shape + " " + map[goal.Rank]string{goal.Lowest: "small", goal.Highest: "large"}[m.Size])
	return m.HasLooks() && t.anyControl(func(c *control) bool {
		isDrawing := c.Role == "clickable" && c.Looks.Shape != "" || c.Role == "region"
		return !isDrawing && said.literalShareIn(slices.Concat(c.name, termsOf(strings.Join(c.Options, " ")))) > 0
	})
}
