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

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jink/jink"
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
	for _, name := range slices.Sorted(slices.Values(names)) {
		listed := slices.Contains(in.Secrets, name)
		if _, isPlain := in.Values[name]; isPlain || (!listed && !strings.Contains(text, name)) {
			continue
		}
		if path, isFile := s.Task.Files[name]; isFile {
			inputs.Files[name] = path
			continue
		}
		// A goal may hold a secret's name as a plain word.
		switch secret, err := s.secrets.at(c.start, name); {
		case err == nil:
			inputs.Secrets[name] = secret
		case listed || c.canAsk():
			return inputs, err
		}
	}
	return inputs, nil
}

// question is put to the person. The client repeats the call with its id and the answer.
type question struct {
	id string
	// use is what it asks for, or nil for the approval of the step that the run stopped at.
	use *secretUse
}

const approval = "approval"

func (c call) canAsk() bool {
	can := c.request.ClientCapabilities()
	return can != nil && can.Elicitation != nil && (can.Elicitation.Form != nil || can.Elicitation.URL == nil)
}

func (c call) askPerson(message string, use *secretUse) *mcp.CallToolResult {
	c.asked = question{rand.Text(), use}
	return &mcp.CallToolResult{RequestState: c.asked.id, InputRequests: mcp.InputRequestMap{approval: &mcp.ElicitParams{
		Message:         message,
		RequestedSchema: &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}},
	}}}
}

// withConsent does a call's work, which may begin with the person's answer or end in a question for them.
func (s *server) withConsent(ctx context.Context, c call, work func() (any, error)) (any, error) {
	if id, asked := c.request.Params.RequestState, c.asked; id != "" {
		if id != asked.id {
			return nil, errors.New("that question is no longer open; call again to ask again")
		}
		c.asked = question{}
		answer, _ := c.request.Params.InputResponses[approval].(*mcp.ElicitResult)
		switch accepted := answer != nil && answer.Action == "accept"; {
		case asked.use == nil:
			return s.approve(ctx, c, accepted)
		case !accepted:
			return nil, fmt.Errorf("the person did not allow %s", asked.use)
		}
		s.secrets.grant(*asked.use)
	}
	c.asked = question{}
	out, err := work()
	if unasked, ok := errors.AsType[*ungranted](err); ok && c.canAsk() {
		return c.askPerson(fmt.Sprintf("The agent wants to type %s. Allow that until the server ends?", unasked.use), &unasked.use), nil
	}
	return out, err
}

func (s *server) approve(ctx context.Context, c call, accepted bool) (any, error) {
	if !accepted {
		declined := *c.last
		declined.Message = fmt.Sprintf("the person did not approve %q", declined.Subject)
		return s.reply(ctx, c, &declined)
	}
	result, _ := c.Resume(ctx, jink.Answer{Approve: true})
	return s.outcome(ctx, c, result)
}
