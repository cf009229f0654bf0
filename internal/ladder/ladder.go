// Package ladder turns the names of deciders and models into the deciders that a run asks in turn.
package ladder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/decide/builtin"
	"github.com/jink/jink/internal/decide/hosted"
	"github.com/jink/jink/internal/decide/llm"
	"github.com/jink/jink/internal/textmodel"
	"github.com/jink/jink/systemone"
)

// Config has the fields of jink.Models, which describes them.
type Config struct {
	Deciders []string
	Vendors  map[string]systemone.Config
	Text     textmodel.Config
	Pictures bool
}

const (
	byBuiltin = "builtin"
	byText    = "llm"
)

// rung is a place in the ladder. Only a decision model's has a config and a client.
type rung struct {
	name   string
	config *systemone.Config
	client *systemone.Client
}

// parse reads the deciders' names.
func (m Config) parse() ([]rung, error) {
	names := m.Deciders
	if len(names) == 0 {
		names = []string{byBuiltin}
		if m.vendor("jev").APIKey != "" {
			names = []string{"jev"}
		}
	}
	var rungs []rung
	for _, entry := range names {
		name, address, _ := strings.Cut(strings.TrimSpace(entry), "=")
		if strings.Contains(name, "://") {
			name, address = "systemone", strings.TrimSpace(entry)
		}
		name = strings.NewReplacer("llama.cpp", "llamacpp", "typesafe", "jev").Replace(strings.ToLower(strings.TrimSpace(name)))
		switch {
		case slices.Contains(systemone.Vendors(), name):
			config := m.vendor(name)
			config.BaseURL = cmp.Or(strings.TrimSpace(address), config.BaseURL)
			rungs = append(rungs, rung{name: name, config: &config})
		case name != byBuiltin && name != byText:
			return nil, fmt.Errorf("there is no decider %q; choose from builtin, llm, %s, or give a server's URL", name, strings.Join(systemone.Vendors(), ", "))
		case address != "":
			return nil, fmt.Errorf("%s takes no URL; a text model's goes in --provider", name)
		case name == byText && m.Text.Provider == "":
			return nil, errors.New("the llm decider needs a text model; name one with --provider and --model")
		default:
			rungs = append(rungs, rung{name: name})
		}
	}
	return rungs, nil
}

func (m Config) vendor(name string) systemone.Config {
	config, isSet := m.Vendors[name]
	if !isSet {
		config = systemone.ConfigFor(name)
	}
	config.Vendor = name
	return config
}

func (r *rung) connect(failFast bool) (err error) {
	config := *r.config
	config.FailFast = config.FailFast || failFast
	if r.client, err = systemone.New(config); err != nil {
		return fmt.Errorf("cannot use %s: %w", r.name, err)
	}
	return nil
}

// DecisionModel returns a client for the first hosted or served decider.
func (m Config) DecisionModel() (*systemone.Client, error) {
	rungs, err := m.parse()
	if err != nil {
		return nil, err
	}
	for _, r := range rungs {
		if r.config != nil {
			err := r.connect(false)
			return r.client, err
		}
	}
	return nil, errors.New("this needs a hosted or served decision model; set TYPESAFE_API_KEY, or name one with --decider")
}

// TextModel returns a client for the text model, as a task overrides it. It is nil when none is named.
func (m Config) TextModel(override textmodel.Config, failFast bool) (*textmodel.Client, error) {
	config := m.Text.With(override)
	if config.Provider == "" && config.Model == "" {
		return nil, nil
	}
	client, err := textmodel.New(config, failFast)
	if err != nil {
		return nil, fmt.Errorf("cannot use the text model: %w", err)
	}
	return client, nil
}

// Ladder is the deciders that a browser's sessions share.
type Ladder struct {
	Config
	rungs []rung
	// Close ends the connecting that New began.
	Close func()
}

// New checks the settings, and starts connecting to the hosted models so that the first question need not.
func New(models Config) (*Ladder, error) {
	rungs, err := models.parse()
	if err != nil {
		return nil, err
	}
	if _, err := models.TextModel(textmodel.Config{}, false); err != nil {
		return nil, err
	}
	for i := range rungs {
		if rungs[i].config == nil {
			continue
		}
		if err := rungs[i].connect(i < len(rungs)-1); err != nil {
			return nil, err
		}
	}
	readsPictures := func(r rung) bool { return r.name == byText || r.client != nil && r.client.TakesImages() }
	if models.Pictures && !slices.ContainsFunc(rungs, readsPictures) {
		return nil, errors.New("--pictures needs a decider that reads them: jev, openai, onejev, vev, llamacpp, ollama or llm")
	}
	ctx, cancel := context.WithCancel(context.Background())
	var warming sync.WaitGroup
	for _, r := range rungs {
		if r.client != nil {
			warming.Go(func() { r.client.Warm(ctx) })
		}
	}
	return &Ladder{Config: models, rungs: rungs, Close: func() { cancel(); warming.Wait() }}, nil
}

// Equip gives a run deciders of its own, so that an answer is never reused for another's question.
func (l *Ladder) Equip(config *agent.Config, override textmodel.Config) error {
	writer, err := l.TextModel(override, false)
	if err != nil {
		return err
	}
	if config.Ledger = builtin.New(); writer != nil {
		config.Writer = &llm.Writer{Model: writer}
	}
	for i, r := range l.rungs {
		switch r.name {
		case byBuiltin:
			config.Deciders = append(config.Deciders, config.Ledger)
		case byText:
			model, _ := l.TextModel(override, i < len(l.rungs)-1) // it was good as the writer
			config.Deciders = append(config.Deciders, &llm.Decider{Model: model, Pictures: l.Pictures})
		default:
			config.Deciders = append(config.Deciders, hosted.New(r.client, l.Pictures))
		}
	}
	return nil
}

// Judge returns the first hosted or served model, for questions of the caller's own. It is nil if there is none.
func (l *Ladder) Judge() *systemone.Client {
	if len(l.rungs) == 1 {
		return l.rungs[0].client
	}
	client, _ := l.DecisionModel() // a rung's own gives up early, for the next decider
	return client
}
