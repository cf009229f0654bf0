package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// markedGoal is a line of train/goals, cut into tokens. Each is followed by itself in lower case.
type markedGoal struct {
	Split, Source string
	Steps         []markedStep
}

type markedStep struct {
	Deed  string
	Spans []markedSpan
}

// markedSpan is a mark's tokens, or with no Role those between two marks.
type markedSpan struct {
	Role   string
	Tokens [][]string

	end int
}

func (e *export) goals() {
	var goals []markedGoal
	for _, path := range must(filepath.Glob("train/goals/*.txt")) {
		for line := range strings.Lines(string(must(os.ReadFile(path)))) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "{") {
				split, source := splitOfGoal(line), filepath.Base(path)
				goals = append(goals, markedGoal{split, source, markedSteps(line)}, markedGoal{split, source, markedSteps(strings.ToLower(line))})
			}
		}
	}
	writeLines(e.path("goals"), goals)
	writeLines(e.path("word-classes"), []map[string][45]int{e.wordClasses()})
}

// wordClasses counts, for each stem, WordNet's tagged uses of it in each of its classes, such as verbs of change.
func (e *export) wordClasses() map[string][45]int {
	classes := map[string][45]int{}
	uses := string(must(os.ReadFile(filepath.Join(e.WordNet, "cntlist.rev"))))
	for _, m := range regexp.MustCompile(`(?m)^([a-z]+)%\d:(\d\d)\S* \d+ (\d+)$`).FindAllStringSubmatch(uses, -1) {
		feature := "stem:" + words.Stem(m[1])
		counts := classes[feature]
		counts[must(strconv.Atoi(m[2]))] += must(strconv.Atoi(m[3]))
		classes[feature] = counts
	}
	return classes
}

// splitOfGoal keeps about one line in twenty out of training.
func splitOfGoal(line string) string {
	if len(line)%20 == 0 {
		return "test"
	}
	return "train"
}

var markPattern = regexp.MustCompile(`\{(\w+)\}|\[(\w+) ([^\]]+)\]|[^{\[]+`)

func markedSteps(line string) (steps []markedStep) {
	text := ""
	for _, m := range markPattern.FindAllStringSubmatch(strings.ReplaceAll(line, `\n`, "\n"), -1) {
		if m[1] != "" {
			steps = append(steps, markedStep{Deed: m[1]})
			continue
		}
		if m[2] == "" {
			m[3] = m[0]
		}
		text += m[3]
		step := &steps[len(steps)-1]
		step.Spans = append(step.Spans, markedSpan{Role: m[2], end: len(text)})
	}
	features, starts := goal.Features(text)
	next := 0
	for i := range steps {
		step := &steps[i]
		for j := range step.Spans {
			// A quote's opening mark may stand just before its span.
			for span := &step.Spans[j]; next < len(starts) && starts[next] < span.end && strings.Trim(text[starts[next]:span.end], `"'“‘`+"`") != ""; next++ {
				span.Tokens = append(span.Tokens, features[next])
			}
		}
		step.Spans = slices.DeleteFunc(step.Spans, func(s markedSpan) bool { return s.Tokens == nil })
	}
	return slices.DeleteFunc(steps, func(s markedStep) bool { return len(s.Spans) == 0 })
}
