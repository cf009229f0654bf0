package patterns

import (
	"net/http"
	"testing"

	"github.com/jink/jink/internal/testsite"
)

func TestAWriteThatIsNotFound(t *testing.T) {
	const welcome = `this.outerHTML = '<a href=/inbox>Inbox</a>'`
	login := func(name, first, then, effect string) fixture {
		return fixture{
			name:  name,
			html:  `<button onclick="fetch('` + first + `', {method: 'PUT'}).then(() => fetch('/gone', {method: 'PUT'})).then(() => { ` + then + ` })">Enter</button>`,
			moves: []move{click("Enter").gives(effect)},
			setUp: func(s *testsite.Site) {
				s.Mux.HandleFunc("/gone", http.NotFound)
				s.Mux.HandleFunc("/session", func(http.ResponseWriter, *http.Request) {})
			},
		}
	}
	runAll(t, []fixture{
		login("is passed over if another worked and the page went on", "/session", welcome, "controls_appeared"),
		login("counts if no other worked", "/gone", welcome, "rejected: 404"),
		login("counts if the page stayed", "/session", "", "rejected: 404"),
		login("counts if the page complains", "/session", `this.outerHTML = '<p role=alert>Sorry</p><a href=/>Home</a>'`, "rejected: 404"),
	})
}
