package patterns

import (
	"strings"
	"testing"
)

func TestACardsButtonsAreKnownByItsTitle(t *testing.T) {
	var cards string
	for _, title := range []string{"Roses", "Chess", "Fonts"} {
		cards += `<a id=` + title + `></a><div><h2><a href=/read>` + title + `</a></h2><div><div class=line>Today <a href=/edit>Edit</a></div><div class=line>example.test</div></div></div>`
	}
	var titles []string
	for _, c := range observe(t, cards).Controls {
		if title, _, _ := strings.Cut(c.Row, " | "); c.Name == "Edit" {
			titles = append(titles, title)
		}
	}
	if got := strings.Join(titles, " "); got != "Roses Chess Fonts" {
		t.Errorf("the rows of Edit start with %q", got)
	}
}

func TestATablesRowsBoxesAndHeadersAreToldApart(t *testing.T) {
	row := func(name string) string {
		return `<tr onclick="0" style="cursor:pointer"><td><input type=checkbox><td>` + name + `<td>Bath<td>basic`
	}
	obs := observe(t, `<table><thead><tr><th><th onclick="0">name<th>town<th class=type-select onclick="0">plan<tbody>`+row("Ann")+row("Bob")+`</table>`)
	var got []string
	for _, c := range obs.Controls {
		got = append(got, c.Role+" "+c.Name+map[bool]string{true: " (header)"}[c.Columns == c.Row])
	}
	want := "clickable name (header); clickable plan (header); clickable Ann Bath basic; checkbox Select; clickable Bob Bath basic; checkbox Select"
	if strings.Join(got, "; ") != want {
		t.Errorf("the controls are %q", got)
	}
}

func TestAButtonInALinkAndALabelledButton(t *testing.T) {
	obs := observe(t, `<a href=/delete><button type=button>Delete</button></a> <label for=theme>Theme</label><button type=button id=theme>Light</button>`)
	if c := obs.Controls; len(c) != 2 || c[0].Href != "/delete" || c[1].Role != "combobox" || c[1].Name != "Theme" || c[1].Value != "Light" {
		t.Errorf("the controls are %+v", c)
	}
}
