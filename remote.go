package jink

import (
	"context"
	"errors"
	"net/url"

	"github.com/jink/jink/internal/cloud"
)

// Remote names a browser by its CDP address, or by a Provider. Its fields match the flags in docs/remote.md.
type Remote = cloud.Config

// RemoteSession is a provider's: its ID, and the link to its live view.
type RemoteSession = cloud.Session

// remoteSession is nil unless a provider has told of one.
func (b *Browser) remoteSession() *RemoteSession {
	if b.lease == nil || b.lease.Session == (RemoteSession{}) {
		return nil
	}
	return new(b.lease.Session)
}

func (b *Browser) attach(ctx context.Context, opts Options, proxy *url.URL) (err error) {
	if opts.Browser != "" || opts.Profile != "" {
		return errors.New("--browser and --profile are for a browser that jink starts; a remote one has its own")
	}
	if b.lease, err = cloud.Open(ctx, *opts.Remote, proxy); err == nil {
		b.browser = b.lease.Browser
	}
	return err
}
