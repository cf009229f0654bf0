package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/browser/script"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/picture"
	"github.com/jink/jink/internal/redact"
)

const (
	// shotLimit bounds a screenshot: a minimised window or a busy page may never draw.
	shotLimit = 10 * time.Second
	shotTries = 3
	// filmInterval is the least time between two frames of a film.
	filmInterval = 100 * time.Millisecond
)

// ErrNoPicture reports a page that cannot be shown just now, such as one behind a JavaScript dialog. The tab is unharmed.
var ErrNoPicture = errors.New("the page cannot be pictured just now")

// Hiding says what a picture must not show, besides the sensitive fields.
type Hiding struct {
	Secrets *redact.Redactor
	// AllFields hides what every field holds.
	AllFields bool
}

// survey is the camera's report on a document. script/src/camera describes its fields.
type survey struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Pieces []struct {
		Text  string     `json:"text"`
		Boxes []page.Box `json:"boxes"`
	} `json:"pieces"`
	Covers   []page.Box       `json:"covers"`
	Frames   map[int]page.Box `json:"frames"`
	Controls map[int]page.Box `json:"controls"`
}

// shoot is the work on one picture.
type shoot struct {
	tab    *Tab
	hiding Hiding
	// boxes asks for the controls' boxes, which only the tab's own goroutine may.
	boxes bool
}

// Screenshot pictures the viewport, with the boxes of the last look's controls.
func (t *Tab) Screenshot(ctx context.Context, hiding Hiding) (*page.Picture, error) {
	return shoot{t, hiding, true}.take(ctx)
}

// Film calls onFrame, from a goroutine of its own, with each new picture of the
// tab until stop is called. The pictures have no boxes. The browser's own
// screencast is no use here: nothing ties its frames to a known state of the page.
func (t *Tab) Film(hiding Hiding, onFrame func(frame *page.Picture, at time.Time)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		var last []byte
		for ticks := time.Tick(filmInterval); ; {
			if frame, err := (shoot{t, hiding, false}).take(ctx); err == nil && !bytes.Equal(frame.JPEG, last) {
				last = frame.JPEG
				onFrame(frame, time.Now())
			}
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			case <-t.browser.conn.Closed:
				return
			}
		}
	}()
	return func() { cancel(); <-ended }
}

