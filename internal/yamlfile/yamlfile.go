// Package yamlfile reads YAML that people wrote, and says how to fix what it cannot read.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/tabindent"

	"github.com/jink/jink/internal/textfile"
)

// Parse returns the text's documents, without the empty ones. Its error is a *textfile.LineError.
func Parse(data []byte) (documents []*yaml.Node, err error) {
	text := string(data)
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(tabindent.New()))
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err != nil || len(document.Content) == 0 || IsBlank(document.Content[0]) {
			continue
		}
		if err := uncurl(&document); err != nil {
			return nil, err
		}
		documents = append(documents, &document)
	}
	if !errors.Is(err, io.EOF) {
		return nil, explain(text, err)
	}
	return documents, nil
}

// IsBlank reports whether a value was left out.
func IsBlank(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0 }

func fault(line int, message string) error { return &textfile.LineError{Line: line, Message: message} }

const straighten = `replace the curly quotes with straight ones (")`

var (
	curled   = regexp.MustCompile(`^(?:[“„”]([^“”]*)[”“]|‘([^‘]*)’)$`)
	unclosed = regexp.MustCompile(`^(?:[“„][^“”]*|‘[^’]*)$`)
)

// uncurl takes the quotes off texts that an editor has put in curly ones, which YAML would keep.
func uncurl(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode && n.Style == 0 {
		if found := curled.FindStringSubmatch(n.Value); found != nil {
			n.Value, n.Style = found[1]+found[2], yaml.DoubleQuotedStyle
		} else if unclosed.MatchString(n.Value) {
			return fault(n.Line, "this text is cut short at a comma, colon or #; "+straighten)
		}
	}
	for _, child := range n.Content {
		if err := uncurl(child); err != nil {
			return err
		}
	}
	return nil
}

// syntaxFixes are tried in order on the line that YAML could not read.
var syntaxFixes = []struct {
	line *regexp.Regexp
	fix  string
}{
	{regexp.MustCompile(`^(<{7}|={7}|>{7})`), "resolve the merge conflict"},
	{regexp.MustCompile("^```"), "remove the lines of backticks around it"},
	{regexp.MustCompile(`^[\s-]*(\w+:)?[\x{a0}\x{3000}]`), "replace the no-break space on this line with an ordinary one"},
	{regexp.MustCompile(`(: |- |\[|, )\s*[“„‘][^"]*: `), straighten},
	{regexp.MustCompile("(: |- |\\[|, )\\s*[*@`%&|>]\\S"), "put text that begins with a sign such as * in quotes"},
	{regexp.MustCompile(`(: |- )\s*[\[{].*[^"]\$\{`), `put "${NAME}" in quotes when it is inside { } or [ ]`},
	{regexp.MustCompile(`: +"[^"]*\\[^"nt\\]`), "put text with backslashes in single quotes"},
	{regexp.MustCompile(`: +[^\s\[{"'].*:( |$)`), `put text that holds ": " in quotes`},
	{regexp.MustCompile(`: +("[^"]*"|'[^']*')\s*[^\s#,\]}]`), "put the whole text in one pair of quotes, of the other kind"},
	{regexp.MustCompile(`^[\s-]*\w+:[^\s/]`), "put a space after the colon"},
	{regexp.MustCompile(`^[^"]*"[^"]*$|\[[^\]]*$|\{[^}]*$`), "close the quote or bracket"},
}

// explain words a parser's error. It never quotes the line, which may hold a secret.
func explain(text string, err error) error {
	var failure *yaml.LoadError
	if !errors.As(err, &failure) {
		return fault(1, "this is not YAML: "+err.Error())
	}
	lines := strings.Split(text, "\n")
	if strings.Contains(failure.Message, "indentation style") {
		return fault(failure.Mark.Line, "the file mixes tabs and spaces; indent with one of them")
	}
	// The fault is often noticed a line late: within what began earlier, or on the next.
	for _, line := range []int{failure.Mark.Line, failure.ContextMark.Line, failure.Mark.Line - 1} {
		for _, known := range syntaxFixes {
			if line >= 1 && line <= len(lines) && known.line.MatchString(lines[line-1]) {
				return fault(line, "this is not valid YAML; "+known.fix)
			}
		}
	}
	problem, _, _ := strings.Cut(failure.Message, " '")
	return fault(max(failure.Mark.Line, 1), fmt.Sprintf("this is not valid YAML (%s); line it up with the keys or items beside it", problem))
}
