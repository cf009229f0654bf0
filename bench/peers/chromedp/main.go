// Command chromedp buys the hat with a fixed chromedp script, once for each job
// on its input. It is a module of its own, so that jink does not depend on chromedp.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	"github.com/chromedp/chromedp"
)

func main() {
	if err := serve(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func serve(browser string) error {
	// The default options turn background networking off.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.NoSandbox, chromedp.WindowSize(1280, 800))
	ctx, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if err := chromedp.Do(ctx); err != nil {
		return err
	}
	for jobs := json.NewDecoder(os.Stdin); jobs.More(); {
		var job struct{ URL string }
		if err := jobs.Decode(&job); err != nil {
			return err
		}
		began := time.Now()
		err := buy(ctx, job.URL)
		reply := map[string]any{"ms": time.Since(began).Seconds() * 1000}
		if err != nil {
			reply["error"] = err.Error()
		}
		if err := json.NewEncoder(os.Stdout).Encode(reply); err != nil {
			return err
		}
	}
	return nil
}

func buy(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	type css = chromedp.CSS
	return chromedp.Do(ctx,
		chromedp.Navigate(url),
		chromedp.Click(css(`a[href="/hats/afterimage-cap"]`)),
		chromedp.SetValue(css("#size"), "M/L"),
		chromedp.Click(css(`form[action="/bag"] button`)),
		chromedp.Click(css(`a[href="/checkout"]`)),
		chromedp.SendKeys(css("#name"), "Ada Byron"),
		chromedp.SendKeys(css("#email"), "ada@example.test"),
		chromedp.SendKeys(css("#postcode"), "01234"),
		chromedp.Click(css(`form[action="/checkout"] button`)),
		chromedp.WaitVisible(css("h1.shout")),
	)
}
