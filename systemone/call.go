package systemone

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v7"
)

// maxRetryAfter is the longest wait that a server may ask for.
const maxRetryAfter = time.Minute

// call is one request to the API, over all of its attempts.
type call struct {
	client       *Client
	method, path string
	body         []byte
	hedgeAfter   time.Duration

	attempts int
}

type reply struct {
	body      []byte
	header    http.Header
	requestID string
}

// retry repeats the call for as long as it fails in a way that may pass.
func (c *call) retry(ctx context.Context) (reply, error) {
	// The waits are those of TypeSafe's SDK: 375-500 ms, doubling up to 5 s.
	waits := &backoff.ExponentialBackOff{
		InitialInterval: 437 * time.Millisecond, RandomizationFactor: 0.14, Multiplier: 2, MaxInterval: 4375 * time.Millisecond,
	}
	got, err := backoff.Retry(ctx, func() (reply, error) {
		got, err := c.hedge(ctx)
		if !isPassing(err) {
			return got, backoff.Permanent(err)
		}
		if wait, ok := retryAfter(got.header); ok {
			return got, backoff.RetryAfter(wait, err)
		}
		return got, err
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(uint(c.client.retries)+1))
	switch {
	case err == nil:
		return got, nil
	case ctx.Err() != nil:
		return reply{}, fmt.Errorf("systemone: no answer from %s: %w", c.client.base.Host, ctx.Err())
	}
	return reply{}, backoff.AsRetryError(err).LastErr
}

func retryAfter(header http.Header) (time.Duration, bool) {
	wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms")
	if err != nil {
		wait, err = time.ParseDuration(header.Get("Retry-After") + "s")
	}
	if err != nil {
		var at time.Time
		at, err = http.ParseTime(header.Get("Retry-After"))
		wait = max(0, time.Until(at))
	}
	return wait, err == nil && wait >= 0 && wait <= maxRetryAfter
}

// hedge makes one attempt, and a second beside it if the first is slow. It
// waits for the other only after a failure that may pass.
func (c *call) hedge(ctx context.Context) (reply, error) {
	type outcome struct {
		reply reply
		err   error
	}
	var senders sync.WaitGroup
	defer senders.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	outcomes := make(chan outcome, 2)
	running := 0
	start := func() {
		earlier := c.attempts
		c.attempts++
		running++
		senders.Go(func() {
			got, err := c.send(ctx, earlier)
			outcomes <- outcome{got, err}
		})
	}
	var slow <-chan time.Time
	if c.hedgeAfter > 0 {
		slow = time.After(c.hedgeAfter)
	}
	start()
	for {
		select {
		case <-slow:
			start()
		case got := <-outcomes:
			if running--; running == 0 || !isPassing(got.err) {
				return got.reply, got.err
			}
		}
	}
}

func (c *call) send(ctx context.Context, earlierAttempts int) (reply, error) {
	client := c.client
	ctx, cancel := context.WithTimeout(ctx, client.timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, c.method, client.base.JoinPath(c.path).String(), bytes.NewReader(c.body))
	if err != nil {
		return reply{}, client.unreachable(err)
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", "jink-systemone")
	if client.key != "" {
		req.Header.Set("Authorization", "Bearer "+client.key)
	}
	if c.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if earlierAttempts > 0 {
		req.Header.Set("X-TypeSafe-Retry-Count", strconv.Itoa(earlierAttempts))
	}
	resp, err := client.http.Do(req)
	if err != nil {
		return reply{}, client.unreachable(err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxBodyBytes))
	if err != nil {
		return reply{}, client.unreachable(err)
	}
	got := reply{body, resp.Header, client.printable(resp.Header.Get("X-TypeSafe-Request-Id"))}
	if resp.StatusCode/100 == 2 {
		return got, nil
	}
	errorType, message := readError(body)
	return got, &APIError{resp.StatusCode, client.printable(errorType), client.printable(message), got.requestID}
}

// unreachable reports a failed exchange by host alone, since the URL may hold a
// credential. It does not wrap err: an attempt's timeout must not pass for the
// caller's deadline.
func (c *Client) unreachable(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	why := c.printable(err.Error())
	if errors.Is(err, context.DeadlineExceeded) {
		why = "no answer in " + c.timeout.String()
	}
	return fmt.Errorf("%w: %s: %s; check the network and TYPESAFE_BASE_URL", ErrUnavailable, c.base.Host, why)
}
