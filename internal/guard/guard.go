// Package guard says what may happen. Every move passes it, whoever chose the
// move, and so does every document that the browser is about to load.
package guard

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// ErrNotOffered refuses a move that the observation did not offer.
var ErrNotOffered = errors.New("the page did not offer that move")

// Policy is what the caller permits in one run.
type Policy struct {
	StartURL string
	// Goal ties the approvals in Allow to the rows that it names.
	Goal   string
	Inputs []Input
	// Allow approves one use of the irreversible control with each label.
	Allow      []string
	AllowRisky bool
	// AllowOrigins, if set, are the only origins to load beside StartURL's.
	AllowOrigins []string
	// MinProbability is the least that any move needs. 0 leaves it unset.
	MinProbability float64
	// ViaProxy says that a proxy resolves names, so look-ups here mean nothing.
	ViaProxy bool
	// Redact replaces the secrets in a text, those of earlier runs included. Unset, there are none.
	Redact func(string) string
	// Resolver looks up host names. Nil is the system's.
	Resolver Resolver
}

// Guard holds a Policy and what has been spent of it. It is safe for concurrent use.
type Guard struct {
	start          location
	goal           string
	origins        patterns
	network        *network
	redact         func(string) string
	allowRisky     bool
	minProbability float64

	mu     sync.Mutex
	inputs []input
	ledger
}

// New checks policy and returns its Guard.
func New(policy Policy) (*Guard, error) {
	if p := policy.MinProbability; !(p >= 0 && p <= 1) {
		return nil, fmt.Errorf("the least probability must be between 0 and 1, not %v", p)
	}
	origins, err := parsePatterns(policy.AllowOrigins)
	if err != nil {
		return nil, fmt.Errorf("allowed origin %w", err)
	}
	g := &Guard{
		start:          locate(policy.StartURL),
		goal:           policy.Goal,
		origins:        origins,
		network:        &network{resolver: policy.Resolver},
		redact:         policy.Redact,
		allowRisky:     policy.AllowRisky,
		minProbability: policy.MinProbability,
	}
	if policy.ViaProxy {
		g.network.resolver = nil
	} else if policy.Resolver == nil {
		g.network.resolver = net.DefaultResolver
	}
	for _, in := range policy.Inputs {
		if g.input(in.Name) != nil {
			return nil, fmt.Errorf("the name %q is given twice; values, secrets and files need names of their own", in.Name)
		}
		if err := g.Give(in); err != nil {
			return nil, err
		}
	}
	for _, label := range policy.Allow {
		if plainLabel(label) == "" {
			return nil, errors.New("an approval needs the label of a control")
		}
		g.Approve(label)
	}
	return g, nil
}

// Pass lets one move be made.
type Pass struct {
	// Text is what to type, choose or press, or the path of the file to upload.
	Text string
	// Secret says that Text holds a secret or a one-time code.
	Secret bool
	// Codes are the one-time codes in Text, by the names of their seeds.
	Codes        map[string]string
	Irreversible bool

	deed *deed
}

// Review returns a Pass for the candidate's move, or else a *page.Stop or
// ErrNotOffered. It uses nothing up, so a move may be reviewed again.
func (g *Guard) Review(obs *page.Observation, candidate decide.Candidate) (Pass, error) {
	move := candidate.Move
	if !offered(obs, move) {
		return Pass{}, fmt.Errorf("%w: %s on control %d", ErrNotOffered, move.Operation, move.Target)
	}
	if stop := g.editsSecret(obs, move); stop != nil {
		return Pass{}, stop
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	pass, err := g.resolve(obs, move)
	if err != nil {
		return Pass{}, err
	}
	if !pass.Secret {
		candidate.Move.Text = pass.Text
	}
	act := assess(obs, candidate)
	pass.Irreversible = act.harm != harmless
	pass.deed, err = g.authorize(obs, act)
	if err != nil {
		return Pass{}, err
	}
	return pass, nil
}

func offered(obs *page.Observation, move page.Move) bool {
	target := obs.Control(move.Target)
	switch move.Operation {
	case page.Wait, page.Done, page.Blocked:
		return true
	case page.Back:
		return obs.CanGoBack
	case page.Scroll:
		return move.Target == 0 || target != nil && target.Offers(page.Scroll)
	case page.Press:
		return move.Target == 0 || target != nil && len(target.Operations) > 0
	case page.Hover, page.DoubleClick, page.RightClick:
		// Whatever takes a click takes the pointer's other gestures.
		return target != nil && (target.Offers(move.Operation) || target.Offers(page.Click))
	case page.Drag:
		onto := obs.Control(move.Onto)
		return target != nil && target.Offers(page.Drag) && onto != nil && onto.Offers(page.Drop)
	case page.Drop:
		return false
	default:
		return target != nil && slices.Contains(target.Operations, move.Operation)
	}
}

// frameOf returns where the frame that holds c was loaded from.
func frameOf(obs *page.Observation, c *page.Control) location {
	if c != nil && c.Origin != "" {
		return locate(c.Origin)
	}
	return locate(obs.URL)
}
