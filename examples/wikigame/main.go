// Command wikigame plays the Wikipedia game with jink as a library: it reaches one
// article from another by clicking links alone, and never visits a page twice.
//
//	go run ./examples/wikigame https://en.wikipedia.org/wiki/Hat https://en.wikipedia.org/wiki/Moon
//
// With TYPESAFE_API_KEY set, Jev picks each link. Without it, words that links share with the target do.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/jink/jink"
	"github.com/jink/jink/systemone"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: wikigame START_URL TARGET_URL")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(start, target string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	choose := byWords
	if config := systemone.ConfigFor("jev"); config.APIKey != "" {
		client, err := systemone.New(config)
		if err != nil {
			return err
		}
		choose = byModel(client)
	}
	browser, err := jink.Launch(ctx, jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, browser.Close()) }()
	session, err := browser.NewSession(ctx, jink.SessionOptions{})
	if err != nil {
		return err
	}
	path, err := play(ctx, session, start, target, choose)
	for i, name := range path {
		fmt.Printf("%2d  %q\n", i, name)
	}
	if err == nil {
		fmt.Printf("Won in %d clicks.\n", len(path)-1)
	}
	return err
}
