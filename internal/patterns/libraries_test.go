//go:build interop

package patterns

import (
	"net/http"
	"os/exec"
	"testing"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/testsite"
)

var muiMoves = []move{
	typeText("Name", "Ada"), choose("Fruit", "cherry").gives("value_set: Cherry"), choose("Extras", "Apple and Banana"), typeText("Room", "Room 7"),
	typeText("Basket", "Apricot, Cherry"), do(page.Check, "Gift"), typeText("Volume", "35"), do(page.Check, "4 Stars"),
}

const muiWant = "basket=Apricot,Cherry extras=Apple,Banana fruit=Cherry gift=true name=Ada room=Room 7 stars=4 volume=35"

// TestLibraries operates widgets from npm, by the name that widgets.jsx gives each.
func TestLibraries(t *testing.T) {
	bundle := t.TempDir()
	for _, command := range []string{
		"test -d node_modules || npm ci --ignore-scripts --no-audit --no-fund",
		"go tool esbuild widgets.jsx --bundle --minify --jsx=automatic --loader:.png=dataurl --log-level=error --outdir=" + bundle,
	} {
		build := exec.CommandContext(t.Context(), "sh", "-c", command)
		build.Dir = "testdata/libraries"
		if output, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	fixtures := []fixture{
		{name: "mui", moves: muiMoves, want: []string{muiWant}},
		{name: "muiDialog", moves: append(append([]move{click("Edit").gives("dialog_opened")}, muiMoves...), click("Done").gives("dialog_closed")), want: []string{muiWant}},
		{name: "muiDate", moves: []move{typeText("Arrival", "5 March 2031")}, want: []string{"day=2031-03-05"}},
		{name: "headless", moves: []move{choose("Fruit", "Pineapple"), typeText("Room", "Room 7"), do(page.Check, "Gift")}, want: []string{"fruit=Pineapple gift=true room=Room 7"}},
		{
			name: "radix",
			moves: []move{choose("Room", "Room 71"), do(page.Check, "Gift"), typeText("Volume", "64"), click("Actions"), do(page.Hover, "Export"), click("CSV"),
				do(page.RightClick, "notes.txt"), click("Pin")},
			want: []string{"as=CSV gift=true pinned=true room=Room 71 volume=64"},
		},
		{
			name: "reactSelect",
			moves: []move{typeText("Fruit", "Durian").gives("rejected: no option"), typeText("Fruit", "apple").gives("value_set: Apple"), typeText("Basket", "Banana and Cherry"),
				choose("Fixed", "Apricot"), typeText("Late", "Cherry"), typeText("Tags", "Banana, Kiwi")},
			want: []string{"basket=Banana,Cherry fixed=Apricot fruit=Apple late=Cherry tags=Banana,Kiwi"},
		},
		{
			name:  "editors",
			moves: []move{typeText("Script", "if (a) {\n  b(\"c\")\n}"), typeText("Story", "Once."), {op: page.TypeText, target: "Story", text: "Twice.", appends: true}},
			want:  []string{"code=if (a) {\n  b(\"c\")\n} story=<p>Once.</p><p>Twice.</p>"},
		},
		{name: "virtual", moves: []move{do(page.Scroll, "Rows").with("down").repeated(), click("Row 140").gives("nothing")}, want: []string{"row=140"}},
		{name: "pickerAndMask", moves: []move{typeText("Arrival", "2031-03-05"), typeText("Phone", "555-010-9999")}, want: []string{"day=Wed Mar 05 2031 phone=15550109999"}},
		{name: "sortable", moves: []move{do(page.Drag, "Apple").with("Cherry")}, want: []string{"order=Apricot,Banana,Cherry,Apple,Pineapple"}},
		{name: "dndKit", moves: []move{do(page.Drag, "Card").with("Finished").gives("nothing")}, want: []string{"lane=Finished"}},
		{name: "jqueryUI", moves: []move{typeText("Fruit", "Apple"), typeText("Arrival", "5 March 2029"), typeText("Volume", "12")}, want: []string{"day=03/05/2029 fruit=Apple volume=12"}},
	}
	for i := range fixtures {
		f := &fixtures[i]
		f.html = `<link rel=stylesheet href=/bundle/widgets.css><div id=root style="width:500px"></div><script>window.widget = '` + f.name + `'</script><script src=/bundle/widgets.js></script>`
		f.setUp = func(s *testsite.Site) {
			s.Mux.Handle("/bundle/", http.StripPrefix("/bundle", http.FileServer(http.Dir(bundle))))
		}
		f.moves = append(f.moves[:len(f.moves):len(f.moves)], click("Save"))
	}
	runAll(t, fixtures)
}
