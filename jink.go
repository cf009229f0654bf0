// Package jink pursues goals, given in plain words, in a real browser.
//
// Start with [Run], which does one [Task] in a browser of its own. To do many,
// or to answer a stop and go on, [Launch] a [Browser] and open a [Session].
package jink

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/cloud"
	"github.com/jink/jink/internal/ladder"
	"github.com/jink/jink/internal/redact"
	"github.com/jink/jink/internal/textmodel"
	"github.com/jink/jink/systemone"
)

// Options say which browser to start, as whom, and who decides in it. The zero value works.
type Options struct {
	// Browser is the path of Chrome, Chromium or Edge. Unset, one is looked for.
	Browser   string
	Headed    bool
	NoSandbox bool
	// Profile is a folder that keeps logins between runs. It holds one session at a time.
	Profile string
	// Proxy is a URL, which may hold a user name and password.
	Proxy string
	// Remote names a browser that runs elsewhere. Unset, one is started here.
	Remote *Remote

	Models Models
}

// Models say who decides. No vendor's key is read unless it is named here, but for TypeSafe's.
type Models struct {
	// Deciders are asked in order, each passing on what it is unsure of or fails
	// to answer: "builtin", "llm", one of systemone.Vendors, such a name with
	// "=URL", or the URL of any /v1/systemone server. The default is jev if it has a key, else builtin.
	Deciders []string
	// Vendors configure those deciders, by name. One that is left out follows its vendor's environment variables.
	Vendors map[string]systemone.Config
	// Text, if it has a Provider, writes the values that nobody gave, and is the llm decider.
	Text TextModel
	// Pictures sends a redacted screenshot to the deciders that can read one.
	Pictures bool
}

// TextModel names a text model by its Provider and Model. Provider is openai,
// anthropic, google, vertex, azure, or the URL of an OpenAI-compatible server.
// Its APIKey and BaseURL follow that provider's own environment variables unless
// they are set. Price.Input and Price.Output are US dollars for a million tokens.
type TextModel = textmodel.Config

// Browser is a running browser. It is safe for concurrent use.
type Browser struct {
	browser *browser.Browser
	lease   *cloud.Lease // nil unless it is remote
	ladder  *ladder.Ladder
	proxy   *url.URL
	headed  bool
	// starting is how long the launch took. The first session reports it.
	starting chan time.Duration
}

// Run does one task in a browser that it starts and closes. The error, if any, is also in the Result.
func Run(ctx context.Context, task Task, opts Options) (result *Result, err error) {
	if err := task.Validate(); err != nil {
		return Failed(ctx, err)
	}
	b, err := Launch(ctx, opts)
	if err != nil {
		return Failed(ctx, err)
	}
	defer func() {
		// This does not change the outcome, but a cloud session that was not released is still billed.
		if err := b.Close(); err != nil && result != nil {
			result.Warnings = append(result.Warnings, err.Error())
		}
	}()
	session, err := b.NewSession(ctx, SessionOptions{})
	if err != nil {
		return Failed(ctx, err)
	}
	return session.Run(ctx, task)
}

// Launch starts a browser. ctx bounds the start only.
func Launch(ctx context.Context, opts Options) (*Browser, error) {
	began := time.Now()
	proxy, err := parseProxy(opts.Proxy)
	if err != nil {
		return nil, err
	}
	deciders, err := ladder.New(ladder.Config(opts.Models))
	if err != nil {
		return nil, err
	}
	b := &Browser{ladder: deciders, proxy: proxy, headed: opts.Headed, starting: make(chan time.Duration, 1)}
	open := b.start
	if opts.Remote != nil {
		open = b.attach
	}
	if err := open(ctx, opts, proxy); err != nil {
		deciders.Close()
		return nil, err
	}
	b.starting <- time.Since(began)
	close(b.starting)
	return b, nil
}

func (b *Browser) start(ctx context.Context, opts Options, proxy *url.URL) (err error) {
	path := opts.Browser
	if path == "" {
		find := chromium.Find
		if opts.Headed {
			find = chromium.FindHeaded
		}
		if path, err = find(); err != nil {
			return err
		}
	} else if path, err = exec.LookPath(path); err != nil {
		return fmt.Errorf("--browser does not name a program that can be run: %w", err)
	}
	b.browser, err = browser.Launch(ctx, browser.Options{Path: path, Headed: opts.Headed, NoSandbox: opts.NoSandbox, Profile: opts.Profile, Proxy: proxy})
	return err
}

// Version names the browser and its version.
func (b *Browser) Version() string { return b.browser.Version }

// Close ends the browser with all its sessions, and removes its temporary files.
// Of a remote browser it closes jink's own pages, and releases the provider's session.
func (b *Browser) Close() error {
	b.ladder.Close()
	if b.lease != nil {
		return b.lease.Close()
	}
	return b.browser.Close()
}

func parseProxy(raw string) (*url.URL, error) {
	if raw == "" {
		return nil, nil
	}
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	proxy, err := url.Parse(raw)
	switch {
	case err != nil || proxy.Host == "":
		return nil, fmt.Errorf("the proxy %s is not a URL such as http://user:password@host:3128", redact.URL(raw))
	case proxy.Scheme != "http" && proxy.Scheme != "https" && proxy.Scheme != "socks4" && proxy.Scheme != "socks5":
		return nil, fmt.Errorf("the proxy %s must be http, https, socks4 or socks5", redact.URL(raw))
	case proxy.User != nil && strings.HasPrefix(proxy.Scheme, "socks"):
		return nil, errors.New("a SOCKS proxy cannot be given credentials in Chromium; use an HTTP proxy")
	}
	return proxy, nil
}
