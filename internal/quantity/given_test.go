package quantity

import (
	"errors"
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var today = time.Date(2027, 6, 15, 9, 0, 0, 0, time.UTC)

func TestReadDate(t *testing.T) {
	for text, want := range map[string]string{
		"2027-03-05": "2027-03-05", "2027/3/5": "2027-03-05", "2027年3月5日": "2027-03-05", "5.3.2027": "2027-03-05",
		"25/12/2027": "2027-12-25", "12/25/27": "2027-12-25", "04/04/2027": "2027-04-04",
		"Friday, the 5th of March 2027": "2027-03-05", "Sept 1, 2027": "2027-09-01", "05-Mar-2027": "2027-03-05", "1st August 2027": "2027-08-01",
		"June 15": "2027-06-15", "March 5": "2028-03-05", "29 Feb": "2028-02-29", "Tomorrow": "2027-06-16",
		"5.3.27": "2027-03-05", "2027 March 5": "2027-03-05", "5. März 2027": "2027-03-05", "March 2027": "none", "Room 5 March 2027": "none",
		"03/04/2027": "ambiguous", "31/02/2027": "none", "May": "none", "Ada": "none", "1.2.3": "none", "": "none",
	} {
		date, err := ReadDate(text, today)
		got := date.Format(time.DateOnly)
		if ambiguous := (*AmbiguousDate)(nil); errors.As(err, &ambiguous) {
			got = "ambiguous"
		} else if err != nil {
			got = "none"
		}
		if got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestDatesSurviveEveryUnambiguousWriting(t *testing.T) {
	layouts := []string{time.DateOnly, "2 January 2006", "Monday, January 2, 2006", "02.01.2006", "Jan 2 2006", "2-Jan-2006", "2006/01/02"}
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		date := time.Date(1900, 1, 1+rapid.IntRange(0, 73000).Draw(t, "days"), 0, 0, 0, 0, time.UTC)
		text := date.Format(rapid.SampledFrom(layouts).Draw(t, "layout"))
		if got, err := ReadDate(text, today); !got.Equal(date) {
			t.Fatalf("%q reads as %v, %v", text, got, err)
		}
	})
}
