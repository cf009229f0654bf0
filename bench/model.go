package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/systemone"
)

// modelDelay is Jev's median in the published hat study.
const modelDelay = 307 * time.Millisecond

// model is a stand-in for one entrant, which keeps count of what each turn asks of it.
type model struct {
	server           *standin.Server
	url              string
	requests, tokens []float64
}

func (l *lab) startModel(policy standin.Policy) *model {
	server := standin.New(standin.Config{Policy: policy, Delay: modelDelay})
	return &model{server: server, url: l.serve(server)}
}

func (m *model) options(deciders string) jink.Options {
	return jink.Options{Models: jink.Models{Deciders: strings.Split(deciders, ","), Vendors: map[string]systemone.Config{"jev": {APIKey: standin.Key, BaseURL: m.url}}}}
}

func (m *model) meter(e *entrant) *entrant {
	turn := e.measure
	e.measure = func() (float64, error) {
		requests, tokens := len(m.server.Requests()), m.server.Tokens()
		ms, err := turn()
		if err != nil {
			return 0, errors.Join(err, m.server.Err())
		}
		m.requests = append(m.requests, float64(len(m.server.Requests())-requests))
		m.tokens = append(m.tokens, float64(m.server.Tokens()-tokens))
		e.Requests = new(median(m.requests))
		return ms, nil
	}
	return e
}

func hatWithModel(l *lab) error {
	hats := l.openShop()
	policy := standin.Shop(hats.Shop)
	loopModel, jevModel, ladderModel := l.startModel(policy), l.startModel(policy), l.startModel(policy)
	playwright, playwrightErr := l.startPlaywright()
	jevSession, jevErr := l.session(jevModel.options("jev"))
	ladderSession, ladderErr := l.session(ladderModel.options("builtin,jev"))
	if err := errors.Join(playwrightErr, jevErr, ladderErr); err != nil {
		return err
	}
	pursue := job{Name: "loop", URL: hats.url, Goal: shop.Goal, Values: shop.Values(), ModelURL: loopModel.url, ModelKey: standin.Key}
	jev := jevModel.meter(hats.enter("jink, jev", l.timeTask(jevSession, hats.task())))
	ladder := ladderModel.meter(hats.enter("jink, builtin,jev", l.timeTask(ladderSession, hats.task())))
	entrants := []*entrant{loopModel.meter(hats.enter("Playwright, a decision an action", playwright.time(pursue))), jev, ladder}
	if l.tools.hasJevRa {
		m := l.startModel(policy)
		jevRa, err := l.startPeer([]string{"JEV_RA_ENDPOINT=" + m.url + "/v1/systemone", "JEV_RA_API_KEY=" + standin.Key}, l.tools.python, l.script("jev_ra_peer.py"))
		if err != nil {
			return err
		}
		entrants = append(entrants, m.meter(hats.enter("jev-ra", jevRa.time(job{Name: "run", URL: hats.url, Goal: shop.Goal, Values: shop.Values()}))))
	}
	if err := l.race(fmt.Sprintf("%s with a stand-in model that answers in %d ms", hatRaces, modelDelay.Milliseconds()), entrants...); err != nil {
		return err
	}
	l.atMost(0.5, "Hat journey, jev", jev.Ratio, "x the loop")
	l.atMost(4, "Hat journey, jev", *jev.Requests, "requests")
	l.atMost(8000, "Hat journey, jev", median(jevModel.tokens), "input tokens")
	l.atMost(1, "Hat journey, builtin,jev", *ladder.Requests, "requests")
	return nil
}
