// Package cloud gets hold of a browser that runs elsewhere, at a CDP endpoint or
// with a provider, and gives it back. No error of this package holds a credential.
package cloud

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v7"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/endpoint"
	"github.com/jink/jink/internal/redact"
)

const (
	// openLimit leaves a provider time to start a machine, and a person to allow the connection.
	openLimit = 2 * time.Minute
	// lateLimit is how long a creation may go on after a cancellation. Only its answer says what to release.
	lateLimit = 15 * time.Second
	// describeLimit bounds the asking for a live view, and releaseLimit all tries at a release.
	describeLimit = 5 * time.Second
	releaseLimit  = 15 * time.Second
	releaseTries  = 3
)

// Config names a browser, by CDP or by Provider.
type Config struct {
	// CDP is a ws, wss, http or https URL, or a port on this machine. Header is sent to it.
	CDP    string
	Header http.Header

	// Provider is anchor, browserbase, browserless, steel or testmu.
	Provider string
	// Key, User (for testmu) and BaseURL default to the provider's environment variables.
	Key     string
	User    string
	BaseURL string
	// Options are the provider's own, by paths such as "browserSettings.blockAds", or stealth,
	// proxy, tunnel, region, country, profile, build and name. A value is JSON, or else text.
	Options map[string]string
	// Session is the id of a session to join, and not create.
	Session string
	// Keep leaves jink's pages open and a new session running. Release ends a joined one, which otherwise stays.
	Keep    bool
	Release bool

	// Isolated gives each tab cookies of its own. Otherwise they share the browser's, and so its logins.
	Isolated bool
	// OnSession is told of the provider's session as soon as there is one to watch. Each Result has it too.
	OnSession func(Session)
}

// Session is a provider's session.
type Session struct {
	// ID is what to join it by.
	ID string `json:"id,omitempty"`
	// LiveView is a link at which to watch it. Whoever has it may be able to work the browser too.
	LiveView string `json:"live_view_url,omitempty"`
}

// Lease is a connected browser.
type Lease struct {
	Browser *browser.Browser
	// Session is empty at a plain endpoint.
	Session

	config    Config
	provider  *provider // nil at a plain endpoint
	base      *url.URL
	key, user string
	options   tree
	keep      bool
	secrets   []string
	closing   func() error
}

// Providers lists the providers' names.
func Providers() []string { return slices.Sorted(maps.Keys(providers)) }

var errNoSocket = errors.New("it named no socket to connect to; the session may have ended")

func notKept(cause error, says string) error {
	return fmt.Errorf("it will not keep the session: %w", cmp.Or(cause, errors.New(cmp.Or(says, "it named no address to return to"))))
}

// Open connects to the browser, creating it first if need be. What it has created it releases if it fails.
func Open(ctx context.Context, config Config, proxy *url.URL) (*Lease, error) {
	l := &Lease{config: config, Session: Session{ID: config.Session}, keep: config.Keep || (config.Session != "" && !config.Release)}
	l.closing = sync.OnceValue(l.close)
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	if err := l.open(ctx, proxy); err != nil {
		// Nobody has been told of a new session yet, so nobody could come back for it.
		l.keep = l.keep && config.Session != ""
		if l.provider != nil {
			err = fmt.Errorf("%s: %w", l.config.Provider, err)
		}
		return nil, errors.Join(l.redactor().Error(err), l.Close())
	}
	l.Session = Session{redact.Printable(l.ID), redact.Printable(l.redactor().String(l.LiveView))}
	if l.provider != nil && config.OnSession != nil {
		config.OnSession(l.Session)
	}
	return l, nil
}

func (l *Lease) open(ctx context.Context, proxy *url.URL) error {
	address, err := l.locate(ctx)
	if err != nil {
		return err
	}
	l.hideURL(address)
	for _, values := range l.config.Header {
		for _, value := range values {
			l.hide(value[strings.LastIndex(value, " ")+1:])
		}
	}
	ws, err := connect(ctx, address, l.config.Header)
	if err != nil {
		return l.advise(err)
	}
	p := l.provider
	l.Browser, err = browser.Attach(ctx, ws, browser.Remote{Dedicated: p != nil, Isolated: l.config.Isolated, Keep: l.keep, Quit: p != nil && p.quits, Proxy: proxy})
	if err != nil {
		return fmt.Errorf("cannot drive the browser at %s: %w", redact.URL(address.String()), err)
	}
	if p == nil || p.describe == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, describeLimit)
	defer cancel()
	return p.describe(ctx, l)
}

// locate returns the URL of the browser's socket.
func (l *Lease) locate(ctx context.Context) (*url.URL, error) {
	c := &l.config
	switch {
	case c.CDP != "" && c.Provider != "":
		return nil, errors.New("give --cdp or --cloud, not both")
	case c.Keep && c.Release:
		return nil, errors.New("a session cannot be both kept and released")
	case c.Provider == "" && (len(c.Options) > 0 || c.Session != "" || c.Release):
		return nil, errors.New("options and sessions are a provider's; name one with --cloud")
	case c.Provider == "" && providers[c.CDP] != nil:
		return nil, fmt.Errorf("%s is a provider; pass --cloud %[1]s", c.CDP)
	case c.Provider == "":
		return parseEndpoint(c.CDP)
	}
	if err := l.configure(); err != nil {
		return nil, err
	}
	var session tree
	if l.provider.api != nil {
		var err error
		if session, err = l.acquire(ctx); err != nil {
			return nil, l.advise(err)
		}
	}
	return l.provider.address(l, session)
}

