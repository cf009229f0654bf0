package patterns

import (
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
)

func TestTyping(t *testing.T) { runAll(t, typing) }

// suggestions is an autocomplete whose options arrive late, and which keeps only a chosen one.
const suggestions = `<label for=to>To</label><input id=to role=combobox aria-expanded=false><ul id=list role=listbox></ul><button onclick="send({chosen})">Search</button><script>
let chosen = '', timer
to.oninput = () => { chosen = ''; clearTimeout(timer); timer = setTimeout(() => fetch('/?delay=200ms').then(() => {
	list.innerHTML = ['Paris, France', 'Paris, Texas', 'Lima (LIM)', 'New York', 'York Haven', 'Yorktown'].filter(city => city.toLowerCase().includes(to.value.toLowerCase().slice(0, 4))).map(city => '<li role=option>' + city).join('')
	to.ariaExpanded = true }), 300) }
list.onmousedown = e => { to.value = chosen = e.target.textContent; list.innerHTML = ''; to.ariaExpanded = false }
to.onblur = () => { to.value = chosen }</script>`

const calendar = `<label>Arrival <input id=day readonly onclick="draw()"></label><div id=cal></div><button onclick="send({day: day.value})">Save</button><script>
const shown = new Date(2031, 0, 1)
function draw() {
	const days = new Date(shown.getFullYear(), shown.getMonth() + 1, 0).getDate()
	cal.innerHTML = '<span class=prev onclick="turn(-1)">‹</span> ' + shown.toLocaleString('en', {month: 'long', year: 'numeric'}) + ' <span class=next onclick="turn(1)">›</span><div>' +
		[29, 30].map(n => '<b>' + n + '</b> ').join('') + Array.from({length: days}, (_, i) => '<b onclick="pick(' + (i + 1) + ')"' + (i == 12 ? ' aria-disabled=true' : '') + '>' + (i + 1) + '</b> ').join('') + '<b>1</b> <b>2</b></div>' }
function turn(by) { shown.setMonth(shown.getMonth() + by); draw() }
function pick(n) { day.value = n + '.' + (shown.getMonth() + 1) + '.' + shown.getFullYear(); cal.innerHTML = '' }</script>`

const dropDown = `<span id=l>Size</span><div id=box role=combobox tabindex=0 aria-labelledby=l aria-expanded=false>Choose</div><div id=menu></div><button onclick="send({size: box.textContent})">Save</button><script>
const shut = () => { menu.innerHTML = ''; box.ariaExpanded = false }
box.onclick = () => { box.ariaExpanded = true; setTimeout(() => menu.innerHTML = ['S', 'M/L', 'M', 'XL'].map(size => '<div role=option>' + size + '</div>').join(''), 500) }
box.onkeydown = e => e.key == 'Escape' && shut(); menu.onclick = e => { box.textContent = e.target.textContent; shut() }</script>`

