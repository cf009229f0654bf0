package builtin

import (
	"fmt"
	"image/color"
	"math"

	"golang.org/x/image/colornames"
)

func parseColour(hex string) (c color.RGBA, ok bool) {
	_, err := fmt.Sscanf(hex, "#%02x%02x%02x", &c.R, &c.G, &c.B)
	c.A = math.MaxUint8
	return c, err == nil
}

// hues name the stretches of the colour wheel, each by where it ends in degrees.
var hues = []struct {
	end  float64
	name string
}{{18, "red"}, {45, "orange"}, {70, "yellow"}, {165, "green"}, {190, "cyan"}, {255, "blue"}, {320, "purple"}, {340, "pink"}, {361, "red"}}

// family returns the everyday name of a colour.
func family(c color.RGBA) string {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	high, low := max(r, g, b), min(r, g, b)
	switch isDull := high-low < 20; {
	case isDull && high < 60:
		return "black"
	case isDull && low > 242:
		return "white"
	case isDull:
		return "grey"
	}
	hue := math.Mod(math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b)*180/math.Pi+360, 360)
	i := 0
	for hue >= hues[i].end {
		i++
	}
	return hues[i].name
}

// ofColour keeps the controls of a named colour's family: by their fill, or failing that their outline or text.
// With exactly, any that have the very colour are preferred.
func ofColour(list []*control, name string, exactly bool) []*control {
	wanted := colornames.Map[name]
	for _, paint := range []func(*control) string{func(c *control) string { return c.Looks.Fill }, func(c *control) string { return c.Looks.Ink }} {
		alike := filter(list, func(c *control) bool {
			shown, ok := parseColour(paint(c))
			return ok && family(shown) == family(wanted)
		})
		same := filter(alike, func(c *control) bool { shown, _ := parseColour(paint(c)); return shown == wanted })
		if len(same) > 0 && (exactly || name != family(wanted)) {
			return same
		}
		if len(alike) > 0 {
			return alike
		}
	}
	return nil
}