// configure settles the provider, its credentials and its options.
func (l *Lease) configure() (err error) {
	c := &l.config
	c.Provider = strings.ToLower(strings.TrimSpace(c.Provider))
	p := providers[c.Provider]
	if p == nil {
		return fmt.Errorf("there is no such provider; the choices are %s, and --cdp takes any other's URL", strings.Join(Providers(), ", "))
	}
	l.provider, l.key, l.user = p, cmp.Or(c.Key, endpoint.Setting(p.keyVariables...)), cmp.Or(c.User, endpoint.Setting(p.userVariables...))
	l.hide(l.key)
	ownBase := cmp.Or(c.BaseURL, endpoint.Setting(p.baseVariable))
	switch {
	case l.key == "" && ownBase == "": // a server of one's own may need none
		return fmt.Errorf("set %s", p.keyVariables[0])
	case l.user == "" && p.userVariables != nil:
		return fmt.Errorf("set %s", p.userVariables[0])
	case p.oneOff && l.keep || p.oneOff && c.Session != "":
		return errors.New("its sessions end with their connection, so they cannot be kept or joined")
	}
	if l.base, err = parseEndpoint(cmp.Or(ownBase, p.base)); err != nil {
		return fmt.Errorf("%s is not a URL", p.baseVariable)
	}
	if isSocket := strings.HasPrefix(l.base.Scheme, "ws"); isSocket != (p.api == nil) {
		l.base.Scheme = otherScheme[l.base.Scheme]
	}
	l.options, err = p.optionsFor(c.Options, l.keep)
	l.hideValue("", map[string]any(l.options))
	return err
}

// advise says what to do about a failure to connect.
func (l *Lease) advise(err error) error {
	switch {
	case l.provider == nil && errors.Is(err, syscall.ECONNREFUSED):
		return fmt.Errorf("%w; nothing is listening there: start Chrome with --remote-debugging-port and --user-data-dir, or turn on chrome://inspect/#remote-debugging", err)
	case l.provider == nil && errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w; Chrome may be asking whether to allow the connection", err)
	case l.provider == nil:
	case hasStatus(err, http.StatusUnauthorized, http.StatusForbidden):
		return fmt.Errorf("%w; check %s", err, l.provider.keyVariables[0])
	case hasStatus(err, http.StatusTooManyRequests):
		return fmt.Errorf("%w; the plan's sessions may all be in use", err)
	}
	return err
}

// acquire creates a session, or looks up the one to join, and returns what the API says of it.
func (l *Lease) acquire(ctx context.Context) (session tree, err error) {
	api := l.provider.api
	if l.ID != "" {
		if err := l.call(ctx, http.MethodGet, "", "", &session); err != nil {
			return nil, fmt.Errorf("cannot find session %s: %w", l.ID, err)
		}
	} else {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		late, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(lateLimit, cancel) })()
		if err := l.call(late, http.MethodPost, "", encode(l.options), &session); err != nil {
			return nil, fmt.Errorf("cannot create a session: %w", err)
		}
		if l.ID = session.text(api.id); l.ID == "" {
			return nil, errors.New("its answer names no session")
		}
	}
	views := session
	if api.liveViewAt != "" {
		brief, cancel := context.WithTimeout(ctx, describeLimit)
		defer cancel()
		views = nil
		_ = l.call(brief, http.MethodGet, api.liveViewAt, "", &views) // a run can do without it
	}
	l.LiveView = views.text(api.liveView)
	return session, ctx.Err()
}

// call makes a request about the session, or with none yet about sessions.
func (l *Lease) call(ctx context.Context, method, below, body string, answer any) error {
	address := l.base.JoinPath("/v1/sessions", url.PathEscape(l.ID), below)
	request, err := http.NewRequestWithContext(ctx, method, address.String(), strings.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	if l.key != "" {
		request.Header.Set(l.provider.api.keyHeader, l.key)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	return fetchJSON(request, answer)
}

// Close closes jink's pages, hangs up, and releases the session unless it is to be kept.
func (l *Lease) Close() error { return l.closing() }

func (l *Lease) close() (err error) {
	if l.Browser != nil {
		err = l.Browser.Close()
	}
	if l.keep || l.ID == "" || l.base == nil || l.provider.api == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), releaseLimit)
	defer cancel()
	api := l.provider.api
	_, failure := backoff.Retry(ctx, func() (struct{}, error) {
		err := l.call(ctx, api.releaseMethod, api.releaseAt, api.releaseBody, nil)
		switch r := (*refusal)(nil); {
		case hasStatus(err, http.StatusNotFound, http.StatusConflict, http.StatusGone): // hanging up has ended it
			err = nil
		case errors.As(err, &r) && r.status < 500 && r.status != http.StatusTooManyRequests:
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithMaxTries(releaseTries), backoff.WithBackOff(backoff.NewConstantBackOff(300*time.Millisecond)))
	if failure != nil {
		failure = fmt.Errorf("%s did not release session %s, which may be billed until it times out: %w", l.config.Provider, l.ID, backoff.AsRetryError(failure).LastErr)
	}
	return errors.Join(err, l.redactor().Error(failure))
}

func (l *Lease) redactor() *redact.Redactor {
	r := redact.New()
	l.Hide(r)
	return r
}

// Hide gives a redactor the credentials that were used.
func (l *Lease) Hide(r *redact.Redactor) {
	for _, secret := range l.secrets {
		r.Add("browser_key", secret)
	}
}
