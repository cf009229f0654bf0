package goal

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The properties draw the same cases on every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// testdata/goals.txt holds goals, each followed by the grammar's ledger as describe prints it.
func goldenGoals(t testing.TB) (goals, ledgers []string) {
	text, err := os.ReadFile("testdata/goals.txt")
	if err != nil {
		t.Fatal(err)
	}
	for entry := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
		goal, ledger, _ := strings.Cut(entry, "\n=> ")
		goals, ledgers = append(goals, goal), append(ledgers, ledger)
	}
	return goals, ledgers
}

func TestGrammar(t *testing.T) {
	goals, ledgers := goldenGoals(t)
	for i, goal := range goals {
		if got := describe(parseByGrammar(lexGoal(goal))); got != ledgers[i] {
			t.Errorf("%s\n got %s\nwant %s", goal, got, ledgers[i])
		}
	}
}

func TestSpans(t *testing.T) {
	goal := `Book for Ada Byron on March 14, 2027, email ada@example.test, room type deluxe, note “Late, sorry.” and password <secret>pw</secret>`
	spans := Spans(goal)
	for _, want := range []string{"Late, sorry.", "Ada Byron", "March 14, 2027", "ada@example.test", "room type deluxe"} {
		if !slices.Contains(spans, want) {
			t.Errorf("no %q in %q", want, spans)
		}
	}
	if spans[0] != "Late, sorry." || len(spans) > 8 || slices.Contains(spans, "pw") {
		t.Errorf("spans are %q", spans)
	}
}

func TestShapeOf(t *testing.T) {
	for value, want := range map[string]Shape{
		"ada@example.test": Email, "https://example.test/a": URL, "2027-03-14": Date, "14/3/27": Date, "3rd of May": Date,
		"5:30 pm": Time, "17:30": Time, "+44 20 7946 0958": Phone, "(555) 010-0199": Phone, "01234": Number, "$12.50": Number,
		"May": Text, "1.2.3a": Text, "12 Main St": Text,
	} {
		if got := ShapeOf(value); got != want {
			t.Errorf("ShapeOf(%q) = %d, want %d", value, got, want)
		}
	}
}

// quotable is text that is full of what the grammar looks for outside quotes.
func quotable() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{"and", "then", "click", "2.", "into", "don't", ",", ".", ":", "\n", " ", "Ünï", "保存", "to", "(", "a@b.c"})
	return rapid.Map(rapid.SliceOfN(piece, 1, 8), func(pieces []string) string { return strings.Join(pieces, " ") })
}

func TestQuotedTextIsKeptExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := quotable().Draw(t, "text")
		marks := rapid.SampledFrom([]string{`"%s"`, "“%s”", "'%s'", "‘%s’", "`%s`", "«%s»"}).Draw(t, "marks")
		wording := rapid.SampledFrom([]string{
			"Type %s into the Notes field.", "Set notes to %s and save", "Create a ticket with notes %s", "Notes: %s", "Fill in Notes with %s, then submit",
		}).Draw(t, "wording")
		goal := fmt.Sprintf(wording, fmt.Sprintf(marks, text))
		facts := Parse(goal).Items[0].Facts
		if len(facts) != 1 || facts[0].Value != text || !facts[0].Exact || !strings.EqualFold(facts[0].Label, "notes") {
			t.Fatalf("%s: %+v", goal, facts)
		}
		if spans := Spans(goal); spans[0] != text {
			t.Fatalf("%s: spans are %q", goal, spans)
		}
	})
}

var cue = regexp.MustCompile(`\w+> `)

// essence drops what does not change the moves: the word that led to a label, and whether neighbouring values are one step.
func essence(ledger string) string {
	return strings.ReplaceAll(cue.ReplaceAllString(ledger, ""), "]; fill [", "] [")
}

func TestStepsReadTheSameHoweverTheyAreJoined(t *testing.T) {
	step := rapid.SampledFrom([]string{
		"click the Next button", `type "a, b" into Name`, "select Peru from Country", "untick Newsletter", "press Enter",
		"hover over Products", "go back", "scroll to the bottom", `search for "tea"`, "open the second result",
	})
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOfN(step, 1, 6).Draw(t, "steps")
		formats := []string{"%d. %s\n", "%d) %s ", "Step %d: %s. ", "- %[2]s\n", "%[2]s, then ", "%[2]s; ", "%[2]s and "}
		format := rapid.SampledFrom(formats).Draw(t, "format")
		var goal string
		var want []string
		for i, s := range steps {
			goal += fmt.Sprintf(format, i+1, s)
			want = append(want, leading(s))
		}
		if got := leading(goal); essence(got) != essence(strings.Join(want, "; ")) {
			t.Fatalf("%s\n got %s\nwant %s", goal, got, strings.Join(want, "; "))
		}
	})
}

// Goals shuffled from real ones reach the grammar's corners far sooner than random bytes do.
func TestShuffledGoals(t *testing.T) {
	goals, _ := goldenGoals(t)
	word := rapid.SampledFrom(strings.Fields(strings.Join(goals, " ")))
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			checkSpans(t, strings.Join(rapid.SliceOfN(word, 0, 9).Draw(t, "words"), " "))
		}
	})
}

func FuzzParse(f *testing.F) {
	goals, _ := goldenGoals(f)
	for _, goal := range goals {
		f.Add(goal)
	}
	f.Fuzz(func(t *testing.T, goal string) { checkSpans(t, goal) })
}

func checkSpans(t interface{ Fatalf(string, ...any) }, goal string) {
	for _, it := range Parse(goal).Items {
		if it.Kind == Task && it.Verb == "" {
			t.Fatalf("%q has a task with no verb", goal)
		}
	}
	spans := Spans(goal)
	for i, span := range spans {
		if span == "" || !strings.Contains(goal, span) || slices.Index(spans, span) != i {
			t.Fatalf("Spans(%q) = %q", goal, spans)
		}
	}
}
