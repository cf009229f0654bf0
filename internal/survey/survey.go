// Package survey asks the same questions about many pages, several at a time.
package survey

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/redact"
	"github.com/jink/jink/systemone"
)

// Plan is one Inquiry about many pages.
type Plan struct {
	// URLs stand in turn for the Inquiry's.
	URLs    []string
	Inquiry jink.Inquiry
	// MaxCost, in US dollars, ends the survey once it has cost that much.
	MaxCost float64
	// Session is what each of its sessions starts with.
	Session jink.SessionOptions
	// OneAtATime is for a remote browser, which may be a person's own.
	OneAtATime bool
}

// pagesAtOnce is the most that a survey has open.
const pagesAtOnce = 4

// Answers gives those of each page, in the order of the URLs.
// A page that failed has an error, and Answers with only its URL. An error with nil Answers, such as a refused key, is the last.
// It ends early, with no error, when ctx does or at MaxCost.
func (plan Plan) Answers(ctx context.Context, b *jink.Browser) iter.Seq2[*jink.Answers, error] {
	return func(yield func(*jink.Answers, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		s := &surveyor{Plan: plan, browser: b, width: 1}
		defer func() { cancel(); s.close() }()
		for done := range plan.URLs {
			for next := done + len(s.visits); next < len(s.URLs) && s.hasRoom(); next++ {
				if err := s.begin(ctx, s.URLs[next]); err != nil && len(s.visits) > 0 {
					s.width = len(s.visits) // a profile holds one session
				} else if err != nil {
					yield(nil, err)
					return
				}
			}
			if len(s.visits) == 0 {
				return
			}
			v := s.finish()
			if v.err != nil && ctx.Err() != nil {
				return
			}
			if errors.Is(v.err, systemone.ErrAuth) {
				yield(nil, v.err)
				return
			}
			if !yield(cmp.Or(v.answers, &jink.Answers{URL: redact.WithoutUser(s.URLs[done])}), v.err) {
				return
			}
		}
	}
}

// surveyor is a survey under way.
type surveyor struct {
	Plan
	browser *jink.Browser
	// visits are those begun and not yet given, in order. There are at most width of them.
	visits []*visit
	width  int
	paced  bool
	idle   []*jink.Session
	// cost is that of the pages so far, and dearest the most that one has cost.
	cost, dearest float64
}

// visit is the asking about one page. Its outcome is set once it is done.
type visit struct {
	session *jink.Session
	done    sync.WaitGroup
	answers *jink.Answers
	err     error
	took    time.Duration
}

func (s *surveyor) hasRoom() bool {
	return len(s.visits) < s.width && (s.MaxCost <= 0 || s.cost+float64(len(s.visits))*s.dearest < s.MaxCost)
}

func (s *surveyor) begin(ctx context.Context, address string) (err error) {
	v := &visit{}
	if len(s.idle) > 0 {
		v.session, s.idle = s.idle[0], s.idle[1:]
	} else if v.session, err = s.browser.NewSession(ctx, s.Session); err != nil {
		return err
	}
	inquiry := s.Inquiry
	inquiry.URL, s.visits = address, append(s.visits, v)
	v.done.Go(func() {
		began := time.Now()
		v.answers, v.err = v.session.Ask(ctx, inquiry)
		v.took = time.Since(began)
	})
	return nil
}

// finish waits for the oldest visit. The first answer shows that the key works, and how long the model takes:
// a server of one's own may answer one request at a time, and those that queue there must not run out of time.
func (s *surveyor) finish() *visit {
	v := s.visits[0]
	v.done.Wait()
	s.visits, s.idle = s.visits[1:], append(s.idle, v.session)
	if v.answers == nil {
		return v
	}
	s.cost, s.dearest = s.cost+v.answers.Usage.CostUSD, max(s.dearest, v.answers.Usage.CostUSD)
	if !s.paced && !s.OneAtATime {
		patience := min(cmp.Or(s.Inquiry.Timeout, time.Minute), time.Minute)
		s.width, s.paced = min(max(int(patience/(2*v.took)), 1), pagesAtOnce), true
	}
	return v
}

func (s *surveyor) close() {
	for len(s.visits) > 0 {
		s.finish()
	}
	for _, session := range s.idle {
		session.Close()
	}
}
