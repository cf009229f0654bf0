package collect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/jink/jink/internal/yamlfile"
	"github.com/jink/jink/systemone"
)

// Question is put to a decision model, about a page or about each item of a list.
type Question struct {
	// Name is the answer's key.
	Name string `json:"name"`
	// Type is "noul" for yes or no, "choice" or "score".
	Type systemone.Type `json:"type"`
	Text string         `json:"question"`
	// Options are a choice's, or a score's levels from the lowest. Meanings may describe a choice's, or a noul's "true" and "false".
	Options  []string          `json:"options,omitempty"`
	Meanings map[string]string `json:"meanings,omitempty"`
}

// CheckQuestions reports what is wrong with them.
func CheckQuestions(questions []Question) error {
	for i, q := range questions {
		var fault string
		switch n := len(q.Options); {
		case strings.TrimSpace(q.Name) == "":
			return fmt.Errorf("question %d has no name", i+1)
		case slices.ContainsFunc(questions[:i], func(other Question) bool { return other.Name == q.Name }):
			fault = "is there twice; give each a name of its own"
		case strings.TrimSpace(q.Text) == "":
			fault = "asks nothing"
		case q.Type != systemone.NoulType && q.Type != systemone.ChoiceType && q.Type != systemone.ScoreType:
			fault = fmt.Sprintf("has the type %q; choose noul, choice or score", q.Type)
		case q.Type == systemone.NoulType && n > 0:
			fault = "is answered yes or no, so it takes no options"
		case q.Type == systemone.ChoiceType && (n < 2 || n > systemone.MaxOptions):
			fault = fmt.Sprintf("needs 2 to %d options, not %d", systemone.MaxOptions, n)
		case q.Type == systemone.ScoreType && (n < systemone.MinLevels || n > systemone.MaxLevels):
			fault = fmt.Sprintf("needs %d to %d levels, not %d", systemone.MinLevels, systemone.MaxLevels, n)
		case slices.Contains(q.Options, "") || len(slices.Compact(slices.Sorted(slices.Values(q.Options)))) < n:
			fault = "has an option that is empty or is there twice"
		default:
			continue
		}
		return fmt.Errorf("the question %q %s", q.Name, fault)
	}
	return nil
}

// about words the question for a model, as one about a part of the state.
func (q Question) about(subject, id string, hide func(string) string) systemone.Question {
	meaning := func(key string) any {
		if text := q.Meanings[key]; text != "" {
			return hide(text)
		}
		return nil
	}
	asked := systemone.Question{ID: id, Type: q.Type, Instructions: hide(q.Text)}
	if subject != "" {
		asked.Instructions = fmt.Sprintf("About `%s` only: %s", subject, hide(q.Text))
	}
	if q.Type == systemone.NoulType {
		asked.True, asked.False = meaning("true"), meaning("false")
	}
	for _, option := range q.Options {
		if q.Type == systemone.ScoreType {
			asked.Levels = append(asked.Levels, hide(option))
		} else {
			asked.Options = asked.Options.With(hide(option), meaning(option))
		}
	}
	return asked
}

// ParseQuestions reads YAML or JSON: a map from names to questions, as in a request to a decision model, or a list of them.
func ParseQuestions(data []byte) (questions []Question, err error) {
	documents, err := yamlfile.Parse(data)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return nil, errors.New("it is empty")
	case len(documents) > 1:
		return nil, fmt.Errorf("line %d: a second document begins; remove the --- before it", documents[1].Line)
	}
	root := documents[0].Content[0]
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		if root.Content[i].Value == "questions" {
			root = root.Content[i+1]
			break
		}
	}
	for i := 0; i < len(root.Content); i++ {
		q := Question{Type: systemone.NoulType}
		if root.Kind == yaml.MappingNode {
			q.Name = root.Content[i].Value
			i++
		}
		if err := q.fill(root.Content[i]); err != nil {
			return nil, err
		}
		questions = append(questions, q)
	}
	if len(questions) == 0 {
		return nil, errors.New("it holds no questions; write each as `name: {type: noul, question: Is it so?}`")
	}
	return questions, CheckQuestions(questions)
}

func (q *Question) fill(node *yaml.Node) error {
	q.Text = node.Value
	typed := false
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		switch key, value := node.Content[i], node.Content[i+1]; key.Value {
		case "name", "id":
			q.Name = value.Value
		case "type":
			q.Type, typed = systemone.Type(strings.ToLower(value.Value)), true
		case "question", "instructions":
			q.Text = value.Value
		case "options", "levels", "criteria", "meanings":
			q.fillOptions(value)
			if implied := map[string]systemone.Type{"options": systemone.ChoiceType, "levels": systemone.ScoreType}[key.Value]; !typed && implied != "" {
				q.Type = implied
			}
		default:
			return fmt.Errorf("line %d: a question has no %q; it has a type, a question, and options or levels", key.Line, key.Value)
		}
	}
	if q.Type == systemone.NoulType && len(q.Meanings) > 0 {
		q.Options = slices.DeleteFunc(q.Options, func(option string) bool { return option == "true" || option == "false" })
	}
	return nil
}

func (q *Question) fillOptions(node *yaml.Node) {
	for i := 0; i < len(node.Content); i++ {
		option := node.Content[i].Value
		if !slices.Contains(q.Options, option) || node.Kind != yaml.MappingNode {
			q.Options = append(q.Options, option)
		}
		if node.Kind == yaml.MappingNode {
			if i++; q.Meanings == nil {
				q.Meanings = map[string]string{}
			}
			if meaning := node.Content[i]; meaning.Tag != "!!null" {
				q.Meanings[option] = meaning.Value
			}
		}
	}
}

var named = pattern(`^\s*([\p{L}\p{N}_-]{1,40})\s*=\s*`)

// ParseQuestion reads "NAME=QUESTION|OPTION|OPTION". With no name, the nth question is "qN".
func ParseQuestion(kind systemone.Type, text string, n int) Question {
	q := Question{Name: fmt.Sprint("q", n), Type: kind, Text: text}
	if m := named().FindStringSubmatch(text); m != nil {
		q.Name, q.Text = m[1], text[len(m[0]):]
	}
	if kind != systemone.NoulType {
		parts := strings.Split(q.Text, "|")
		q.Text = strings.TrimSpace(parts[0])
		for _, option := range parts[1:] {
			q.Options = append(q.Options, strings.TrimSpace(option))
		}
	}
	return q
}
