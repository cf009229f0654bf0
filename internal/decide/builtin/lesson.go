package builtin

import (
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/page"
)

// Lesson gives training the very inputs that the model gets in a decision.
// Controls are named by id.
type Lesson struct{ turn *turn }

// NewLesson reads req as a decision would, as far as the item that is next.
func NewLesson(req *decide.Request) Lesson {
	t := newTurn(req)
	t.focus(min(t.position(), len(t.ledger.Items)-1))
	t.nameSubject()
	return Lesson{t}
}

// Option is a control and the features of choosing it.
type Option struct {
	ID       int
	Features []model.Feature
}

// Matches returns the controls that the item's target may mean, if it is one to press.
func (l Lesson) Matches() (options []Option) {
	if _, points := pointerOperation(l.turn.item.Kind); !points || l.turn.item.Target.IsCounted() {
		return nil
	}
	a := l.turn.aimAt(l.turn.item.Target)
	for _, c := range filter(l.turn.controls, (*control).isPressable) {
		if features, _ := a.features(c); features != nil && len(a.name) > 0 {
			options = append(options, Option{c.ID, features})
		}
	}
	return options
}

// Fits returns the fields that a value with that label may belong in.
func (l Lesson) Fits(label string) (options []Option) {
	for _, f := range l.turn.pageFields() {
		if features := l.turn.fitFeatures(newLabel(termsOf(label)), f); features != nil {
			options = append(options, Option{f.ID, features})
		}
	}
	return options
}

// Leads returns the ways that may lead towards the item.
func (l Lesson) Leads() (options []Option) {
	ways, features := l.turn.leadFeatures()
	for i, c := range ways {
		options = append(options, Option{c.ID, features[i]})
	}
	return options
}

// IsLooking reports whether the item is a task that is still to be found: no login or form is being filled.
func (l Lesson) IsLooking() bool {
	t := l.turn
	return t.isOutcome() && t.position() < len(t.ledger.Items) && t.loginForm() == nil &&
		(!t.hasCredentials || t.loggedInAt() > 0) && !t.newJob().hasBegunAnyField()
}

// Done returns the features of calling the goal achieved.
func (l Lesson) Done() []model.Feature {
	l.turn.focus(len(l.turn.ledger.Items) - 1)
	return l.turn.doneFeatures()
}

// Forms returns the tokens of each form that might be a login, by its first field.
func (l Lesson) Forms() map[int][]string {
	tokens := map[int][]string{}
	for _, f := range l.turn.forms() {
		if found := f.wallTokens(); found != nil {
			tokens[f.fields[0].ID] = found
		}
	}
	return tokens
}

// Stems returns the words by which text is compared.
func Stems(text string) []string { return termsOf(text) }

// KindOf returns the class of field that a label names.
func KindOf(label string) string {
	k, plain := kindOfLabel(termsOf(label))
	if !plain || isOneOf(k, originKind, destinationKind) {
		k = unknownKind
	}
	return k.name()
}

// FieldTokens returns the input of model.Kind.
func FieldTokens(c *page.Control) []string { return fieldTokens(newField(newControl(c))) }

// ButtonTokens returns the input of model.Button.
func ButtonTokens(label string) []string { return buttonTokens(controlNamed(label)) }

// RiskTokens returns the input of model.Risk.
func RiskTokens(label string) []string { return riskTokens(controlNamed(label)) }

// NoticeTokens returns the input of model.Notice.
func NoticeTokens(line string) []string { return noticeTokens(line) }