var typing = []fixture{
	{
		name: "app that keeps its own state",
		html: `<input id=a aria-label=Name value=old><select id=b aria-label=Plan><option>Free<option>Pro</select><input id=c aria-label=Note><button onclick="send(state)">Save</button><script>
		const state = {}; a.addEventListener('input', e => e.isTrusted && (state.name = a.value)); b.addEventListener('change', () => state.plan = b.value); c.onchange = () => state.note = c.value</script>`,
		moves: []move{typeText("Name", "Ada"), choose("Plan", "Pro"), choose("Plan", "Gold").gives("rejected: Free, Pro"), typeText("Note", "a & b=c"), click("Save")}, want: []string{"name=Ada note=a & b=c plan=Pro"},
	},
	{
		name:  "clearing, adding to and overfilling a field",
		html:  `<form method=post><input name=a aria-label=A value=old><textarea name=b aria-label=B>one</textarea><input name=c aria-label=C maxlength=3><button>Save</button></form>`,
		moves: []move{typeText("A", ""), {op: page.TypeText, target: "B", text: "two", appends: true}, typeText("C", "abcdef").gives(`rejected: "abc"`), typeText("C", "xyz"), click("Save")}, want: []string{"a= b=one\r\ntwo c=xyz"},
	},
	{
		name:  "form with a value that was cut short",
		html:  `<form method=post><input name=c aria-label=Code maxlength=3><button>Save</button></form>`,
		moves: []move{typeText("Code", "abcdef").gives("rejected"), click("Save")}, stop: `"Code" did not take its value`,
	},
	{
		name: "phone field that follows keys",
		html: `<input id=p aria-label=Phone><button onclick="send({digits})">Save</button><script>let digits = ''
		p.onkeydown = e => { if (/^\d$/.test(e.key)) digits += e.key; e.preventDefault(); p.value = digits.replace(/(\d{3})(\d{3})(\d+)/, '($1) $2-$3') }</script>`,
		moves: []move{typeText("Phone", "555 010 9999").gives("value_set: (555) 010-9999"), click("Save")}, want: []string{"digits=5550109999"},
	},
	{name: "autocomplete", html: suggestions, moves: []move{typeText("To", "lima").gives("value_set: Lima (LIM)"), click("Search")}, want: []string{"chosen=Lima (LIM)"}},
	{
		name: "autocomplete with several fits, or none", html: suggestions,
		moves: []move{typeText("To", "Paris").gives("rejected: several"), typeText("To", "York").gives("rejected: New York, York Haven"), typeText("To", "Oslo").gives("rejected: no option"), typeText("To", "Paris, Texas"), click("Search")}, want: []string{"chosen=Paris, Texas"},
	},
	{name: "scripted select", html: dropDown, moves: []move{choose("Size", "XXL").gives("rejected: S, M/L, M, XL"), choose("Size", "m").gives("value_set: M"), click("Save")}, want: []string{"size=M"}},
	{
		name:  "scripted select that ignores the choice",
		html:  strings.Replace(dropDown, "box.textContent = e.target.textContent", "", 1) + `<script>box.textContent = 'M'</script>`,
		moves: []move{choose("Size", "M/L").gives(`rejected: holds "M"`)},
	},
	{
		name: "select made of bare boxes",
		html: `<div>Priority</div><div><div id=box class=select style="cursor:pointer" onclick="menu.hidden = false">Normal ▾</div>
		<div id=menu hidden style="cursor:pointer" onclick="box.textContent = event.target.textContent + ' ▾'; hidden = true; send({to: event.target.textContent})"><div>Low</div><div>Normal</div><div>High</div></div></div>`,
		moves: []move{choose("Priority", "high").gives("value_set: High")}, want: []string{"to=High"},
	},
	{
		name:  "native multi-select",
		html:  `<form method=post><select name=t multiple aria-label=Toppings><option selected>Ham<option>Salt and pepper<option>Olives<option>Basil</select><button>Save</button></form>`,
		moves: []move{choose("Toppings", "salt and pepper").gives("value_set: Salt and pepper"), choose("Toppings", "olives and basil"), click("Save")}, want: []string{"t=Olives,Basil"},
	},
	{
		name: "tag input",
		html: `<form method=post onsubmit="t.value = [...document.querySelectorAll('.tag')].map(tag => tag.textContent).join('|')"><input type=hidden id=t name=t>
		<div><input id=i aria-label=Tags></div><input name=k aria-label=Keywords onkeyup="0"><button>Save</button></form><script>
		i.onkeydown = e => { if (e.key == 'Enter') { i.insertAdjacentHTML('beforebegin', '<span class=tag>' + i.value + '</span>'); i.value = '' } }</script>`,
		moves: []move{typeText("Tags", "go, web agents").gives("value_set: go, web agents"), typeText("Keywords", "a, b"), click("Save")}, want: []string{"k=a, b t=go|web agents"},
	},
	{
		name: "native dates and numbers",
		html: `<form method=post><input type=date name=a aria-label=Day><input type=time name=b aria-label=Time><input type=datetime-local name=c aria-label=When>
		<input type=month name=d aria-label=Month><input type=number step=any name=e aria-label=Amount><input name=f aria-label=Born placeholder=DD/MM/YYYY><button>Save</button></form>`,
		moves: []move{typeText("Day", "11/16/2026"), typeText("Time", "5:30 pm"), typeText("When", "3rd March 2027 at 9am"), typeText("Month", "May 2028"),
			typeText("Amount", "$1,234.50"), typeText("Born", "December 10, 1815"), click("Save")},
		want: []string{"a=2026-11-16 b=17:30 c=2027-03-03T09:00 d=2028-05 e=1234.5 f=10/12/1815"},
	},
	{name: "ambiguous date", html: `<input type=date aria-label=Day onchange="send({day: value})">`, moves: []move{typeText("Day", "03/04/2027")}, stop: "ambiguous: it could be 3 April 2027 or 4 March 2027"},
	{
		name: "scripted calendar", html: calendar,
		moves: []move{typeText("Arrival", "2031-02-13").gives("rejected: does not offer"), typeText("Arrival", "30 Nov 2030"), click("Save")}, want: []string{"day=30.11.2030"},
	},
	{
		name: "sliders",
		html: `<input type=range id=a aria-label=Volume><div id=b role=slider tabindex=0 aria-label=Price aria-valuenow=50 style="width:20px;height:20px"></div><button onclick="send({a: a.value, b: b.ariaValueNow})">Save</button>
		<script>b.onkeydown = e => b.ariaValueNow = +b.ariaValueNow + ({ArrowRight: 5, ArrowLeft: -5}[e.key] ?? 0)</script>`,
		moves: []move{typeText("Volume", "80%"), typeText("Price", "22").gives("rejected: 20"), typeText("Price", "135"), click("Save")}, want: []string{"a=80 b=135"},
	},
	{
		name: "editor that undoes direct writes",
		html: `<p>Comment</p><div id=ed contenteditable><p>draft</p></div><button onclick="send({model})">Save</button><script>let model = 'draft'
		ed.addEventListener('beforeinput', e => { e.preventDefault(); model = (getSelection().toString().trim() == model ? '' : model) + (e.data ?? ''); ed.innerText = model })</script>`,
		moves: []move{typeText("Comment", "Looks good."), click("Save")}, want: []string{"model=Looks good."},
	},
	{
		name:  "editor that copies its text when a key comes up",
		html:  `<form method=post><pre contenteditable aria-label=Query onkeyup="q.value = innerText">old</pre><textarea id=q name=q hidden></textarea><button>Run</button></form>`,
		moves: []move{typeText("Query", "select 1"), click("Run")}, want: []string{"q=select 1"},
	},
	{
		name:  "editor in a frame",
		html:  `<p>Body</p><iframe id=f srcdoc="<body contenteditable>old"></iframe><button onclick="send({body: f.contentDocument.body.innerText})">Save</button>`,
		moves: []move{typeText("Body", "Hello"), click("Save")}, want: []string{"body=Hello"},
	},
	{
		name: "split one-time code",
		html: `<p>Enter your code</p><div id=c></div><script>c.innerHTML = '<input style="width:24px">'.repeat(6); const boxes = [...c.children]
		boxes.forEach((box, i) => box.oninput = () => boxes[i + 1] ? boxes[i + 1].focus() : send({code: boxes.map(b => b.value).join('|')}))</script>`,
		moves: []move{typeText("Enter your code", "123").gives("rejected: wants 6"), typeText("Enter your code", "048 213")}, want: []string{"code=0|4|8|2|1|3"},
	},
	{
		name:  "number split over boxes",
		html:  `<form method=post><fieldset><legend>Phone</legend><input name=p maxlength=3 size=3>-<input name=p maxlength=3 size=3>-<input name=p maxlength=4 size=4></fieldset><button>Save</button></form>`,
		moves: []move{typeText("Phone", "(415) 555-0123").gives("value_set: 4155550123"), click("Save")}, want: []string{"p=415,555,0123"},
	},
	{
		name: "field that is redrawn at every key",
		html: `<div id=app></div><button onclick="send({phone})">Save</button><script>let phone = ''
		const draw = () => { app.innerHTML = '<input type=tel aria-label=Phone>'; app.firstChild.value = phone }
		app.oninput = e => { phone = e.target.value; draw(); app.firstChild.focus() }; draw()</script>`,
		moves: []move{typeText("Phone", "5550109"), click("Save")}, want: []string{"phone=5550109"},
	},
	{
		name:  "field that gives its focus away",
		html:  `<input aria-label=Name onfocus="o.focus()"><input id=o aria-label=Other oninput="send({wrong: value})">`,
		moves: []move{typeText("Name", "Ada").gives("refused: focus")},
	},
	{
		name:  "checkbox that will not tick",
		html:  `<label><input type=checkbox onclick="return false">Locked</label><div role=switch aria-checked=false onclick="ariaChecked = true; send({on: 1})">Alerts</div>`,
		moves: []move{do(page.Check, "Locked").gives("rejected"), do(page.Check, "Alerts"), do(page.Check, "Alerts")}, want: []string{"on=1"},
	},
}
