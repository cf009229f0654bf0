//go:build unix

package browser_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/testsite"
)

// launchIsolating starts a browser that gives each site a process, which the headless shell does not by itself.
func launchIsolating(t *testing.T) *browser.Browser {
	t.Helper()
	path, err := chromium.Find()
	wrapper := filepath.Join(t.TempDir(), "browser")
	if err == nil {
		err = os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nexec %q --site-per-process \"$@\"\n", path), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	return launch(t, wrapper)
}

func TestAPageCannotTellHowMuchOfItIsDrawn(t *testing.T) {
	const sizes = `[resizes, innerWidth, innerHeight > 700, outerWidth, outerHeight, visualViewport.width].join()`
	b := launchIsolating(t)
	for name, use := range map[string]func(*testing.T, *browser.Tab, *testsite.Site){
		"a click in a far frame": func(t *testing.T, tab *browser.Tab, site *testsite.Site) {
			if err := tab.Click(t.Context(), idOf(t, lookUntil(t, tab, "Far"), "Far"), browser.ClickOptions{}); err != nil {
				t.Fatal(err)
			}
			site.WantPosts(t, "hit=1")
		},
		"a screenshot": func(t *testing.T, tab *browser.Tab, _ *testsite.Site) {
			if _, green := inkIn(t, screenshot(t, tab, hiding())); green.Min.X < 1100 {
				t.Errorf("the text in the far corner is at %v", green)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, tab := testsite.Start(t, map[string]string{
				"/": inks + `<script>var resizes = 0; onresize = () => resizes++</script><b class=ok style="position:fixed;right:0;top:600px">Corner</b>
					<iframe src="{{OTHER}}/frame" style="position:fixed;left:600px;bottom:0"></iframe>`,
				"/frame": `<button onclick="send({hit: 1})">Far</button>`,
			}), tabOf(t, b)
			show(t, tab, site.URL)
			for _, step := range []func(){func() {}, func() { use(t, tab, site) }} {
				step()
				if got, err := tab.Text(t.Context(), sizes); err != nil || got != "0,1280,true,1280,800,1280" {
					t.Errorf("%s is %s, %v", sizes, got, err)
				}
			}
		})
	}
}

func TestAnotherProgramGetsAWholePicture(t *testing.T) {
	b := launchIsolating(t)
	show(t, tabOf(t, b), testsite.Start(t, map[string]string{"/": "Hello"}).URL)
	relay, err := b.NewRelay(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	var reply struct {
		ID     int
		Result struct {
			TargetInfos []struct{ TargetID string }
			SessionID   string
			Data        []byte
		}
	}
	ask := func(format string, args ...any) {
		relay.Send(fmt.Appendf(nil, `{"id": 1, `+format+"}", args...))
		for reply.ID = 0; reply.ID == 0; {
			if data, err := relay.Receive(t.Context()); err != nil || json.Unmarshal(data, &reply) != nil {
				t.Fatalf("got %s, %v", data, err)
			}
		}
	}
	ask(`"method": "Target.getTargets", "params": {"filter": [{"type": "page"}]}`)
	ask(`"method": "Target.attachToTarget", "params": {"targetId": %q, "flatten": true}`, reply.Result.TargetInfos[0].TargetID)
	ask(`"method": "Page.captureScreenshot", "sessionId": %q`, reply.Result.SessionID)
	if size, err := png.DecodeConfig(bytes.NewReader(reply.Result.Data)); err != nil || size.Width != 1280 {
		t.Errorf("the picture is %d wide, %v", size.Width, err)
	}
}
