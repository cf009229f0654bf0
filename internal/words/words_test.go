package words

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string][]string{
		"  Crème  BRÛLÉE’s ": {"creme", "brulees"},
		"$12.50, M/L.":       {"12.50", "m", "l"},
		"C++ or C#":          {"c++", "or", "c#"},
		"Straße Łódź":        {"strasse", "lodz"},
		"ログ保存":               {"ロ", "ク", "\u3099", "保", "存"},
		"Войти":              {"воити"},
		"×":                  {"×"},
		"":                   nil,
	} {
		if got := Tokens(text); !slices.Equal(got, want) {
			t.Errorf("Tokens(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestStemJoinsForms(t *testing.T) {
	for _, forms := range [][]string{
		{"save", "saves", "saved", "saving"}, {"category", "categories"}, {"ship", "shipping", "shipped"},
		{"address", "addresses"}, {"colour", "colors"}, {"cookie", "cookies"}, {"add", "added"}, {"agree", "agreed"},
	} {
		for _, form := range forms {
			if Stem(form) != Stem(forms[0]) {
				t.Errorf("Stem(%q) = %q, but Stem(%q) = %q", form, Stem(form), forms[0], Stem(forms[0]))
			}
		}
	}
	if Stem("news") == Stem("new") || Stem("settings") == Stem("set") {
		t.Error("different words share a stem")
	}
}

func TestBest(t *testing.T) {
	for _, tc := range []struct {
		want    string
		options []string
		index   int
	}{
		{"M", []string{"M/L", "M"}, 1},
		{"M", []string{"S/M", "M/L"}, -1},
		{"m / l", []string{"S/M", "M/L"}, 1},
		{"medium", []string{"S", "M", "L"}, 1},
		{"Large", []string{"X-Large", "Small"}, -1},
		{"XL", []string{"Large", "Extra large"}, 1},
		{"Austria", []string{"Australia"}, -1},
		{"Pro", []string{"Basic", "Pro Plus"}, -1},
		{"Pro", []string{"Pro plan", "Pro Plus plan"}, 0},
		{"7:30pm", []string{"07:30", "19:30"}, 1},
		{"California", []string{"CO", "CA"}, 1},
		{"austria", []string{"Australia", "Austria (+43)"}, 1},
		{"5", []string{"15", "5 guests", "50"}, 1},
		{"5", []string{"15", "-5", "1.5"}, -1},
		{"two", []string{"01", "02"}, 1},
		{"Standard", []string{"Standard tracked $7", "Standard $5"}, 1},
		{"smoking", []string{"Non-smoking"}, -1},
		{"bug", []string{"bug Something is not working", "wontfix"}, 0},
		{"breakfast", []string{"Breakfast not included"}, -1},
		{"UK", []string{"United States", "United Kingdom"}, 1},
		{"wifi", []string{"Pool", "Wi-Fi"}, 1},
		{"C", []string{"C++", "C#"}, -1},
		{"the blue one", []string{"Red", "Blue"}, 1},
		{"", []string{"Red"}, -1},
	} {
		if got, score := Best(tc.want, tc.options); got != tc.index {
			t.Errorf("Best(%q, %q) = %d (%.2f), want %d", tc.want, tc.options, got, score, tc.index)
		}
	}
}

func TestBestFindsAnyListedOption(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := rapid.SliceOfN(rapid.String(), 1, 6).Draw(t, "options")
		want := " " + rapid.SampledFrom(options).Draw(t, "want") + "\n"
		if i, score := Best(want, options); i < 0 || score != 1 || Fold(options[i]) != Fold(want) {
			t.Fatalf("got %d, %v", i, score)
		}
	})
}
