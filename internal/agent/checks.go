package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/check"
)

const (
	// promiseLimit is how long a JavaScript check may take on one observation.
	promiseLimit = 5 * time.Second
	// Once the goal looks done, a server gets serverPatience to record it, and is asked every serverPoll.
	serverPatience, serverPoll = 2 * time.Second, 100 * time.Millisecond
	// answerPatience is how long an expected request may wait for its answer.
	answerPatience = 30 * time.Second
)

// checking is what a run remembers about its checks.
type checking struct {
	// since is when the run began. What the tab did before proves nothing about it.
	since time.Time
	// judged says that the checks have been run.
	judged bool
	// polledAt is one more than the number of steps made when the server was last waited for in vain.
	polledAt int
}

// beginChecks has the tab record what the checks need, from before the first load.
func (r *Run) beginChecks(ctx context.Context) error {
	if !r.checking.since.IsZero() || !r.config.Checks.NeedActivity() {
		return nil
	}
	r.checking.since = time.Now()
	return r.config.Tab.Record(ctx)
}

func (r *Run) check(ctx context.Context) (proof, error) {
	checks := r.config.Checks
	if checks.Empty() {
		return unchecked, nil
	}
	verdict, err := r.judgePatiently(ctx)
	if err != nil {
		return failing, err
	}
	if why := r.standIn(); why != "" && len(verdict.Failures) == 0 {
		verdict.Failures, verdict.Lacking = []check.Failure{{Check: "page", Expected: "the page itself", Actual: why}}, len(checks.URL)+len(checks.Text) > 0
	}
	var lines []string
	for i := range verdict.Failures {
		failure := &verdict.Failures[i]
		failure.Expected, failure.Actual = r.config.Redactor.String(failure.Expected), r.config.Redactor.String(failure.Actual)
		lines = append(lines, failure.String())
	}
	r.Failures, r.progress.failures = verdict.Failures, strings.Join(lines, "; ")
	// Text that goes away proves nothing by itself: it does so on the way to any other page.
	r.unproven = r.unproven && !verdict.Lacking
	switch {
	case len(verdict.Failures) > 0:
		return failing, nil
	case r.unproven || (r.lastFailed() && !r.wantsRefusal()) || (slices.ContainsFunc(checks.Text, r.isOwnWords) && checks.OnlyEchoed(r.operator.View.Observation)):
		return holding, nil
	}
	return proven, nil
}

// standIn says what the site shows in place of a page, where the checks could not tell the two apart.
func (r *Run) standIn() string {
	checks, status := r.config.Checks, r.operator.View.Status
	elsewhere := len(checks.Requests)+len(checks.JSON)+len(checks.Downloads) > 0 && !checks.Denies()
	switch {
	case elsewhere || len(checks.JS) > 0:
		return ""
	case status >= 400 && len(checks.Text)+len(checks.Title)+len(checks.Fields) == 0:
		return fmt.Sprint("the server answered ", status)
	// A wall keeps the address that was asked for, or holds it in its query, and may name the page too.
	case len(checks.Fields) == 0 && !slices.ContainsFunc(checks.Text, r.isNews) && r.wall() != nil:
		return "the site shows a login form, a challenge or an error"
	}
	return ""
}

// verify ends a run whose checks hold, once those that say what must not be there hold at rest
// too: a list or an error may be on its way. The others are not run again, since a toast may have gone.
func (r *Run) verify(ctx context.Context) (finished bool, err error) {
	if goesOn, err := r.leftOut(ctx); goesOn || err != nil {
		return false, err
	}
	if was := r.operator.View; r.config.Checks.Denies() && (was.Pending || was.Busy) {
		if err = r.operator.AwaitPending(ctx, func() bool { return false }); err == nil {
			err = r.operator.Await(ctx, livePatience, false, func() bool { return !r.operator.View.Busy })
		}
		if now := r.operator.View; err != nil || now.URL != was.URL || now.Status != was.Status || now.Denied != nil {
			return false, err
		}
		r.show()
		evidence := r.evidence()
		evidence.OnlyDenials = true
		if verdict, err := r.config.Checks.Run(ctx, evidence); err != nil || len(verdict.Failures) > 0 || r.standIn() != "" {
			return false, err
		}
	}
	r.Verified = true
	return true, nil
}

// judgePatiently runs the checks, and goes on doing so while only a server can change the verdict.
func (r *Run) judgePatiently(ctx context.Context) (check.Verdict, error) {
	verdict, err := r.config.Checks.Run(ctx, r.evidence())
	r.checking.judged = true
	var patience time.Duration
	switch {
	case err != nil || r.checking.polledAt == len(r.Steps)+1:
		return verdict, err
	case verdict.Awaited:
		patience = answerPatience
	case r.progress.rejectedDones > 0:
		patience = serverPatience
	default:
		return verdict, nil
	}
	for deadline := time.Now().Add(patience); err == nil && time.Now().Before(deadline); {
		lags := r.progress.rejectedDones > 0 && len(verdict.Failures) > 0 && verdict.Failures[0].Check == "json"
		if !verdict.Awaited && !lags {
			return verdict, nil
		}
		select {
		case <-ctx.Done():
			return verdict, ctx.Err()
		case <-time.After(serverPoll):
			verdict, err = r.config.Checks.Run(ctx, r.evidence())
		}
	}
	r.checking.polledAt = len(r.Steps) + 1
	return verdict, err
}

// evidence is the latest view. The first time the page is asked in any case,
// so that a faulty expression is found before anything has been done.
func (r *Run) evidence() *check.Evidence {
	evidence := &check.Evidence{
		Page: r.operator.View.Observation, Downloads: r.Downloads, Masked: r.config.MaskFields,
		Thorough: !r.checking.judged || r.progress.rejectedDones > 0,
		Covered:  r.config.Tab.Covered, Holds: r.holds, Count: r.count, Fetch: r.fetch,
	}
	if r.config.Checks.NeedActivity() {
		evidence.Activity = r.config.Tab.Activity().Since(r.checking.since)
	}
	return evidence
}

// holds evaluates a JavaScript check. One that throws does not hold yet, as when
// it reads an element of a later page; one that cannot be parsed never will.
func (r *Run) holds(ctx context.Context, expression string) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, promiseLimit)
	defer cancel()
	held, err := r.config.Tab.Holds(limited, expression)
	var thrown *browser.ScriptError
	switch {
	case errors.As(err, &thrown) && (!strings.HasPrefix(thrown.Description, "SyntaxError") || strings.Contains(thrown.Description, "JSON")):
		headline, _, _ := strings.Cut(thrown.Description, "\n")
		return false, &check.Unmet{Why: fmt.Sprintf("it threw %.200s", r.config.Redactor.String(headline))}
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return false, &check.Unmet{Why: fmt.Sprintf("it gave no value within %s", promiseLimit)}
	}
	return held, err
}

func (r *Run) count(ctx context.Context, selector string) (int, error) {
	count, err := r.config.Tab.Count(ctx, selector)
	if thrown := (*browser.ScriptError)(nil); errors.As(err, &thrown) {
		return 0, errors.New("that is not a CSS selector")
	}
	return count, mayPass(err)
}

func (r *Run) fetch(ctx context.Context, endpoint check.JSON) ([]byte, error) {
	body, err := r.config.Fetch(ctx, endpoint)
	return body, mayPass(err)
}

// mayPass makes a check unmet, and no error, when the page was only not there to be asked.
func mayPass(err error) error {
	if errors.Is(err, browser.ErrNoPage) {
		return &check.Unmet{Why: err.Error()}
	}
	return err
}
