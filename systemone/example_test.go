package systemone_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/jink/jink/systemone"
)

func Example() {
	// A canned reply stands in for the service here. A program would pass
	// systemone.ConfigFor("jev") to New.
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"model": "jev-1.14.0", "answers": {
			"desk": {"type": "choice", "choice": "repairs", "probabilities": {"sales": 0.03, "repairs": 0.96}},
			"urgency": {"type": "score", "score": 1.8, "probabilities": {"0": 0, "1": 0.2, "2": 0.8}},
			"danger": {"type": "noul", "noul": 0.91}}}`)
	}))
	defer service.Close()

	client, err := systemone.New(systemone.Config{BaseURL: service.URL})
	if err != nil {
		fmt.Println(err)
		return
	}
	resp, err := client.Ask(context.Background(), systemone.Request{
		State: "The front brake failed on my way home, and I ride to work tomorrow.",
		Questions: []systemone.Question{
			systemone.Choice("desk", "Which desk should answer?", systemone.Object{}.
				With("sales", "Buying a bicycle").
				With("repairs", "Something is broken")),
			systemone.Score("urgency", "How soon is help needed?", "No date given", "This month", "Within a day"),
			systemone.Noul("danger", "Could someone get hurt?"),
		},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	desk := resp.Answers["desk"]
	fmt.Println(desk.Choice, desk.Probabilities[desk.Choice], resp.Answers["urgency"].Score, resp.Answers["danger"].Noul)
	// Output: repairs 0.96 1.8 0.91
}
