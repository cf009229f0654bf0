package page

import "errors"

// Reason says why a run was handed back.
type Reason string

// The reasons, as users see them.
const (
	NeedsApproval Reason = "needs_approval"
	NeedsInput    Reason = "needs_input"
	Unsure        Reason = "unsure"
	NoWay         Reason = "blocked"
	LoginRequired Reason = "login_required"
	Challenge     Reason = "challenge"
	OriginDenied  Reason = "origin_denied"
	CheckFailed   Reason = "check_failed"
	NoProgress    Reason = "no_progress"
	PageUnstable  Reason = "page_unstable"
	MaxSteps      Reason = "max_steps"
	MaxCost       Reason = "max_cost"
	Timeout       Reason = "timeout"
	Cancelled     Reason = "cancelled"
	Interrupted   Reason = "interrupted"
)

// ErrInterrupted, as the cause of a cancelled context, makes the reason Interrupted and not Cancelled.
var ErrInterrupted = errors.New("the process was told to end")

// Stop hands a run back to its caller, with the page left as it is.
type Stop struct {
	Reason Reason
	// Message says what is in the way and what to try.
	Message string
	// Subject is the label of the control to approve, or of the field to fill.
	Subject string
	// Sensitive says that the field wants a secret.
	Sensitive bool
	// Field is the id of the field that lacks a value, where a text model could write one.
	Field int
}

func (s *Stop) Error() string { return s.Message }