// take surveys the page before and after the capture. Where the two differ, something to hide was on the move, and it tries again.
func (s shoot) take(ctx context.Context) (*page.Picture, error) {
	brief, cancel := context.WithTimeout(ctx, shotLimit)
	defer cancel()
	for range shotTries {
		before, shot, after, err := s.capture(brief)
		switch refused := (*protocol.Error)(nil); {
		case err == nil && slices.Equal(before.Covers, after.Covers):
			return develop(shot, after)
		case err == nil || isGone(err):
		case errors.Is(err, errDialog):
			return nil, fmt.Errorf("%w: %w", ErrNoPicture, err)
		case errors.As(err, &refused) || (brief.Err() != nil && ctx.Err() == nil):
			return nil, fmt.Errorf("%w: it is not being drawn", ErrNoPicture)
		default:
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w: it keeps changing", ErrNoPicture)
}

func (s shoot) capture(ctx context.Context) (before *survey, shot []byte, after *survey, err error) {
	t := s.tab
	top, err := t.ready(ctx)
	if err != nil {
		return nil, nil, nil, err
	}
	if _, err := t.browser.widen(ctx, top.frame); err != nil {
		return nil, nil, nil, err
	}
	if before, err = (shoot{t, s.hiding, false}).survey(ctx, top, 0); err != nil {
		return nil, nil, nil, err
	}
	captured, err := result[cdppage.CaptureScreenshotResult](t.await(ctx, send(t.browser, top.session, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{
		Format: cdppage.CaptureScreenshotFormatJpeg, Quality: new(int64(picture.Quality)), OptimizeForSpeed: new(true),
	})))
	if err != nil {
		return nil, nil, nil, err
	}
	after, err = s.survey(ctx, top, 0)
	return before, captured.Data, after, err
}

// survey reports on a document and the frames in view in it. Its Covers are all that must be hidden, and its Controls go by the tab's ids.
func (s shoot) survey(ctx context.Context, d *document, depth int) (*survey, error) {
	t := s.tab
	var children []*frame
	var typing bool
	t.locked(func() {
		children, typing = t.childrenOf(d.frame), t.typingSecret
		if !d.hasCamera {
			d.hasCamera = true
			send(t.browser, d.session, runtime.Evaluate, runtime.EvaluateParams{Expression: script.Camera, UniqueContextID: d.unique})
		}
	})
	if typing {
		return nil, fmt.Errorf("%w: a secret is being typed", ErrNoPicture)
	}
	report, err := call[string](ctx, t, d, "survey", map[string]bool{"text": !s.hiding.Secrets.Empty(), "allFields": s.hiding.AllFields, "controls": s.boxes})
	if err != nil {
		return nil, err
	}
	found := &survey{}
	if err := protocol.Decode([]byte(report), found); err != nil {
		return nil, err
	}
	found.coverEchoes(s.hiding.Secrets)
	numbered := found.Controls
	found.Controls = map[int]page.Box{}
	for number, box := range numbered {
		if id := d.ids[number]; id != 0 {
			found.Controls[id] = box
		}
	}
	slices.SortFunc(children, func(a, b *frame) int { return strings.Compare(string(a.id), string(b.id)) })
	for _, child := range children {
		owner, err := t.ownerOf(ctx, child, d)
		if err != nil {
			return nil, err
		}
		if place, shows := found.Frames[owner]; shows {
			found.embed(place, s.surveyFrame(ctx, child, depth+1))
		}
	}
	return found, nil
}

// surveyFrame returns nil for a frame that does not say what it shows.
func (s shoot) surveyFrame(ctx context.Context, f *frame, depth int) *survey {
	var d *document
	var blank bool
	s.tab.locked(func() { d, blank = f.document, f.url == "" })
	if d == nil && blank {
		return &survey{Width: 1}
	}
	if d == nil || depth > maxFrameDepth {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, frameLookLimit/2)
	defer cancel()
	found, _ := s.survey(ctx, d, depth) // whatever the reason, it is covered
	return found
}

// coverEchoes adds the pieces of text that a secret runs through.
func (v *survey) coverEchoes(secrets *redact.Redactor) {
	var text strings.Builder
	for _, piece := range v.Pieces {
		text.WriteString(piece.Text)
	}
	echoes, start := secrets.Find(text.String()), 0
	for _, piece := range v.Pieces {
		end := start + len(piece.Text)
		if slices.ContainsFunc(echoes, func(echo [2]int) bool { return echo[0] < end && echo[1] > start }) {
			v.Covers = append(v.Covers, piece.Boxes...)
		}
		start = end
	}
}

// embed adds a frame's survey at the place of its element. A frame with none is covered whole.
func (v *survey) embed(place page.Box, inner *survey) {
	if inner == nil || inner.Width == 0 {
		v.Covers = append(v.Covers, place)
		return
	}
	scale := place.Width / inner.Width
	// A frame that is turned or stretched shows things elsewhere than it says.
	if len(inner.Covers) > 0 && math.Abs(inner.Height*scale-place.Height) > 2 {
		v.Covers = append(v.Covers, place)
	}
	inner.move(place.X, place.Y, scale)
	v.Covers = append(v.Covers, inner.Covers...)
	maps.Copy(v.Controls, inner.Controls)
}

// move scales every box, then shifts it.
func (v *survey) move(x, y, scale float64) {
	moved := func(b page.Box) page.Box {
		return page.Box{X: x + b.X*scale, Y: y + b.Y*scale, Width: b.Width * scale, Height: b.Height * scale}
	}
	for i, box := range v.Covers {
		v.Covers[i] = moved(box)
	}
	for id, box := range v.Controls {
		v.Controls[id] = moved(box)
	}
}

func develop(shot []byte, v *survey) (*page.Picture, error) {
	size, err := jpeg.DecodeConfig(bytes.NewReader(shot))
	if err != nil || v.Width == 0 {
		return nil, fmt.Errorf("%w: it has no size", ErrNoPicture)
	}
	v.move(0, 0, float64(size.Width)/v.Width)
	if shot, err = picture.Cover(shot, v.Covers); err != nil {
		return nil, err
	}
	return &page.Picture{JPEG: shot, Width: size.Width, Height: size.Height, Boxes: v.Controls}, nil
}
