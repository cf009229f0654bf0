package jink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/jink/jink/internal/check"
	"github.com/jink/jink/internal/redact"
)

// Checks must all hold for a run to be Verified; docs/journeys.md says when each does. Text, Absent, URL, Title, JS and
// IgnoreConsole are lists of strings, NoConsoleErrors is a bool, and the rest are lists of the types below.
type Checks = check.Checks

// The checks that have several parts.
type (
	FieldCheck    = check.Field    // Label, Value
	CountCheck    = check.Count    // Selector, Text, or Role and Name; Min, and Max unless negative
	RequestCheck  = check.Request  // URL, Method, and Status such as "201" or "4xx"
	JSONCheck     = check.JSON     // URL, Headers, and in Want the value at each path
	DownloadCheck = check.Download // Name or a glob, Contains
)

// CheckFailure has what a check Expected, and the Actual finding.
type CheckFailure = check.Failure

const (
	endpointLimit = 10 * time.Second
	maxAnswer     = 16 << 20
)

// fetcher returns what asks the endpoints of a task's JSON checks. It asks from
// this process, where no page can tamper with the answer.
func (s *Session) fetcher(secrets map[string]Secret) func(context.Context, JSONCheck) ([]byte, error) {
	return func(ctx context.Context, endpoint JSONCheck) ([]byte, error) {
		request, err := s.endpointRequest(ctx, endpoint, secrets)
		if err != nil {
			return nil, err
		}
		client := http.Client{
			Timeout:   endpointLimit,
			Transport: &http.Transport{Proxy: http.ProxyURL(s.owner.proxy), DisableKeepAlives: true},
			// Another origin must not be given the headers.
			CheckRedirect: func(next *http.Request, via []*http.Request) error {
				if next.URL.Scheme != request.URL.Scheme || next.URL.Host != request.URL.Host || len(via) > 5 {
					return http.ErrUseLastResponse
				}
				return nil
			},
		}
		response, err := client.Do(request)
		if err != nil {
			return nil, &check.Unmet{Why: fmt.Sprint("it could not be asked: ", errors.Unwrap(err))} // the wrapper quotes the URL
		}
		defer response.Body.Close()
		body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
		switch {
		case response.StatusCode >= http.StatusMultipleChoices:
			return nil, &check.Unmet{Why: fmt.Sprint("the server answered ", response.StatusCode)}
		case err != nil:
			return nil, &check.Unmet{Why: fmt.Sprint("the answer broke off: ", err)}
		case len(body) > maxAnswer:
			return nil, &check.Unmet{Why: fmt.Sprintf("the answer is over %d MB", maxAnswer>>20)}
		}
		return body, nil
	}
}

func (s *Session) endpointRequest(ctx context.Context, endpoint JSONCheck, secrets map[string]Secret) (*http.Request, error) {
	address, err := url.Parse(s.start)
	if err == nil {
		address, err = address.Parse(endpoint.URL)
	}
	if err != nil || address.Host == "" {
		return nil, errors.New("its URL must be a whole web address when the start URL is not one")
	}
	s.hideCredentials("endpoint_credentials", address)
	if err := s.guard.AllowLoad(ctx, "", redact.WithoutUser(address.String())); err != nil {
		return nil, err
	}
	cookies, err := s.tab.CookiesFor(ctx, redact.WithoutUser(address.String()))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	if cookies != "" {
		request.Header.Set("Cookie", cookies)
	}
	for header, value := range endpoint.Headers {
		for name, secret := range secrets {
			value = strings.ReplaceAll(value, "<secret>"+name+"</secret>", secret.Value)
		}
		if strings.Contains(value, "<secret>") {
			return nil, fmt.Errorf("the header %s names a secret that was not given", header)
		}
		request.Header.Set(header, value)
	}
	return request, nil
}
