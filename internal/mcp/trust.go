package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/advice"
	"github.com/jink/jink/internal/guard"
)

// mayOpen refuses an address that the agent may not choose. To a run the start URL is the caller's own; here it is the agent's.
func (s *server) mayOpen(ctx context.Context, address string) error {
	if address == "" {
		return nil
	}
	if parsed, err := url.Parse(address); err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return errors.New("the url must be a web address, such as https://example.com")
	}
	g, err := guard.New(guard.Policy{AllowOrigins: s.Task.AllowOrigins})
	if err != nil {
		return err
	}
	return g.AllowLoad(ctx, "", address)
}

// secrets are the server's. One with no scope belongs to the host that it is first given on.
type secrets struct {
	all     map[string]jink.Secret
	mu      sync.Mutex
	boundTo map[string]string
}

func (s *secrets) on(start, name string) jink.Secret {
	secret := s.all[name]
	parsed, err := url.Parse(start)
	if len(secret.Scopes) > 0 || err != nil {
		return secret
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.boundTo[name] == "" {
		s.boundTo[name] = parsed.Host
	}
	secret.Scopes = []string{s.boundTo[name]}
	return secret
}

// given is the part of a tool's input that says what may be typed.
type given struct {
	Values  map[string]string `json:"values,omitempty" jsonschema:"plain text to type or choose, by the field's name"`
	Secrets []string          `json:"secrets,omitempty" jsonschema:"names of the server's secrets and files to use"`
}

// inputs returns a call's values with the secrets and files that it names, in its list or in text.
func (s *server) inputs(c call, in given, text string) (jink.Inputs, error) {
	inputs := jink.Inputs{Values: in.Values, Secrets: map[string]jink.Secret{}, Files: map[string]string{}}
	names := slices.Concat(slices.Collect(maps.Keys(s.Task.Secrets)), slices.Collect(maps.Keys(s.Task.Files)))
	for _, name := range in.Secrets {
		if !slices.Contains(names, name) {
			return inputs, fmt.Errorf("the server has no secret or file named %q; it has %q. The person adds one with --secret or --file", name, slices.Sorted(slices.Values(names)))
		}
	}
	for _, name := range names {
		if _, isPlain := in.Values[name]; isPlain || (!slices.Contains(in.Secrets, name) && !strings.Contains(text, name)) {
			continue
		}
		if path, isFile := s.Task.Files[name]; isFile {
			inputs.Files[name] = path
		} else {
			inputs.Secrets[name] = s.secrets.on(c.start, name)
		}
	}
	return inputs, nil
}

const approval = "approval"

// askPerson returns the request for an approval, or nil if the client cannot put one to a person.
func (c call) askPerson(stop *jink.Result) *mcp.CallToolResult {
	can := c.request.ClientCapabilities()
	if can == nil || can.Elicitation == nil || (can.Elicitation.Form == nil && can.Elicitation.URL != nil) {
		return nil
	}
	c.asked = rand.Text()
	return &mcp.CallToolResult{RequestState: c.asked, InputRequests: mcp.InputRequestMap{approval: &mcp.ElicitParams{
		Message:         fmt.Sprintf("At %s, %s. Go ahead this once?", stop.URL, advice.Without(stop.Message)),
		RequestedSchema: &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}},
	}}}
}

// answered goes on with a call that the client repeats with the person's answer.
func (s *server) answered(ctx context.Context, c call) (any, error) {
	if c.request.Params.RequestState != c.asked {
		return nil, errors.New("that question is no longer open; call resume to ask again")
	}
	c.asked = ""
	if answer, _ := c.request.Params.InputResponses[approval].(*mcp.ElicitResult); answer == nil || answer.Action != "accept" {
		declined := *c.last
		declined.Message = fmt.Sprintf("the person did not approve %q", declined.Subject)
		return s.reply(ctx, c, &declined)
	}
	result, _ := c.Resume(ctx, jink.Answer{Approve: true})
	return s.outcome(ctx, c, result)
}
