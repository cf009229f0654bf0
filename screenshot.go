package jink

import (
	"context"
	"strconv"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/picture"
)

// Picture has a JPEG of the viewport, and the Boxes of its controls.
type Picture = page.Picture

// ScreenshotOptions say what to paint on a screenshot.
type ScreenshotOptions struct {
	Numbered   bool // outline each control, with its ID
	MaskFields bool // hide what every field holds
}

// Screenshot paints over sensitive fields, and over secrets unless an image, canvas or PDF shows them.
func (s *Session) Screenshot(ctx context.Context, opts ScreenshotOptions) (*Picture, error) {
	shot, err := s.tab.Screenshot(ctx, browser.Hiding{Secrets: s.redactor, AllFields: opts.MaskFields})
	if err != nil || !opts.Numbered {
		return shot, s.redactor.Error(err)
	}
	labels := map[int]string{}
	for id := range shot.Boxes {
		labels[id] = strconv.Itoa(id)
	}
	shot.JPEG, err = picture.Number(shot, labels)
	return shot, err
}
