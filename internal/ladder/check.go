package ladder

import (
	"context"
	"fmt"

	"github.com/jink/jink/internal/decide/llm"
	"github.com/jink/jink/internal/textmodel"
	"github.com/jink/jink/systemone"
)

// Check is how one model answered [Config.Check].
type Check struct {
	Name, Finding string
	Err           error
}

// Check tries each model that is named. TypeSafe is asked for its free list of
// models; the others get a question of a few tokens.
func (m Config) Check(ctx context.Context) (checks []Check) {
	rungs, err := m.parse()
	if err != nil {
		return []Check{{Name: "decider", Err: err}}
	}
	if len(m.Deciders) == 0 && rungs[0].config == nil {
		checks = append(checks, Check{Name: "jev", Finding: "no key, so the built-in decider is used; set TYPESAFE_API_KEY to use Jev"})
	}
	for _, r := range rungs {
		if r.config != nil {
			finding, err := r.check(ctx)
			checks = append(checks, Check{r.name, finding, err})
		}
	}
	text, err := m.TextModel(textmodel.Config{}, false)
	if text != nil {
		err = llm.Try(ctx, text)
		return append(checks, Check{"text", fmt.Sprintf("%s answers in JSON", text), err})
	}
	if err != nil {
		checks = append(checks, Check{Name: "text", Err: err})
	}
	return checks
}

func (r *rung) check(ctx context.Context) (string, error) {
	if err := r.connect(false); err != nil {
		return "", err
	}
	if r.name == "jev" {
		models, err := r.client.Models(ctx)
		return fmt.Sprintf("%s takes the key and lists %d models", r.client, len(models)), err
	}
	_, err := r.client.Ask(ctx, systemone.Request{State: "The lamp is on.", Questions: []systemone.Question{systemone.Noul("lit", "Is the lamp on?")}})
	return fmt.Sprintf("%s answers a question", r.client), err
}
