package page

// EffectKind names what a move did.
type EffectKind string

// The effects, from the most telling to the least, and then the failures.
const (
	Downloaded   EffectKind = "download"
	TabOpened    EffectKind = "tab_opened"
	TabClosed    EffectKind = "tab_closed"
	Navigated    EffectKind = "navigated"
	ValueSet     EffectKind = "value_set"
	DialogOpened EffectKind = "dialog_opened"
	DialogClosed EffectKind = "dialog_closed"
	Appeared     EffectKind = "controls_appeared"
	Changed      EffectKind = "changed"
	Scrolled     EffectKind = "scrolled"
	// Sent is a request that the server took, with nothing to show on the page.
	Sent    EffectKind = "request_sent"
	Nothing EffectKind = "nothing"
	// Rejected is a value that did not read back, or a form that the browser's
	// validation held. Detail says why.
	Rejected EffectKind = "rejected"
	// Refused is input that was not sent, because its target was covered or
	// could not take it. Detail says why.
	Refused EffectKind = "refused"
	// Unknown is input that was sent just before the run was cut short.
	Unknown EffectKind = "unknown"
)

// Effect is what a move was seen to do.
type Effect struct {
	Kind EffectKind
	// Detail is a short account for people and models, such as the new title.
	Detail string
	// NewControls are the ids of the controls that appeared without a page load.
	NewControls []int
	// NewText are the first lines of text that appeared without a page load, or with a form that was posted and came back.
	NewText []string
	// Wrote says that the page's scripts sent a write which its server accepted.
	Wrote bool
}

// Worked reports whether the move did anything that it was meant to.
func (e Effect) Worked() bool {
	return e.Kind != Nothing && e.Kind != Rejected && e.Kind != Refused && e.Kind != Unknown
}
