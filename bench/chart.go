package main

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
)

const (
	chartWidth, chartMargin = 760, 24
	barsLeft, longestBar    = 250, 350
	rowHeight, barHeight    = 26, 16
)

// The chart has a background of its own, so that it reads on a light page or a dark one.
const chartFrame = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
<title>Median time to buy a hat, jink beside its peers</title>
<rect width="100%%" height="100%%" rx="8" fill="#fff"/>
%[3]s</svg>
`

// writeChart draws the hat journeys as groups of bars, each to its own scale.
func writeChart(path string, r *results) error {
	var body strings.Builder
	text := func(x, y int, attributes, words string) {
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, attributes, html.EscapeString(words))
	}
	y := chartMargin
	for _, race := range r.Races {
		if !strings.HasPrefix(race.Name, hatRaces) {
			continue
		}
		y += rowHeight / 2
		text(chartMargin, y, `font-size="15" font-weight="600"`, race.Name)
		entrants := slices.SortedFunc(slices.Values(race.Entrants), func(a, b *entrant) int { return cmp.Compare(a.Median, b.Median) })
		for _, e := range entrants {
			y += rowHeight
			colour, weight := "#afb8c1", `font-weight="400"`
			if strings.HasPrefix(e.Name, "jink") {
				colour, weight = "#4636c9", `font-weight="600"`
			}
			length := max(1, int(longestBar*e.Median/entrants[len(entrants)-1].Median))
			figure := fmt.Sprintf("%.0f ms", e.Median)
			if e.Requests != nil {
				figure += fmt.Sprintf(", %g requests", *e.Requests)
			}
			text(barsLeft-10, y, `text-anchor="end" `+weight, e.Name)
			fmt.Fprintf(&body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"2\" fill=\"%s\"/>\n", barsLeft, y-barHeight+3, length, barHeight, colour)
			text(barsLeft+length+8, y, weight, figure)
		}
		y += rowHeight
	}
	if body.Len() == 0 {
		return errors.New("the chart needs results from the warm, cold or model suite")
	}
	y += rowHeight / 4
	text(chartMargin, y, `font-size="12" fill="#59636e"`, fmt.Sprintf("Medians; shorter is better; each group has its own scale. %s (%s).", r.Version, r.Name))
	return os.WriteFile(path, fmt.Appendf(nil, chartFrame, chartWidth, y+chartMargin, body.String()), 0o644)
}
