// Package pool keeps browsers running, and sessions open ahead of the tasks that will use them.
package pool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/jink/jink"
)

const (
	// lifetime is how many sessions a browser opens before it is replaced, which bounds what Chromium leaks.
	lifetime = 200
	// crowd is how many sessions share a browser, which bounds what one crash takes.
	crowd = 16
	// maxDownloads keeps a page that sends without end from filling the disk.
	maxDownloads = 256 << 20
)

// Pool hands out sessions, each used once. It is safe for concurrent use.
type Pool struct {
	options  jink.Options
	dir      string
	launched func()
	// spares are sessions that are open or opening.
	spares chan func() (*Seat, error)
	work   sync.WaitGroup

	mu     sync.Mutex
	hosts  []*host
	closed bool
}

// host is a browser, which may still be starting.
type host struct {
	browser      func() (*jink.Browser, error)
	gone         <-chan struct{} // nil until it has started
	open, served int
}

// Seat is a session, and a folder that nothing else uses.
type Seat struct {
	*jink.Session
	Browser *jink.Browser
	Dir     string
	release func()
}

// Close ends the session and removes its folder.
func (s *Seat) Close() { s.release() }

// New returns a pool that keeps up to spares sessions ready, with their folders in dir. It tells launched of each browser.
func New(options jink.Options, dir string, spares int, launched func()) *Pool {
	return &Pool{options: options, dir: dir, launched: launched, spares: make(chan func() (*Seat, error), spares)}
}

// Warm opens the first session, and so reports a browser that cannot start.
func (p *Pool) Warm() error {
	seat, err := p.open()
	if err == nil {
		p.Return(seat)
	}
	return err
}

// Take returns a session that no task has used.
func (p *Pool) Take() (*Seat, error) {
	for {
		select {
		case spare := <-p.spares:
			seat, err := spare()
			if err != nil {
				continue
			}
			if !isClosed(seat.Browser.Gone()) {
				return seat, nil
			}
			seat.Close()
		default:
			seat, err := p.open()
			if err != nil {
				return p.open() // its browser may have died just then
			}
			return seat, nil
		}
	}
}

// Return takes back a seat that was not used after all.
func (p *Pool) Return(seat *Seat) {
	select {
	case p.spares <- func() (*Seat, error) { return seat, nil }:
	default:
		seat.Close()
	}
}

// Refill starts opening a session for the next task. It is called as a task ends, since at its start the two would compete.
func (p *Pool) Refill() {
	spare := sync.OnceValues(p.open)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	select {
	case p.spares <- spare:
		p.work.Go(func() { _, _ = spare() }) // its taker gets the outcome
	default:
	}
}

func (p *Pool) open() (*Seat, error) {
	h := p.enter()
	browser, err := h.browser()
	if err != nil {
		p.leave(h, true)
		return nil, err
	}
	dir, err := p.newFolder()
	if err != nil {
		p.leave(h, false)
		return nil, err
	}
	return newSeat(browser, dir, func(failed bool) { p.leave(h, failed) })
}

// Private returns a seat in a browser of its own, whose default context it is.
func (p *Pool) Private() (*Seat, error) {
	dir, err := p.newFolder()
	if err != nil {
		return nil, err
	}
	options := p.options
	options.Profile = filepath.Join(dir, "profile")
	browser, err := p.launch(options)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return newSeat(browser, dir, func(bool) { _ = browser.Close() })
}

// newFolder also makes the pool's own, which a neighbour removes if this process is unheard for long.
func (p *Pool) newFolder() (string, error) {
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(p.dir, "seat-")
}

// newSeat calls leave once, when the session closes or if it fails to open.
func newSeat(browser *jink.Browser, dir string, leave func(failed bool)) (*Seat, error) {
	session, err := browser.NewSession(context.Background(), jink.SessionOptions{Downloads: filepath.Join(dir, "downloads")})
	if err != nil {
		leave(true)
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	session.Host().LimitDownloads(maxDownloads)
	return &Seat{Session: session, Browser: browser, Dir: dir, release: sync.OnceFunc(func() {
		session.Close()
		leave(false)
		_ = os.RemoveAll(dir) // what stays goes with the pool's folder
	})}, nil
}

func (p *Pool) launch(options jink.Options) (*jink.Browser, error) {
	browser, err := jink.Launch(context.Background(), options)
	if err != nil {
		return nil, fmt.Errorf("cannot start a browser: %w", err)
	}
	p.launched()
	return browser, nil
}

// enter takes a place in a browser that has room.
func (p *Pool) enter() *host {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.hosts, func(h *host) bool { return h.open < crowd && !h.spent() })
	if i < 0 {
		h := &host{}
		h.browser = sync.OnceValues(func() (*jink.Browser, error) {
			browser, err := p.launch(p.options)
			if err == nil {
				p.mu.Lock()
				defer p.mu.Unlock()
				h.gone = browser.Gone()
			}
			return browser, err
		})
		i, p.hosts = len(p.hosts), append(p.hosts, h)
	}
	h := p.hosts[i]
	h.open, h.served = h.open+1, h.served+1
	return h
}

// leave gives a place back, and closes the browsers that are empty and spent, or not needed.
func (p *Pool) leave(h *host, failed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if h.open--; failed {
		h.served = lifetime
	}
	usable := false
	p.hosts = slices.DeleteFunc(p.hosts, func(h *host) bool {
		if h.open > 0 || (!h.spent() && !usable) {
			usable = usable || (!h.spent() && h.open < crowd/2)
			return false
		}
		p.work.Go(h.close)
		return true
	})
}

func (h *host) spent() bool { return h.served >= lifetime || isClosed(h.gone) }

func (h *host) close() {
	if browser, err := h.browser(); err == nil {
		_ = browser.Close() // at worst a temporary folder stays
	}
}

// Close ends the shared browsers. Their seats must be closed first.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.work.Wait()
	for _, h := range p.hosts {
		h.close()
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
