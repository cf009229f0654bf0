package operate

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/quantity"
)

// maxCalendarSteps is enough to go a hundred years a month at a time.
const maxCalendarSteps = 1300

// nativeLayouts are the formats of the values of HTML's date and time inputs.
var nativeLayouts = map[string]string{
	"date": time.DateOnly, "time": "15:04", "datetime-local": "2006-01-02T15:04", "month": "2006-01", "week": "2006-W01",
}

var isoWeek = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}-W\d\d$`) })

// nativeDate writes a date or time as a native input of the field's type wants it.
func nativeDate(field *page.Control, text string) (string, error) {
	layout := nativeLayouts[field.Type]
	if text == "" || (field.Type == "week" && isoWeek().MatchString(text)) {
		return text, nil
	}
	rest, clock, timed := quantity.CutClock(text)
	date, err := quantity.ReadDate(rest, time.Now())
	if month, ok := parseAny(rest, "2006-1", "1/2006", "January 2006", "Jan 2006"); ok && field.Type == "month" {
		date, err = month, nil
	}
	var ambiguous *quantity.AmbiguousDate
	switch {
	case field.Type == "time" && timed:
	case errors.As(err, &ambiguous):
		return "", needsInput(field, "the date %q for %q %v", text, field.Name, ambiguous)
	case err != nil || field.Type == "time" || (field.Type == "datetime-local" && !timed):
		return "", needsInput(field, "cannot read %q as the %s that %q needs; write it like %s", text, field.Type, field.Name, time.Date(2030, 12, 31, 17, 30, 0, 0, time.UTC).Format(layout))
	case field.Type == "week":
		year, week := date.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week), nil
	}
	if clock%time.Minute != 0 && strings.HasSuffix(layout, "04") {
		layout += ":05"
	}
	return date.Add(clock).Format(layout), nil
}

// enterSegments types a date into a field whose day, month and year take the focus one by one.
func (o *Operator) enterSegments(ctx context.Context, field *page.Control, text string) error {
	iso, err := nativeDate(&page.Control{Name: field.Name, Type: "date"}, text)
	if err != nil {
		return err
	}
	date, _ := parseAny(iso, time.DateOnly)
	wanted := date.Format(layoutOf(field.Placeholder))
	for i, digits := range strings.Split(wanted, "/") {
		if _, err := o.focus(ctx, field.ID, browser.FocusOptions{Part: i}); err != nil {
			return err
		}
		if err := o.input(ctx, o.tab.Type(ctx, digits)); err != nil {
			return err
		}
	}
	return o.confirm(ctx, field, func(read string) bool { return read == wanted })
}

// pickDate handles a date for a field that is not a native one. It returns the
// text to type, in the format that the field states; or picks the day in the field's calendar.
func (o *Operator) pickDate(ctx context.Context, field *page.Control, text string) (typed string, picked bool, err error) {
	date, dateErr := quantity.ReadDate(text, time.Now())
	if errors.Is(dateErr, quantity.ErrNoDate) || len(field.Options) > 0 {
		return text, false, nil
	}
	if layout := layoutOf(field.Placeholder + " " + field.Name + " " + field.Hint); layout != "" {
		if stated, err := time.Parse(layout, text); err == nil {
			date, dateErr = stated, nil // it is written as the field asks
		} else if dateErr == nil {
			text = date.Format(layout)
		}
	}
	if err := o.click(ctx, field.ID); err != nil {
		return "", false, err
	}
	step, err := o.tab.Calendar(ctx, field.ID, date, false)
	if err == nil && step.Absent && o.View.Pending {
		if err = o.Await(ctx, listLimit, true, o.Differs()); err == nil {
			step, err = o.tab.Calendar(ctx, field.ID, date, false)
		}
	}
	var ambiguous *quantity.AmbiguousDate
	switch {
	case err != nil || step.Absent:
		return text, false, err
	case errors.As(dateErr, &ambiguous):
		return "", true, o.pickAsWritten(ctx, field, text, ambiguous)
	}
	return "", true, o.walkCalendar(ctx, field, date)
}

// pickAsWritten picks the reading of an ambiguous date that the field then writes as text does.
func (o *Operator) pickAsWritten(ctx context.Context, field *page.Control, text string, date *quantity.AmbiguousDate) error {
	for i, reading := range []time.Time{date.MonthFirst, date.DayFirst} {
		if i > 0 {
			if err := o.click(ctx, field.ID); err != nil {
				return err
			}
		}
		err := o.walkCalendar(ctx, field, reading)
		if ctx.Err() != nil {
			return err
		}
		if now := o.View.Control(field.ID); err == nil && now != nil && now.Value == text {
			return nil
		}
	}
	return needsInput(field, "the date %q for %q %v", text, field.Name, date)
}

func (o *Operator) walkCalendar(ctx context.Context, field *page.Control, date time.Time) error {
	const maxTurns = 3
	var step browser.CalendarStep
	for steps := 0; !step.Final; steps++ {
		shown := o.View.Fingerprint()
		var err error
		if step, err = o.tab.Calendar(ctx, field.ID, date, steps < maxTurns); err != nil {
			return err
		}
		if step.Problem != "" || step.Absent || steps == maxCalendarSteps {
			return reject("the calendar does not offer %s", date.Format("2 January 2006"))
		}
		if step.Click != 0 {
			err = o.tab.Click(ctx, step.Click, browser.ClickOptions{})
		}
		if err := o.input(ctx, err); err != nil {
			return err
		}
		turned := func() bool { return o.View.Fingerprint() != shown }
		if err := o.AwaitPending(ctx, turned); err != nil {
			return err
		}
		if !step.Final && !step.Turned && !turned() {
			return reject("the calendar does not go to %s", date.Format("January 2006"))
		}
	}
	return o.confirm(ctx, field, func(read string) bool { return showsDate(read, date) })
}

// showsDate reports whether a field's text can mean the date.
func showsDate(text string, date time.Time) bool {
	text, _, _ = quantity.CutClock(text)
	read, err := quantity.ReadDate(text, date)
	if ambiguous := (*quantity.AmbiguousDate)(nil); errors.As(err, &ambiguous) {
		return ambiguous.DayFirst.Equal(date) || ambiguous.MonthFirst.Equal(date)
	}
	// In a language or format that is not known, the day must at least be there.
	return read.Equal(date) || (err != nil && (contains(text, date.Format("2")) || contains(text, date.Format("02"))))
}
