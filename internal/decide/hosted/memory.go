package hosted

import (
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"github.com/jink/jink/systemone"
)

// answers are keyed by question id.
type answers = map[string]systemone.Answer

type digest = [sha256.Size]byte

// answerCache holds the answers to the last few requests.
type answerCache struct {
	mu      sync.Mutex
	entries [32]struct {
		request digest
		answers answers
	}
	next int
}

func (c *answerCache) get(request digest) answers {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.entries {
		if entry.request == request {
			return entry.answers
		}
	}
	return nil
}

func (c *answerCache) put(request digest, a answers) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[c.next].request, c.entries[c.next].answers = request, a
	c.next = (c.next + 1) % len(c.entries)
}

// pace learns how long the model usually takes.
type pace struct {
	mu     sync.Mutex
	recent []time.Duration
}

const (
	paceSamples = 15
	// A first request, which may also have to connect, has been seen to take 1.4 s.
	firstOverdue    = 2 * time.Second
	leastOverdue    = time.Second
	overdueMultiple = 3
)

func (p *pace) record(took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recent = last(append(p.recent, took), paceSamples)
}

// overdue is how long a request may take before it is worth sending again.
func (p *pace) overdue() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.recent) == 0 {
		return firstOverdue
	}
	median := slices.Sorted(slices.Values(p.recent))[len(p.recent)/2]
	return max(leastOverdue, overdueMultiple*median)
}
