package patterns

import "testing"

// A page takes no pointer while a view transition shows its picture.
func TestViewTransitions(t *testing.T) {
	const save = `<button onclick="send({saved: 1})">Save</button>`
	var fixtures []fixture
	for name, style := range map[string]string{
		"short": "",
		"long":  `::view-transition-group(root), ::view-transition-old(root), ::view-transition-new(root) { animation-duration: 60s }`,
	} {
		style = `<style>@view-transition { navigation: auto } ` + style + `</style>`
		fixtures = append(fixtures, fixture{
			name: name + " between documents", html: style + `<a href=/second>Second</a>`,
			pages: map[string]string{"/second": style + `<a href=/third>Third</a>`, "/third": style + `<input aria-label=Note>` + save},
			moves: []move{click("Second"), click("Third"), typeText("Note", "x"), click("Save")}, want: []string{"saved=1"},
		}, fixture{
			name:  name + " within a document",
			html:  style + `<button onclick="document.startViewTransition(() => later.hidden = false)">Open</button><p id=later hidden>` + save,
			moves: []move{click("Open").gives("controls_appeared"), click("Save")}, want: []string{"saved=1"},
		})
	}
	runAll(t, fixtures)
}

func TestAMenuThatShutsThePointerOffIsModal(t *testing.T) {
	obs := observe(t, `<body style="pointer-events:none"><a href=/x>Behind</a>
		<div role=menu style="position:fixed;top:100px;pointer-events:auto"><button role=menuitem>Rename</button></div>`)
	if len(obs.Overlays) != 1 || !obs.Overlays[0].Modal || find(obs, "Behind", "").CoveredBy == 0 || find(obs, "Rename", "").CoveredBy != 0 {
		t.Errorf("overlays %+v, controls %+v", obs.Overlays, obs.Controls)
	}
}
