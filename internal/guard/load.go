package guard

import (
	"context"
	"fmt"
	"strings"

	"github.com/jink/jink/internal/page"
)

// AllowLoad says whether the document at to may be requested, as a page, frame,
// pop-up or redirect hop. from is the page or hop that leads there, or "" for
// the caller's own start URL. The error is a *page.Stop, or else ctx's.
func (g *Guard) AllowLoad(ctx context.Context, from, to string) error {
	if madeByPage(to) {
		return nil
	}
	source, target := locate(from), locate(to)
	switch {
	case target.scheme == "file":
		if source.web() || !g.start.sharesSite(target) {
			return denied(target, "a file is loaded only when the start URL is a file in the same folder or one above it")
		}
		return nil
	case !target.web():
		return denied(target, "only valid http and https URLs are loaded")
	case len(g.origins) > 0 && target != g.start && !g.origins.match(target):
		return denied(target, "it is not an allowed origin; to load it, pass --allow-origin "+shellQuote(target.String()))
	case from == "" || g.origins.name(target):
		return nil
	case !source.web() && target.host == g.start.host:
		// A blank page has no address to judge by, and pop-ups begin as one.
		return nil
	}
	inward := g.network.leadsInward(ctx, source, target)
	if err := ctx.Err(); err != nil {
		return err
	}
	if inward {
		return denied(target, "a public page may not lead to a private address; if this one should, pass --allow-origin "+shellQuote(target.String()))
	}
	return nil
}

// madeByPage reports whether loading address sends no request.
func madeByPage(address string) bool {
	scheme, rest, _ := strings.Cut(address, ":")
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	return scheme == "data" || scheme == "blob" || scheme == "about" && (rest == "blank" || rest == "srcdoc")
}

func denied(target location, why string) *page.Stop {
	return &page.Stop{Reason: page.OriginDenied, Subject: target.String(), Message: fmt.Sprintf("did not load %s: %s", target, why)}
}
