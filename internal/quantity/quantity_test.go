package quantity

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestRead(t *testing.T) {
	// Each case is the page's language, if any, and a text.
	for text, want := range map[string]string{
		"$1,299.50": "price 1299.5 $", "1.299,50 €": "price 1299.5 €", "1.299 €": "price 1299 €", "1\u202f299,5 EUR": "price 1299.5 €", "CHF 1'299.–": "price 1299 CHF",
		"₹1,23,456": "price 123456 ₹", "from £9 per night": "price 9 £", "($12.00)": "price -12 $", "-$3": "price -3 $", "−4.5": "number -4.5", "Free": "price 0", "R$ 9,90": "price 9.9 R$",
		"$1.2M": "price 1.2e+06 $", "2 for $5": "price 5 $", "1.2k stars": "number 1200", "(12)": "number 12", "#7": "number 7", "Nonstop": "number 0", "4.5 out of 5": "number 4.5",
		"1,200": "number 1200", "de>1.200": "number 1200", "de>1,200": "number 1.2", "0,125": "number 0.125", "3 KiB": "number 3072", "15%": "number 15",
		"2h 30m": "duration 9000", "2h30": "duration 9000", "2h30m": "duration 9000", "1 day, 3 hours": "duration 97200", "45 min": "duration 2700", "1.5 hrs": "duration 5400",
		"9:05 PM": "time 75900", "12am": "time 0", "00:10 +1": "time 87000",
		"2027-03-05": "date 2027-03-05 00:00", "5 March 2027": "date 2027-03-05 00:00", "Mar 5th, 2027 3:10 pm": "date 2027-03-05 15:10", "13:20, 5 March 2027": "date 2027-03-05 13:20",
		"5. März 2027": "date 2027-03-05 00:00", "5 de julio de 2027": "date 2027-07-05 00:00", "05.03.27": "date 2027-03-05 00:00", "2027年3月5日": "date 2027-03-05 00:00",
		"en-GB>05/03/2027": "date 2027-03-05 00:00", "en-US>05/03/2027": "date 2027-05-03 00:00", "05/03/2027": "date 2027-05-03 00:00 guessed", "25/03/2027": "date 2027-03-25 00:00",
		"2027-03-05T10:00:00+02:00": "date 2027-03-05 08:00", "2027-03-05T10:00": "date 2027-03-05 10:00", "Dec 30": "date 2026-12-30 00:00", "March 2027": "date 2027-03-01 00:00",
		"3 days ago": "date 2026-12-30 12:00", "an hour ago": "date 2027-01-02 11:00", "yesterday": "date 2027-01-01 00:00", "in 2 weeks": "date 2027-01-16 12:00",
		"Lamp 3": "", "v1.2.10": "", "Mayfair": "", "Buy now": "", "USA Today": "", "as is": "",
	} {
		style := Style{Now: time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)}
		if language, rest, ok := strings.Cut(text, ">"); ok {
			style.Language, text = language, rest
		}
		q := style.Read(text)
		got := strings.TrimSpace(fmt.Sprint(q.Kind, " ", q.Value, " ", q.Currency))
		if q.Kind == Date {
			got = time.Unix(int64(q.Value), 0).UTC().Format("date 2006-01-02 15:04")
		}
		if q.Guessed {
			got += " guessed"
		}
		if got != want && (q.Kind != Text || want != "") {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestFindInARow(t *testing.T) {
	style := Style{Now: time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)}
	for _, c := range []struct {
		row  string
		kind Kind
		want string
	}{{"Cirrus $120 2h 30m", Duration, "2h 30m"}, {"$5m raised", Duration, ""}, {"5 min read, 2 days ago", Date, "2 days ago"}, {"Lamp | Today", Date, "Today"}} {
		if q, _ := style.Find(c.row, c.kind); q.Text != c.want {
			t.Errorf("%q has %q, want %q", c.row, q.Text, c.want)
		}
	}
}

func TestAColumnExplainsItself(t *testing.T) {
	var style Style
	style.Learn("9,90")
	style.Learn("31/01/2027")
	number, date := style.Read("1.200"), style.Read("02/01/2027")
	if number.Value != 1200 || date.Guessed || time.Unix(int64(date.Value), 0).UTC().Month() != time.January {
		t.Errorf("%+v, %+v", number, date)
	}
}
