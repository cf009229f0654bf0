package browser

import (
	"context"
	"strings"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// dialog is an open alert, confirm, prompt or beforeunload. Its page runs no
// script meanwhile, so it is observed from here, as an overlay with controls.
type dialog struct {
	session target.SessionID
	opening *cdppage.EventJavascriptDialogOpening

	// firstID is the overlay's; its controls take the ids that follow.
	firstID int
	typed   *string
}

const (
	dialogField = iota + 1
	dialogAccept
	dialogDismiss
)

func (t *Tab) onDialogClosed(accepted bool) {
	if t.dialog != nil && t.dialog.opening.Type == cdppage.DialogTypeBeforeunload && !accepted {
		t.top().navigation = idle
	}
	t.dialog = nil
}

func (t *Tab) openDialog() (open *dialog) {
	t.locked(func() { open = t.dialog })
	return open
}

func (t *Tab) dialogObservation() *page.Observation {
	observation := &page.Observation{}
	if t.last != nil {
		observation.URL, observation.Title = t.last.URL, t.last.Title
	}
	d := t.openDialog()
	if d == nil {
		return observation
	}
	if d.firstID == 0 {
		d.firstID = t.lastID + 1
		t.lastID += 1 + dialogDismiss
	}
	if observation.URL == "" {
		observation.URL = d.opening.URL
	}
	kind := d.opening.Type
	observation.Text = page.Clip(strings.Join(strings.Fields(redact.Printable(d.opening.Message)), " "), 600)
	if kind == cdppage.DialogTypeBeforeunload {
		observation.Text = "Leave this page? Changes that you made may not be saved."
	}
	observation.Overlays = []page.Overlay{{ID: d.firstID, Text: observation.Text, Modal: true, Native: string(kind)}}
	add := func(offset int, role, name, value string, operation page.Operation) {
		observation.Controls = append(observation.Controls, page.Control{
			ID: d.firstID + offset, Role: role, Name: name, Value: value, Operations: []page.Operation{operation},
			Overlay: d.firstID, Form: d.firstID, Submits: offset == dialogAccept, Origin: originOf(d.opening.URL),
		})
	}
	if kind == cdppage.DialogTypePrompt {
		add(dialogField, "textbox", observation.Text, page.Clip(redact.Printable(d.text()), 2000), page.TypeText)
	}
	add(dialogAccept, "button", "OK", "", page.Click)
	if kind != cdppage.DialogTypeAlert {
		add(dialogDismiss, "button", "Cancel", "", page.Click)
	}
	return observation
}

func (d *dialog) text() string {
	if d.typed != nil {
		return *d.typed
	}
	return d.opening.DefaultPrompt
}

// FillPrompt sets the text that accepting the open prompt will send.
func (t *Tab) FillPrompt(text string) error {
	d := t.openDialog()
	if d == nil {
		return errStale
	}
	d.typed = &text
	return nil
}

// AnswerDialog closes the open dialog by one of its controls: any but Cancel accepts it.
func (t *Tab) AnswerDialog(ctx context.Context, id int) error {
	d := t.openDialog()
	if d == nil || id <= d.firstID || id > d.firstID+dialogDismiss {
		return errStale
	}
	params := cdppage.HandleJavaScriptDialogParams{Accept: id != d.firstID+dialogDismiss, PromptText: d.text()}
	if _, err := t.browser.await(ctx, send(t.browser, d.session, cdppage.HandleJavaScriptDialog, params)); err != nil {
		return err
	}
	return t.until(ctx, answerLimit, func() bool { return t.dialog != d })
}
