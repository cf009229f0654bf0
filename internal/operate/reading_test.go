package operate

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink/internal/page"
)

func TestNativeDate(t *testing.T) {
	for _, c := range [][3]string{
		{"time", "12 am", "00:00"}, {"time", "12:15 P.M.", "12:15"}, {"time", "noon", "12:00"}, {"time", "17h30", "17:30"}, {"time", "9:05:30", "09:05:30"},
		{"time", "25:00", ""}, {"time", "2027-03-05", ""}, {"date", "5 March 2027, 3pm", "2027-03-05"},
		{"datetime-local", "2027-03-05T14:00", "2027-03-05T14:00"}, {"datetime-local", "2027-03-05", ""},
		{"month", "3/2027", "2027-03"}, {"week", "1 January 2027", "2026-W53"}, {"week", "2027-W10", "2027-W10"},
	} {
		got, err := nativeDate(&page.Control{Type: c[0]}, c[1])
		var stop *page.Stop
		if got != c[2] || (c[2] == "") != (errors.As(err, &stop) && stop.Reason == page.NeedsInput) {
			t.Errorf("%s %q = %q, %v; want %q", c[0], c[1], got, err, c[2])
		}
	}
}

func TestLayoutOf(t *testing.T) {
	for hint, want := range map[string]string{
		"Born (DD/MM/YYYY)": "02/01/2006", "yyyy-mm-dd": "2006-01-02", "TT.MM.JJJJ": "02.01.2006", "m/d/yy": "1/2/06", "MM/YY": "", "Name": "",
	} {
		if got := layoutOf(hint); got != want {
			t.Errorf("%q gives %q, want %q", hint, got, want)
		}
	}
}

func TestReadNumber(t *testing.T) {
	for text, want := range map[string]string{
		"1,234.50": "1234.5", "1.234,50": "1234.5", "1 200 €": "1200", "1'000": "1000", "12,5 kg": "12.5", "1,234": "1234", "0,125": "0.125",
		"1.000.000": "1e+06", "-$5": "-5", "−3.5": "-3.5", ".5": "0.5", "three": "3", "1,2,3": "none", "5-7": "none", "many": "none",
	} {
		got := "none"
		if n, ok := readNumber(text); ok {
			got = strconv.FormatFloat(n, 'g', -1, 64)
		}
		if got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestSameText(t *testing.T) {
	for _, c := range []struct {
		wanted, read string
		same         bool
	}{
		{"ab1 2cd", "AB1 2CD", true}, {"5550109999", "(555) 010-9999", true}, {"5550109999", "+1 555 010 9999", true},
		{"4242424242424242", "4242 4242 4242 4242", true}, {"1234.5", "$1,234.50", true}, {"1230", "12/30", true}, {"a\nb", "a\n\nb", true}, {"", "", true},
		{"abcdef", "abc", false}, {"01234", "1234", false}, {"12.50", "1250", false}, {"-5", "5", false}, {"a.b@c.d", "ab@cd", false},
		{"Ada", "", false}, {"", "old", false}, {"A1", "B1", false}, {"10 Main St", "10 Main", false}, {"C++", "C", false}, {"Hello, world!", "Hello world", false},
	} {
		if got := sameText(c.wanted, c.read); got != c.same {
			t.Errorf("sameText(%q, %q) = %v", c.wanted, c.read, got)
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, seed := range []string{"5 March 2027 at 3pm", "1.234,50", "DD/MM/YYYY"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if iso, err := nativeDate(&page.Control{Type: "date"}, text); err == nil && text != "" {
			if _, err := time.Parse(time.DateOnly, iso); err != nil {
				t.Errorf("%q gives %q", text, iso)
			}
		}
		if !sameText(text, text) || (strings.TrimSpace(text) != "" && sameText(text, "")) {
			t.Errorf("%q does not read back as itself, or reads back as nothing", text)
		}
	})
}
