// Package systemone is a client for decision models: TypeSafe's Jev, directly
// or through a gateway, OpenAI's Decisions API, and servers with /v1/systemone.
//
// A decision model writes no text. It is given a state and some questions, and
// answers each with probabilities: a [Choice] among options, a [Score] on
// ordered levels, or a [Noul], which is yes or no. Start with [New] and
// [Client.Ask].
package systemone

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/jink/jink/internal/endpoint"
)

// What a zero [Config] field stands for, with TypeSafe.
const (
	DefaultBaseURL = "https://api.typesafe.ai"
	DefaultModel   = "jev-latest"
	DefaultTimeout = 10 * time.Second
	DefaultRetries = 2

	// A server of one's own may run on a CPU, or first have to load its model.
	servedTimeout = time.Minute
)

// Config says whom a [Client] talks to, and how patiently.
type Config struct {
	// Vendor is one of [Vendors]. The default is "jev", which is TypeSafe itself.
	Vendor string
	// APIKey may be empty when BaseURL is set, or for a server of one's own.
	APIKey string
	// BaseURL is the API's root, which may have a path. For openai it includes /v1.
	BaseURL string
	Model   string
	// Account is Cloudflare's account id.
	Account string
	// Timeout bounds each attempt. The context bounds the whole call.
	Timeout time.Duration
	// Retries is how many attempts may follow the first; negative for none.
	Retries int
	// FailFast is for a caller with another model to ask. A request then waits
	// for no retry and takes at most half of Timeout. After a failure, requests
	// fail at once for ten times as long as it took, from a second to a minute.
	FailFast bool
	// HTTPClient defaults to one that follows no redirects.
	HTTPClient *http.Client
}

// Client is safe for concurrent use.
type Client struct {
	vendor vendor
	model  string
	api    *endpoint.Endpoint
}

// New checks config and returns a client. It sends nothing.
func New(config Config) (*Client, error) {
	v, ok := findVendor(config.Vendor)
	switch {
	case !ok:
		return nil, fmt.Errorf("there is no vendor %q; choose from %s", config.Vendor, strings.Join(Vendors(), ", "))
	case config.BaseURL == "" && v.url == "":
		return nil, fmt.Errorf("no base URL; set %s", v.urlSetting())
	case config.BaseURL == "" && config.APIKey == "" && !v.isServed():
		return nil, fmt.Errorf("%w; set %s", ErrNoKey, v.keys[0])
	}
	root, err := v.format.root(strings.TrimRight(cmp.Or(config.BaseURL, v.url), "/"), config)
	if err != nil {
		return nil, err
	}
	timeout := DefaultTimeout
	if v.isServed() {
		timeout = servedTimeout
	}
	api, err := endpoint.New(endpoint.Config{
		URL: root, Key: config.APIKey, KeySetting: v.keys[0], URLSetting: v.urlSetting(), RetryHeader: v.format.retryHeader,
		Timeout: cmp.Or(config.Timeout, timeout), Retries: max(0, cmp.Or(config.Retries, DefaultRetries)),
		FailFast: config.FailFast, HTTPClient: config.HTTPClient,
	})
	if err != nil {
		return nil, err
	}
	return &Client{vendor: v, model: cmp.Or(config.Model, v.model), api: api}, nil
}

// String names the model and the host, and never the key.
func (c *Client) String() string { return cmp.Or(c.model, "the model") + " at " + c.api.Host() }

// Vendor returns the vendor's name.
func (c *Client) Vendor() string { return c.vendor.name }

// TakesImages reports whether the vendor has a way to be sent a Request's Image. Its model may still refuse one.
func (c *Client) TakesImages() bool { return c.vendor.attach != nil }

// TakesBoxes reports whether the vendor answers [Box] questions.
func (c *Client) TakesBoxes() bool { return c.vendor.boxes }

// Fits reports whether req is likely to be within the vendor's token limits.
func (c *Client) Fits(req Request) bool {
	req.Questions = heats(req.Questions, c.vendor.options).questions
	size, _ := req.Size() // Ask says what is wrong with it
	return size.Tokens <= c.vendor.tokens && size.QuestionTokens <= c.vendor.window
}

// Ask puts req's questions to the model, in as many requests as the vendor's
// limits call for. Without an error, the response holds a valid answer or a
// refusal for each. With one, only its Attempts and Usage are set.
func (c *Client) Ask(ctx context.Context, req Request) (Response, error) {
	if _, _, err := req.parts(); err != nil {
		return Response{}, err
	}
	if err := c.vendor.takes(req); err != nil {
		return Response{}, err
	}
	req.Model = cmp.Or(req.Model, c.model)
	if c.vendor.isServed() {
		req.HedgeAfter = 0 // a copy would only queue behind the first
	}
	var resp Response
	answers, err := inRounds(req.Questions, c.vendor.options, func(questions []Question) (map[string]Answer, error) {
		req.Questions = questions
		return c.askAll(ctx, req, &resp)
	})
	if err != nil {
		return Response{Attempts: resp.Attempts, Usage: resp.Usage}, err
	}
	resp.Answers = answers
	return resp, nil
}

// askAll answers questions that are each within the vendor's limits, and adds all but the answers to total.
func (c *Client) askAll(ctx context.Context, req Request, total *Response) (map[string]Answer, error) {
	batches, answers := c.vendor.arrange(req.Questions)
	for _, req.Questions = range batches {
		call, err := c.vendor.encode(req)
		if err != nil {
			return nil, err
		}
		reply, err := c.api.Do(ctx, call)
		total.Attempts += reply.Attempts
		if err != nil {
			return nil, err
		}
		wire, err := c.vendor.format.decode(reply.Body, req.Questions)
		if err != nil || wire.Answers == nil {
			// A gateway may report a failure under a 200.
			if refusal := c.api.Refusal(http.StatusOK, reply); refusal.Message != "" && json.Valid(reply.Body) {
				return nil, refusal
			}
			return nil, fmt.Errorf("%w: it is not the JSON of a decision; check the base URL", ErrMalformed)
		}
		resp, err := wire.response(req, &c.vendor)
		total.Model, total.RequestID = resp.Model, reply.RequestID
		total.Usage.add(resp.Usage)
		if err != nil {
			return nil, err
		}
		maps.Copy(answers, resp.Answers)
	}
	return answers, nil
}

// Model is an entry in the service's list. Versioned ids work without being listed.
type Model struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Released is a date or a timestamp.
	Released string `json:"release_date"`
}

// Models lists the models, where the vendor does so in TypeSafe's format. It is free.
func (c *Client) Models(ctx context.Context) ([]Model, error) {
	reply, err := c.api.Do(ctx, endpoint.Call{Path: c.vendor.format.listPath})
	if err != nil {
		return nil, err
	}
	var list struct{ Models []Model }
	if json.Unmarshal(reply.Body, &list) != nil || list.Models == nil {
		return nil, fmt.Errorf("%w: no list of models", ErrMalformed)
	}
	return list.Models, nil
}

// Warm opens a connection to a hosted vendor, so that the next call does not
// wait for DNS, TCP and TLS. A failure is left for that call to report.
func (c *Client) Warm(ctx context.Context) {
	if !c.vendor.isServed() {
		c.api.Warm(ctx, c.vendor.format.listPath)
	}
}
