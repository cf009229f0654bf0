// Package systemone is a client for TypeSafe's decision models, such as Jev.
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
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

// What a zero [Config] field stands for.
const (
	DefaultBaseURL = "https://api.typesafe.ai"
	DefaultModel   = "jev-latest"
	DefaultTimeout = 10 * time.Second
	DefaultRetries = 2
)

// Config says whom a [Client] talks to, and how patiently.
type Config struct {
	// APIKey may be empty only when BaseURL is set.
	APIKey string
	// BaseURL is the API's root, without /v1. It may have a path.
	BaseURL string
	Model   string
	// Timeout bounds each attempt. The context bounds the whole call.
	Timeout time.Duration
	// Retries is how many attempts may follow the first; negative for none.
	Retries int
	// HTTPClient defaults to one that follows no redirects.
	HTTPClient *http.Client
}

// ConfigFromEnv reads TYPESAFE_API_KEY, TYPESAFE_BASE_URL and TYPESAFE_DEFAULT_MODEL.
func ConfigFromEnv() Config {
	get := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	return Config{APIKey: get("TYPESAFE_API_KEY"), BaseURL: get("TYPESAFE_BASE_URL"), Model: get("TYPESAFE_DEFAULT_MODEL")}
}

// Client is safe for concurrent use.
type Client struct {
	key, model string
	base       *url.URL
	timeout    time.Duration
	retries    int
	http       *http.Client
}

// New checks config and returns a client. It sends nothing.
func New(config Config) (*Client, error) {
	if config.APIKey == "" && config.BaseURL == "" {
		return nil, ErrNoKey
	}
	if strings.ContainsFunc(config.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("systemone: the API key holds a space or a character that is not printable ASCII; copy it again")
	}
	base, err := url.Parse(cmp.Or(config.BaseURL, DefaultBaseURL))
	if err != nil || base.Host == "" || (base.Scheme != "https" && base.Scheme != "http") {
		// The URL is left out, since it may hold a credential.
		return nil, errors.New("systemone: the base URL must look like " + DefaultBaseURL)
	}
	return &Client{
		key:     config.APIKey,
		model:   cmp.Or(config.Model, DefaultModel),
		base:    base,
		timeout: cmp.Or(config.Timeout, DefaultTimeout),
		retries: max(0, cmp.Or(config.Retries, DefaultRetries)),
		http: cmp.Or(config.HTTPClient, &http.Client{
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}),
	}, nil
}

// String names the model and the host, and never the key.
func (c *Client) String() string { return c.model + " at " + c.base.Host }

// Ask puts req's questions to the model. Without an error, the response holds a
// valid answer to each. With one, only its Attempts is set.
func (c *Client) Ask(ctx context.Context, req Request) (Response, error) {
	req.Model = cmp.Or(req.Model, c.model)
	body, err := req.MarshalJSON()
	if err != nil {
		return Response{}, err
	}
	call := &call{client: c, method: http.MethodPost, path: "v1/systemone", body: body, hedgeAfter: req.HedgeAfter}
	reply, err := call.retry(ctx)
	var resp Response
	if err == nil {
		resp, err = parseResponse(reply.body, req.Questions)
		resp.RequestID = reply.requestID
	}
	resp.Attempts = call.attempts
	return resp, err
}

// Model is an entry in the service's list. Versioned ids work without being listed.
type Model struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Released is a date or a timestamp.
	Released string `json:"release_date"`
}

func (c *Client) listCall() *call { return &call{client: c, method: http.MethodGet, path: "v1/models"} }

// Models lists the models. It is free, and so a good test of a key.
func (c *Client) Models(ctx context.Context) ([]Model, error) {
	reply, err := c.listCall().retry(ctx)
	if err != nil {
		return nil, err
	}
	var list struct{ Models []Model }
	if json.Unmarshal(reply.body, &list) != nil || list.Models == nil {
		return nil, fmt.Errorf("%w: no list of models", ErrMalformed)
	}
	return list.Models, nil
}

// Warm opens a connection, so that the next call does not wait for DNS, TCP and
// TLS. A failure is left for that call to report.
func (c *Client) Warm(ctx context.Context) {
	_, _ = c.listCall().hedge(ctx)
}
