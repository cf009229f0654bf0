package browser_test

import (
	"strings"
	"testing"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/testsite"
)

func newTab(t testing.TB) *browser.Tab {
	t.Helper()
	path, err := chromium.Find()
	if err != nil {
		t.Fatal(err)
	}
	return tabOf(t, launch(t, path))
}

func launch(t testing.TB, path string) *browser.Browser {
	t.Helper()
	b, err := browser.Launch(t.Context(), browser.Options{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func tabOf(t testing.TB, b *browser.Browser) *browser.Tab {
	t.Helper()
	tab, err := b.NewTab(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

// named has one control on each line, named in each of the ways that markup can.
const named = `<button>Plain</button>
<button> Spaced   <b>out</b>side </button>
<button><div>Two</div><div>blocks</div></button>
<button>Line<br>break</button>
<button aria-label="Close panel">×</button>
<span id=a>First</span><span id=b hidden>hidden part</span><button aria-labelledby="a b">Ignored</button>
<button id=self aria-labelledby="self a">Delete</button>
<button><img alt="Print" width=9 height=9> page</button>
<button><svg width=9 height=9><title>Zoom</title></svg></button>
<button><span aria-hidden=true>★</span> Star</button>
<button>Seen<span hidden> not</span><span style="visibility:hidden"> this</span></button>
<button>Cart<span style="position:absolute;clip:rect(0,0,0,0)">, 3 items</span></button>
<button title="By title" style="width:20px;height:20px"></button>
<a href=/x>Link <em>text</em></a>
<a href=/x title=Tip>Text wins</a>
<a href=/x><i aria-label=Settings style="display:inline-block;width:9px;height:9px"></i></a>
<label for=f>For label</label><input id=f placeholder=Ignored>
<label>Around <input type=email></label>
<label for=g>One</label><label for=g>two</label><input id=g>
<input placeholder="Only a placeholder">
<input title="Only a title">
<input type=search aria-label=Find>
<label>Count <input type=number></label>
<label>Level <input type=range></label>
<input type=submit>
<input type=reset>
<input type=button value=Valued>
<input type=image alt=Go width=20 height=20>
<label><input type=checkbox> Agree to <b>terms</b></label>
<input type=radio id=r><label for=r>Radio</label>
<label>Country <select><option>Peru</select></label>
<select multiple aria-label=Many><option>A</select>
<label>Notes <textarea>typed</textarea></label>
<div role=button tabindex=0>By role</div>
<div role=tablist><div role=tab>Tab</div></div>
<div role=switch aria-checked=false>Dark mode</div>
<div role=menu><div role=menuitem>Item</div></div>
<div role=textbox contenteditable aria-label=Editor>draft</div>
<button>保存</button>
<a href=/x dir=rtl>שלום <b>עולם</b></a>
<div><template shadowrootmode=open><button><slot></slot> now</button></template>Slotted</div>`

func TestNamesAndRolesAreChromiums(t *testing.T) {
	tab := newTab(t)
	if err := tab.Goto(t.Context(), testsite.Start(t, map[string]string{"/": named}).URL); err != nil {
		t.Fatal(err)
	}
	view, err := tab.Look(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.Count(named, "\n") + 1; len(view.Controls) != want {
		t.Errorf("%d controls are listed, want %d", len(view.Controls), want)
	}
	for _, c := range view.Controls {
		role, name, err := tab.ChromiumsName(t.Context(), c.ID)
		if err != nil {
			t.Fatal(err)
		}
		if name = strings.Join(strings.Fields(name), " "); c.Role != role || c.Name != name {
			t.Errorf("ours is %s %q, Chromium's is %s %q", c.Role, c.Name, role, name)
		}
	}
}
