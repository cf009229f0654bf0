// Package jink pursues goals, given in plain words, in a real browser.
//
// Start with [Run], which does one [Task] in a browser of its own. To do many,
// or to answer a stop and go on, [Launch] a [Browser] and open a [Session].
//
// A stop is a [Result] and no error. An error is in the Result too, which is
// never nil. A URL that is left empty means the session's open page.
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

// Options say which browser to start, and who decides in it. The zero value works.
type Options struct {
	Browser   string // the path of Chrome, Chromium or Edge; unset, one is looked for
	Headed    bool
	NoSandbox bool
	Profile   string  // a folder that keeps logins between runs, for one session at a time
	Proxy     string  // a URL, which may hold a user name and password
	Remote    *Remote // a browser that runs elsewhere, in place of starting one
	Models    Models
}

// Models say who decides. Only TypeSafe's key is read without being named here.
type Models struct {
	Deciders []string                    // in order, as for --decider; unset, jev if it has a key, else builtin
	Vendors  map[string]systemone.Config // by decider; one left out follows its environment variables
	Text     TextModel                   // writes the values that nobody gave, and is the llm decider
	Pictures bool                        // send a redacted screenshot to the deciders that read one
}

// TextModel has a Provider and a Model, as in docs/vendors.md, and may have an APIKey, a BaseURL and a Price.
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

// Run does one task in a browser that it starts and closes.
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

// Gone is closed once the browser has ended or crashed.
func (b *Browser) Gone() <-chan struct{} { return b.browser.Gone() }

// Close ends the browser and its sessions. Of a remote one it closes only jink's pages, and releases the provider's session.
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
