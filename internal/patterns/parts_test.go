package patterns

import "testing"

func TestThePartsOfAnIconAreNoControls(t *testing.T) {
	const icon = `<svg width=20 height=20><path d="M0 0h9v9z"/><path d="M9 9h9v9z"/><path d="M0 9h9v9z"/></svg>`
	obs := observe(t, `<div onclick="0"><button aria-label=Show>`+icon+`</button></div>
		<div onclick="0" title=Star>`+icon+`</div>
		<div onmouseenter="0" title=Help style="cursor:pointer"><span>`+icon+`</span></div>`)
	var names string
	for _, c := range obs.Controls {
		names += c.Name + ";"
	}
	if names != "Show;Star;Help;" {
		t.Errorf("the controls are %s", names)
	}
}

// chips draws a multiple select as a box of chips and a search field, which fills the box while it is empty. Its list
// closes at each choice, and wants two letters first if lazy. The first chip's cross lies in the middle of the box.
func chips(lazy string) string {
	return `<style>#box{display:flex;width:300px;border:1px solid} #box ul{display:flex;margin:0;padding:0} #box li{display:flex;width:160px;justify-content:end}
	#q{flex:1;width:0;border:0} .chip-remove{width:20px}</style>
	<form method=post><label for=s>Countries</label><select id=s name=c multiple hidden><option>Chile<option>Japan<option>Peru</select>
	<span id=box role=combobox aria-expanded=false><ul id=chosen></ul><input id=q role=searchbox aria-label=Search></span><ul id=list role=listbox></ul><button>Save</button></form>
	<script>function draw(open) {
		box.ariaExpanded = open
		const offered = [...s.options].filter(o => open && o.text.includes(q.value) && (q.value.length > 1 || !` + lazy + `))
		list.innerHTML = offered.map(o => '<li role=option onclick="pick(' + o.index + ', true)">' + o.text).join('')
		chosen.innerHTML = [...s.selectedOptions].map(o => '<li>' + o.text + '<button type=button class=chip-remove tabindex=-1 onclick="pick(' + o.index + ', false)">x</button>').join('')
	}
	function pick(i, on) { s.options[i].selected = on; q.value = ''; draw(false); event.stopPropagation() }
	box.onclick = () => { draw(box.ariaExpanded == 'false'); q.focus() }; q.oninput = () => draw(true)</script>`
}

func TestASelectOfChips(t *testing.T) {
	moves := []move{choose("Countries", "Japan, Peru").gives("value_set: Japan, Peru"), click("Save")}
	runAll(t, []fixture{
		{name: "with its options listed", html: chips("false"), moves: moves, want: []string{"c=Japan,Peru"}},
		{name: "with its options searched for", html: chips("true"), moves: moves, want: []string{"c=Japan,Peru"}},
	})
}
