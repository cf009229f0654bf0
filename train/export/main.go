// Export turns the training data into the model's inputs, with the code that the
// decider itself runs. `make model` calls its stages in order, from the repository's root.
package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
)

type options struct {
	Stage     string   `arg:"" enum:"goals,pages,texts,lessons,runs" help:"goals reads train/goals, and pages the public sets; texts, lessons and runs each need the weights fitted to the stage before."`
	Data      string   `required:"" type:"existingdir" help:"Folder of the public data sets."`
	WordNet   string   `name:"wordnet" required:"" type:"existingdir" help:"Folder of WordNet's index files."`
	Records   string   `required:"" type:"existingdir" help:"Folder of runs on development apps, as 'go run ./eval --save' writes it."`
	Calibrate []string `required:"" help:"Apps that are kept out of training, to calibrate on."`
	Work      string   `required:"" help:"Folder to write to."`
	Seed      uint64   `default:"1"`
}

type export struct {
	options
	dice
	saved []savedPage
}

func main() {
	var e export
	kong.Parse(&e.options)
	e.dice = dice{rand.New(rand.NewPCG(e.Seed, 0)), readWording("train/wording")}
	check(os.MkdirAll(e.Work, 0o755))
	map[string]func(){"goals": e.goals, "pages": e.pages, "texts": e.texts, "lessons": e.lessons, "runs": e.runs}[e.Stage]()
}

func (e *export) pages() {
	var steps []browseStep
	for _, site := range []string{"gitlab", "map", "reddit", "shopping", "shopping_admin"} {
		steps = append(steps, browseSteps(site, filepath.Join(e.Data, "go-browse-"+site+".jsonl.xz"))...)
	}
	writeLines(e.path("browse"), steps)
	pages := append(duckDuckGoPages(filepath.Join(e.Data, "duckduckgo-forms.jsonl.xz")), formasaurusPages(filepath.Join(e.Data, "formasaurus.jsonl.xz"))...)
	writeLines(e.path("forms"), capture(pages))
}
