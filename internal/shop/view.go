package shop

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"sync"
)

//go:embed web
var web embed.FS

// Parsing waits for the first page, so that commands with no shop do not pay for it.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"price": func(cents int) string { return fmt.Sprintf("$%d.%02d", cents/100, cents%100) },
	}).ParseFS(web, "web/*"))
})

// view is a page, ready to be written.
type view struct {
	template string

	Title   string
	Labels  Labels
	InBag   int
	Problem string

	Redesign, Popup, Consent, Quick bool

	Hats  []hat
	Hat   hat
	Sizes []string
	Items []item
	Buyer buyer
}

func (s *Shop) view(template, title string, v *visit) *view {
	return &view{
		template: template, Title: title, Labels: s.labels, InBag: len(v.Bag),
		Redesign: s.Has(Redesign), Quick: s.Has(QuickCheckout), Consent: s.Has(Consent) && !v.Consented,
	}
}

// Total is the price of Items, in cents.
func (v *view) Total() (cents int) {
	for _, it := range v.Items {
		cents += it.Hat.Cents
	}
	return cents
}

func (v *view) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, v.template, v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if v.Problem != "" {
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
	_, _ = page.WriteTo(w) // a visitor who left needs no reply
}
